"""How each shipped suggester is trained, from the layouts to its files.

The ranker must learn how far the network can be trusted on designs that it has never seen. So its examples come from
designs that were held out of a network's training: for screens whole makers, in two folds; otherwise every eighth page.
"""

import itertools
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from layoutstudio import formats
from layoutstudio.engine.runtime import open_session
from layoutstudio.engine.suggestion.canvas import LabelNumbers
from layoutstudio.engine.suggestion.ranking import Suggester, SuggesterModel
from layoutstudio.layout import paths
from layoutstudio.layout.kit import load_kit
from layoutstudio.training.screens.library import library_blocks, library_screens
from layoutstudio.training.screens.patterns import synthetic_screens

from .designs import SYNTHETIC, SimulatedLibraries, TrainingDesign, designs_of, varied, with_late_contents
from .examples import RankerExamples, examples_from
from .next_element import export_network, train_network
from .ranker import train_ranker

FIRST_FOLD = {"flowbite", "tabler", "weui", "stisla", "mdl", "themekit", "semantic-ui", "backstrap"}
SYNTHETIC_SCREENS, SYNTHETIC_WEIGHT = 3000, 0.12
SYNTHETIC_EXAMPLES = 600  # of those, how many the ranker learns from
NETWORK_STEPS = {"screen": 3000, "screen-fold": 900, "ui": 15_000, "document": 4000}
FIRST_ROUND = 0.12  # the share of the designs that train the rough ranker, whose ghosts the designer then takes


class RankerDataset(NamedTuple):
    """Designs for a ranker to learn from, and a network that has not seen them."""

    designs: Sequence[TrainingDesign]
    network: Any
    libraries: SimulatedLibraries
    with_library: float  # the share of designs that are drawn with one


def kit_labels(name: str) -> tuple[str, ...]:
    return load_kit(paths.MODEL_ZOO / name).names


def read_designs(files: Sequence[Path], labels: Sequence[str] = ()) -> list[TrainingDesign]:
    return designs_of((layout for file in files for layout in formats.read(file)), LabelNumbers(labels))


def screen_designs(files: Sequence[Path]) -> tuple[list[TrainingDesign], list[TrainingDesign]]:
    """The harvested ones with those of the pattern library, and the synthetic ones."""
    kit = load_kit(paths.MODEL_ZOO / "screen")
    patterns = designs_of([*library_screens(kit), *library_blocks(kit)], LabelNumbers(kit.names))
    synthetic = itertools.islice(synthetic_screens(random.Random(0), kit.name), SYNTHETIC_SCREENS)
    return read_designs(files, kit.names) + patterns, designs_of(synthetic, LabelNumbers(kit.names))


def network_file(name: str, designs: Sequence[TrainingDesign], kit: str, steps: int, work: Path) -> Path:
    """Trains a network in the work folder, unless its file is there already."""
    if not (file := work / f"{name}.network.onnx").exists():
        shares = np.array([max(1, len(design.drawn) / 32) ** 0.5 for design in designs])
        shares[[design.maker == SYNTHETIC for design in designs]] *= SYNTHETIC_WEIGHT
        drawn, checkpoint = [design.drawn for design in designs], work / f"{name}.safetensors"
        export_network(train_network(drawn, shares, len(kit_labels(kit)), steps, kit == "screen", checkpoint), file)
    return file


def screen_datasets(files: Sequence[Path], work: Path) -> list[RankerDataset]:
    real, synthetic = screen_designs(files)
    network_file("screen", real + synthetic, "screen", NETWORK_STEPS["screen"], work)
    datasets, libraries = [], SimulatedLibraries(real + synthetic[:SYNTHETIC_EXAMPLES])
    for fold, is_first in enumerate((True, False)):
        seen = [design for design in real + synthetic if (design.maker in FIRST_FOLD) != is_first]
        held = [design for design in real + synthetic[:SYNTHETIC_EXAMPLES] if (design.maker in FIRST_FOLD) == is_first]
        file = network_file(f"screen-fold{fold}", seen, "screen", NETWORK_STEPS["screen-fold"], work)
        datasets.append(RankerDataset(held, open_session(file), libraries, 0.25))
    return datasets


def page_datasets(kit: str, file: Path, work: Path, count: int) -> list[RankerDataset]:
    designs = read_designs([file], kit_labels(kit))
    seen = [design for index, design in enumerate(designs) if index % 8]
    network = open_session(network_file(kit, seen, kit, NETWORK_STEPS[kit], work))
    return [RankerDataset(designs[::8][:count], network, SimulatedLibraries(seen), 0.25)]


def any_kit_datasets(collections: Sequence[Sequence[TrainingDesign]], count: int) -> list[RankerDataset]:
    """`count` designs of each collection, without a network, and mostly with a library."""
    rng = np.random.default_rng(0)
    chosen = ([designs[index] for index in rng.permutation(len(designs))[:count]] for designs in collections)
    return [
        RankerDataset(some, None, SimulatedLibraries(all_), 0.7) for some, all_ in zip(chosen, collections, strict=True)
    ]


def gather_examples(datasets: Sequence[RankerDataset], settings: SuggesterModel, rough_file: Path) -> RankerExamples:
    """In two rounds: taking a block's right members leaves gaps behind, and the ranker must meet those too."""
    rng, found, ranker = np.random.default_rng(0), list[RankerExamples](), None
    pairs = [(dataset, design) for dataset in datasets for design in dataset.designs]
    for place, index in enumerate(rng.permutation(len(pairs))):
        if place == int(FIRST_ROUND * len(pairs)):
            rough_file.write_bytes(train_ranker(RankerExamples.joined(found), 80).SerializeToString())
            ranker = open_session(rough_file)
        dataset, design = pairs[index]
        library = dataset.libraries.of(design, rng) if rng.random() < dataset.with_library else None
        suggester = Suggester(settings, dataset.network, ranker)
        drawn = varied(with_late_contents(design.drawn, rng), rng)
        found += examples_from(drawn, suggester, library, rng)
    return RankerExamples.joined(found)

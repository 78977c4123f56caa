"""What every synthetic description of one kit draws on."""

import random
import re
from collections.abc import Sequence

import numpy as np

from layoutstudio.engine.text.words import plain
from layoutstudio.layout.kit import Kit

from .description import LayoutArrays
from .profiles import profile_of
from .wording import Split, load_wording


class DescriptionContext:
    """A kit's phrases and names in one split, the usual size and rarity of each label, and the random generator."""

    def __init__(
        self, kit: Kit, layouts: Sequence[LayoutArrays], split: Split, fillers: Sequence[str], seed: int
    ) -> None:
        wording, self.profile = load_wording(), profile_of(kit)
        self.kit, self.layouts, self.fillers, self.random = kit, layouts, fillers, random.Random(seed)
        self.phrases, self.words, self.own = wording.phrases_of(split), wording.words, wording.kits[kit.name]
        self.names, self.meanings, self.noisy = wording.names_of(kit), wording.meanings_of(kit), split == "train"
        self.telling = {*" ".join(self.words["telling"]).split(), *(word for name in self.meanings for word in name)}
        phrased = plain(re.sub(r"{\w+}", "", " ".join(phrase for kind in self.phrases.values() for phrase in kind)))
        self.idle_words = [word for word in dict.fromkeys(phrased) if word not in self.telling] + ["the", "it", "s"] * 8
        labels = np.concatenate([shapes.labels for shapes in layouts])
        areas = np.concatenate([(shapes.edges[:, 2:] - shapes.edges[:, :2]).prod(1) for shapes in layouts])
        numbers = range(len(kit.labels))
        self.usual = [np.quantile(areas[labels == n], [0.3, 0.7]) if n in labels else (0, np.inf) for n in numbers]
        self.rarity = (np.bincount(labels, minlength=len(kit.labels)) + 20.0) ** -0.4

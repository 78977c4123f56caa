"""Measures describing for the `screen` kit, on the model-written descriptions in `descriptions/`.

python benchmarks/describing_screens.py wording [--tuning]       are the expected parts there?
python benchmarks/describing_screens.py speed                    a warm description beside one LACE sample
"""

import statistics
import time
from pathlib import Path

import typer

from layoutstudio import compose
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Layout

app = typer.Typer(add_completion=False, help=__doc__)
CANVASES = {"p": (390, 844), "d": (1280, 800)}


def descriptions(held_out: bool) -> list[tuple[Layout, list[str]]]:
    """Empty layouts with a text, and the parts that are expected of each."""
    name = "held_out.txt" if held_out else "tuning.txt"
    lines = (Path(__file__).parent / "descriptions" / name).read_text(encoding="utf-8").splitlines()
    rows = [line.split("|") for line in lines if not line.startswith("#")]
    return [(Layout(*CANVASES[device], kit="screen", text=text), parts.split(";")) for device, text, parts in rows]


def has_part(layout: Layout, part: str) -> bool:
    head, _, words = part.partition("=")
    labels = head.rstrip("0123456789")
    found = [e for e in layout.placed if labels == "*" or e.label in labels.strip().split("/")]
    return sum(words in f"{e.text or ''} {e.name}".casefold() for e in found) >= int(head[len(labels) :] or 1)


@app.command()
def wording(tuning: bool = False, misses: bool = False) -> None:
    """The share of expected parts that are there, and of descriptions that have all of theirs."""
    results = []
    for layout, parts in descriptions(held_out=not tuning):
        try:
            (screen,) = compose(layout)
        except LayoutError:
            screen = layout
        results.append([has_part(screen, part) for part in parts])
        if misses and not all(results[-1]):
            print(layout.text, "->", [part for part in parts if not has_part(screen, part)])
    parts_there = statistics.mean(there for result in results for there in result)
    print(f"{len(results)} descriptions: parts {parts_there:.3f}, whole {statistics.mean(map(all, results)):.3f}")


@app.command()
def speed() -> None:
    """Wall time with the models loaded. Each description is new."""
    from generation import lace_sample

    times = []
    for layout, _ in descriptions(held_out=True):
        start = time.perf_counter()
        compose(layout)
        times.append(time.perf_counter() - start)
    described, baseline = statistics.median(times[2:]), lace_sample()
    print(f"{'one LACE sample, in torch':34}{baseline * 1000:7.0f} ms")
    print(f"{'a warm description of a screen':34}{described * 1000:7.0f} ms {baseline / described:6.1f} times faster")


if __name__ == "__main__":
    app()

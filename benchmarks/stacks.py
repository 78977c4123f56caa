"""What stacks, resizing and components add to a frame, as ratios to moving the same 200 elements. No Qt is involved.

Run it as `python benchmarks/stacks.py`.
"""

import statistics
import time
from collections.abc import Callable
from dataclasses import replace

from layoutstudio import Element, Layout
from layoutstudio.layout import components, edits, stacks
from layoutstudio.layout.kit import find_kit
from layoutstudio.layout.resizing import Resizer

KIT = find_kit("screen")
WORDS = "Fresh sourdough with tomatoes, basil and mozzarella, baked in a stone oven and brought to your door."


def feed() -> Layout:
    """Forty cards of five elements, each a stack, in one column."""
    layout = Layout(390, 9000, kit="screen")
    for n in range(40):
        id, y = f"card{n}", 16 + 220 * n
        card = Element("card", (16, y, 358, 204), id=id)
        inside = [
            Element("image", (32, y + 16, 326, 50), parent=id),
            Element("heading", (32, y + 74, 326, 30), parent=id, text=f"Dish {n}"),
            Element("text", (32, y + 112, 326, 22), parent=id, text=f"{n} {WORDS[:38]}"),
            Element("button", (32, y + 142, 326, 46), parent=id, text="Order"),
        ]
        layout, _ = stacks.make_stack(layout.adding([card, *inside]), {card.key}, KIT)
    return stacks.make_stack(layout, {element.key for element in layout.elements}, KIT)[0]


def milliseconds(frame: Callable[[int], object]) -> float:
    times = []
    for step in range(1, 61):
        start = time.process_time()
        frame(step)
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def main() -> None:
    layout = feed()
    column, card, words = layout.elements[0], layout.elements[1], layout.elements[4]
    resizer = Resizer(layout, KIT)
    first, _ = components.make_component([layout], 0, {card.key})
    master = components.masters([first])["Card"]
    pages = [first, *(components.add_instance(layout, master, (16, 16))[0] for _ in range(49))]

    def typed(page: Layout, element: Element, text: str) -> Layout:
        return stacks.reflow(page, page.updating([replace(element, text=text)]), KIT)

    def in_file(element: Element, step: int) -> object:
        return components.update_instances(pages, [typed(first, element, f"Dish {step}"), *pages[1:]])

    frames: dict[str, Callable[[int], object]] = {
        "move all 200": lambda n: edits.move(layout, {column.key}, n, n),
        "move all 200, and reflow": lambda n: stacks.reflow(layout, edits.move(layout, {column.key}, n, n), KIT),
        "type within a line": lambda n: typed(layout, words, WORDS[: n % 30 + 1]),
        "type, pushing all 200 down": lambda n: typed(layout, words, WORDS + "x" * n),
        "resize the column": lambda n: stacks.reflow(layout, edits.stretch(layout, {column.key}, 0, 358 - n), KIT),
        "drag the artboard's edge": lambda n: resizer.at(390 + 13 * n, draft=True),
        "let go of the edge (once)": lambda n: resizer.at(390 + 13 * n),
        "an edit in a file of 50 pages (once)": lambda n: in_file(first.elements[9], n),
        "an edit of a master on 50 pages (once)": lambda n: in_file(first.elements[4], n),
    }
    times = {name: milliseconds(frame) for name, frame in frames.items()}
    for name, taken in times.items():
        print(f"{name:40} {taken:7.2f} ms {taken / times['move all 200']:6.1f} ×")


if __name__ == "__main__":
    main()

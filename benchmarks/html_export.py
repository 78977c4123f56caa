"""How many elements of exported HTML lie within 4 px of the canvas, in Chromium.

python -m benchmarks.html_export LAYOUTS [--every N]

It measures each layout as it is, and again with a stack made of every container, which CSS then lays out.
"""

import argparse
import contextlib
import tempfile
from pathlib import Path

import layoutstudio
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.stacks import lay_out, make_stack
from layoutstudio.layout.tree import tree_of
from tests.formats.browser import chromium_tab, offsets, show

TOLERANCE = 4  # pixels, at each of the four edges


def stacked(layout):
    kit, tree = kit_of(layout), tree_of(layout)
    for container in [element for element in reversed(tree.preorder()) if tree.children(element)]:
        with contextlib.suppress(layoutstudio.LayoutError):
            layout = make_stack(layout, {container.key}, kit)[0]
    return lay_out(layout, {element.key for element in layout.elements if element.stack}, kit)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("layouts", type=Path, help="screens whose elements have ids")
    parser.add_argument("--every", type=int, default=1)
    arguments = parser.parse_args()
    layouts = layoutstudio.read(arguments.layouts)[:: arguments.every]
    with tempfile.TemporaryDirectory() as folder, chromium_tab() as tab:
        for name, pages in (("as they are", layouts), ("as stacks", map(stacked, layouts))):
            found, flowing = [], 0
            for layout in pages:
                layoutstudio.write(path := Path(folder, "page.html"), layout)
                found += offsets(show(tab, path), layout).values()
                flowing += tab.locator("[data-id][style*='position: relative']").count()
            near = sum(offset <= TOLERANCE for offset in found)
            print(
                f"{len(layouts)} layouts {name}: {near:,} of {len(found):,} elements ({near / len(found):.2%}) within "
                f"{TOLERANCE} px, the farthest at {max(found):.1f}; flexbox or grid places {flowing:,}"
            )


if __name__ == "__main__":
    main()

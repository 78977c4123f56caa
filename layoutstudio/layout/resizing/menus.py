"""Folds a navbar's links into a menu icon when they have no room, and brings them back when they have."""

from collections.abc import Callable, Sequence

from layoutstudio.layout.stacks.bands import gaps

from .blocks import DESKTOP, FIELDS, GAP, Block, Placed, around, element_block
from .folding import MENU_NAME, menu_icon

SPACING = 12  # parts of a bar that lie closer belong together, as a link and its arrow do
Arrange = Callable[[Block, float], Placed]


def is_menu(block: Block) -> bool:
    return block.element is not None and (block.element.icon == "menu" or bool(block.element.folded))


def new_menu(parent: str | None) -> Block:
    icon = menu_icon(parent)
    return element_block(icon, icon.bounds, "icon", None, 0)


def bar_parts(bar: Block) -> list[Block]:
    """From left to right."""
    return sorted((part for child in bar.children for part in child.parts()), key=lambda part: part.box.x)


def _clusters(parts: Sequence[Block]) -> list[list[Block]]:
    clusters: list[list[Block]] = []
    for part in parts:
        if not clusters or part.box.x - around(clusters[-1]).right > SPACING or _are_apart(clusters[-1][-1], part):
            clusters.append([])
        clusters[-1].append(part)
    return clusters


def _are_apart(left: Block, right: Block) -> bool:
    return right.box.x > left.box.right - 1 and (left.role == right.role or "button" in (left.role, right.role))


def _brand(bar: Block, clusters: Sequence[list[Block]]) -> list[Block]:
    """The logo or title: the first thing in the bar, or one in its middle if the bar starts with a run of links."""
    leading = [c for c in clusters if c[0].box.x < bar.box.centre[0] and c[0].role not in FIELDS]
    starts_with_links = len(leading) > 2 and all(part.role == "link" for c in leading[:2] for part in c)
    centred = (c for c in leading if starts_with_links and abs(around(c).centre[0] - bar.box.centre[0]) < 64)
    return next(centred, leading[0] if leading else [])


def folded_bar(bar: Block, width: float, must_have_menu: bool, arrange: Arrange) -> Placed | None:
    """The brand, as many buttons and icons as fit, and a menu. None if the bar has nothing to fold."""
    parts = bar_parts(bar)
    menu = next(filter(is_menu, parts), None)
    clusters = _clusters([part for part in parts if part is not menu])
    if not must_have_menu and (len(clusters) < 3 or not any(part.role in ("link", "tabs") for part in parts)):
        return None
    margin = GAP if bar.element else 0
    menu = menu or new_menu(bar.element.id if bar.element else None)
    brand = _brand(bar, clusters)
    clusters = [cluster for cluster in clusters if cluster is not brand]
    brand = brand if not brand or around(brand).width < 0.6 * width else brand[:1]
    children, end = [arrange(menu, menu.box.width)], width - margin - menu.box.width
    children[0].at(end, (bar.box.height - menu.box.height) / 2)
    start = float(margin)
    for part in brand:
        x = margin + part.box.x - brand[0].box.x
        children.append(arrange(part, max(min(part.box.width, end - GAP - x), 1)).at(x, part.box.y - bar.box.y))
        start = max(start, x + children[-1].width)
    for cluster in reversed(clusters):
        shown = [part for part in cluster if part.role == "avatar"] or cluster
        box = around(shown)
        if not any(part.role in ("link", "tabs") for part in shown) and end - box.width - GAP >= start + GAP:
            end -= box.width + GAP
            children += (arrange(p, p.box.width).at(end + p.box.x - box.x, p.box.y - bar.box.y) for p in shown)
    return Placed(bar, width, max(bar.box.height, *(child.y + child.height for child in children)), children)


def unfolded_bar(bar: Block, width: float, arrange: Arrange) -> Placed | None:
    """The bar with what its menu holds in line again. None if it has no such menu, or still no room."""
    parts = bar_parts(bar)
    menu = next((part for part in parts if part.unfolded), None)
    if menu is None or width <= bar.box.width:
        return None
    is_ours = menu.element is not None and menu.element.name == MENU_NAME
    keeps_menu = not is_ours or (any(item.role == "sidebar" for item in menu.unfolded) and width < DESKTOP)
    others = [part for part in parts if part is not menu or keeps_menu]
    links = sorted((item for item in menu.unfolded if item.role != "sidebar"), key=lambda item: item.box.x)
    leading = [part for part in others if part.box.x < bar.box.centre[0] / 2]
    trailing = [part for part in others if part not in leading]
    margin, children, end = 2 * GAP if bar.element else 0, list[Placed](), width
    end -= margin
    for run in filter(None, (trailing, links)):
        between = [*(min(gap, 32) for gap in gaps([part.box for part in run], 0)), 0]
        for part, gap in zip(reversed(run), reversed(between), strict=True):
            end -= gap + part.box.width
            y = part.box.y + bar.box.height / 2 if run is links else part.box.y - bar.box.y
            children.append(arrange(part, part.box.width).at(end, y))
        end -= 32
    shift = margin - leading[0].box.x if leading else 0
    if end < (around(leading).right + shift if leading else 0):
        return None
    children += (arrange(part, part.box.width).at(part.box.x + shift, part.box.y - bar.box.y) for part in leading)
    return Placed(bar, width, bar.box.height, children)

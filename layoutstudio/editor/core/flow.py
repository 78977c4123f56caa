"""Clicking through a file's pages by their links."""

from collections.abc import Sequence

from layoutstudio.layout import links
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.geometry import Point
from layoutstudio.layout.hotspots import Hotspot, hotspots, is_back_arrow, pages_before
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.model import Layout


class FlowPlayer:
    """Knows which page is being presented, and the way back."""

    def __init__(self, pages: Sequence[Layout], start: int) -> None:
        self.pages, self._visited, self._before = pages, [start], pages_before(pages)
        self.hotspots = self._find_hotspots()

    @property
    def index(self) -> int:
        return self._visited[-1]

    @property
    def page(self) -> Layout:
        return self.pages[self.index]

    @property
    def can_go_back(self) -> bool:
        return len(self._visited) > 1

    def _find_hotspots(self) -> list[Hotspot]:
        came_from = links.page_name(self.pages[self._visited[-2]]) or "" if self.can_go_back else None
        back_to = self._before[self.index] if came_from is None else came_from
        return hotspots(self.page, kit_of(self.page), map(links.page_name, self.pages), back_to)

    def hotspot_at(self, point: Point) -> Hotspot | None:
        return next((hotspot for hotspot in reversed(self.hotspots) if hotspot.box.holds(point)), None)

    def follow(self, hotspot: Hotspot) -> None:
        if is_back_arrow(hotspot.element) and self.can_go_back:
            self.back()
        elif (index := links.find_page(self.pages, hotspot.page)) is None:
            raise LayoutError(f"this links to the page {hotspot.page[:40]!r}, which was deleted")
        elif is_back_arrow(hotspot.element):  # so that the next arrow leads further back, and not here again
            self._visited = [index]
            self.hotspots = self._find_hotspots()
        else:
            self.go_to(index)

    def go_to(self, index: int) -> None:
        if 0 <= index < len(self.pages) and index != self.index:
            self._visited.append(index)
            self.hotspots = self._find_hotspots()

    def back(self) -> None:
        if self.can_go_back:
            self._visited.pop()
            self.hotspots = self._find_hotspots()

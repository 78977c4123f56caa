"""An XML parser that expands a file's own entities within a limit. Older Illustrator writes its SVG with them."""

import re
from collections import Counter
from functools import cached_property
from typing import Any
from xml.etree.ElementTree import TreeBuilder

from defusedxml.ElementTree import DefusedXMLParser

from layoutstudio.layout.errors import LayoutError

MAX_EXPANSION = 4 * 2**20  # characters, of all entities wherever they are used
_REFERENCE = re.compile(r"&([^\s&;#]+);")


class EntityParser(DefusedXMLParser):
    """Counts what each entity adds when it is declared, which is before any of it is expanded."""

    def __init__(self, text: str) -> None:
        super().__init__(target=TreeBuilder())
        self._text, self._total = text, 0
        self._sizes = dict.fromkeys(("amp", "lt", "gt", "quot", "apos"), 1)

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(found[1] for found in _REFERENCE.finditer(self._text))

    def defused_entity_decl(self, name: str, is_parameter_entity: bool, value: str | None, *_: Any) -> None:
        if value is None or is_parameter_entity:
            raise LayoutError("it declares external or parameter XML entities, which are never resolved")
        inner = _REFERENCE.findall(value)
        if unknown := next((each for each in inner if each not in self._sizes), None):
            raise LayoutError(f"the XML entity {name[:40]!r} uses {unknown[:40]!r} before that is declared")
        self._sizes[name] = len(value) + sum(self._sizes[each] for each in inner)
        self._total += self._sizes[name] * max(self._uses[name], 1)
        if self._total > MAX_EXPANSION:
            raise LayoutError(f"its XML entities expand to more than the limit of {MAX_EXPANSION // 2**20} MB")

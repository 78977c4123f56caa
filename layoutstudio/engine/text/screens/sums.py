"""Makes a screen's sample amounts add up, in the currency that its description uses."""

import re
from collections.abc import Iterator

from layoutstudio.layout.patterns.expanding import expanded
from layoutstudio.layout.patterns.outline import OutlineNode, rewritten, walk
from layoutstudio.layout.patterns.subjects import alternative

from .vocabulary import plain, sample_for

_MONEY = re.compile(r"(−?)\$(\d[\d,]*(?:\.\d\d)?)")
_SHARES = {"tax": 0.08, "vat": 0.2, "tip": 0.1, "discount": -0.1}  # of the subtotal


def with_sums(screen: OutlineNode) -> OutlineNode:
    """The subtotal is the sum of the items, and the total that of the lines above it."""
    parts = rewritten(screen.children, _unrolled)
    lines = [part for part in walk(parts) if part.kind == "pair" and _MONEY.fullmatch(_value(part))]
    names = [plain(line.text or "") for line in lines]
    end = next((at for at in reversed(range(len(lines))) if "total" in names[at].split()), None)
    if end is None:
        return screen
    amounts = {name: _amount(_value(line)) for name, line in zip(names[:end], lines, strict=False)}
    subtotal = _sum_of_items(parts) or amounts.get("subtotal", 0)
    if not subtotal and len(amounts) < 2:
        return screen
    for name in amounts if subtotal else ():
        share = next((_SHARES[word] for word in name.split() if word in _SHARES), None)
        amounts[name] = amounts[name] if share is None else round(share * subtotal, 2)
    total = subtotal + sum(amount for name, amount in amounts.items() if name != "subtotal")
    amounts |= {"subtotal": subtotal, names[end]: total}

    def summed(part: OutlineNode) -> Iterator[OutlineNode]:
        if part.kind == "pair" and plain(part.text or "") in amounts:
            part = part.having(value=_written(amounts[plain(part.text or "")]))
        elif part.kind == "button" and part.text and "own" not in part:
            part = part.saying(part.text.replace(sample_for("total"), _written(total)))
        yield part

    return screen.holding(rewritten(parts, summed))


def in_currency(screen: OutlineNode, sign: str) -> OutlineNode:
    def converted(part: OutlineNode) -> Iterator[OutlineNode]:
        values = {name: _resolved(part.settings[name]).replace("$", sign) for name in ("value", "hint") if name in part}
        text = part.text if "own" in part else part.text and _resolved(part.text)
        yield part.saying(text and text.replace("$", sign)).having(**values)

    return screen.holding(rewritten(screen.children, converted)) if sign != "$" else screen


def _resolved(text: str) -> str:
    """With the amounts that it quotes from a subject written out."""
    return "|".join(alternative(text, at) for at in range(12)) if ".value}" in text else text


def _unrolled(part: OutlineNode) -> Iterator[OutlineNode]:
    if part.kind != "pair" or "repeat" not in part:
        yield part
        return
    for at in range(int(part.settings["repeat"])):
        line = part.saying(alternative(part.text or "", at))
        yield line.having(repeat=None, value=alternative(part.settings.get("value", ""), at))


def _sum_of_items(parts: tuple[OutlineNode, ...]) -> float:
    """Of the first list or table that shows prices."""
    for part in walk(parts):
        texts = []
        if part.kind == "table":
            texts = [row.rpartition(", ")[2] for row in (part.text or "").splitlines()]
        elif "items" in part or part.settings.get("block") == "cart-items":
            texts = [each.text or "" for each in walk(expanded([part], is_phone=True))]
        if prices := [_amount(text) for text in texts if _MONEY.fullmatch(text)]:
            return abs(sum(prices))
    return 0


def _value(line: OutlineNode) -> str:
    return alternative(line.settings.get("value", ""), 0)


def _amount(text: str) -> float:
    return float(text.replace("−", "-").replace("$", "").replace(",", ""))


def _written(amount: float) -> str:
    return f"{'−' * (amount < 0)}${abs(amount):,.2f}"

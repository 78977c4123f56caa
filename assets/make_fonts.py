"""Cuts the shipped font from Inter 4.1: `python assets/make_fonts.py 'Inter[opsz,wght].ttf'`."""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

FAMILY = "Layout Sans"  # a name of its own, or an installed Inter with other widths would be taken for it
OPTICAL_SIZE = 27  # at which Inter runs as wide as Arial, the font that other programs fall back to
WEIGHTS = {"Regular": 400, "Bold": 600}
LATIN, GREEK, CYRILLIC = "20-7E,A0-24F,2B9-2DD,300-328,1E00-1EFF", "370-3FF", "400-52F"
SIGNS = "2000-206F,2070-209F,20A0-20BF,2113-2122,2190-2199,2212-2265,2318,25A0-25CF,2605-2606,2661-2665,2713-2717"


def cut(source: Path, style: str) -> TTFont:
    font = TTFont(source, recalcTimestamp=False)
    # Without ligatures and alternates, every renderer sets the same glyphs.
    options = subset.Options(layout_features=["kern", "mark", "ccmp"], hinting=False, notdef_outline=True)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(",".join((LATIN, GREEK, CYRILLIC, SIGNS))))
    subsetter.subset(font)
    font = instantiateVariableFont(font, {"opsz": OPTICAL_SIZE, "wght": WEIGHTS[style]})
    del font["STAT"]
    unkern(font, {font.getBestCmap()[ord(digit)] for digit in "0123456789"})
    notice, short = font["name"].getDebugName(0), f"{FAMILY.replace(' ', '')}-{style}"
    font["name"].names = []
    licence = "Cut from Inter. Licensed under the SIL Open Font License, Version 1.1."
    for number, text in {
        0: notice,
        1: FAMILY,
        2: style,
        3: short,
        4: f"{FAMILY} {style}",
        6: short,
        13: licence,
    }.items():
        font["name"].setName(text, number, 3, 1, 0x409)
    bold = style == "Bold"
    font["OS/2"].usWeightClass = 700 if bold else 400
    font["OS/2"].fsSelection = font["OS/2"].fsSelection & ~0x61 | (0x20 if bold else 0x40)
    font["head"].macStyle = int(bold)
    return font


def unkern(font: TTFont, glyphs: set[str]) -> None:
    """Kerning that suits headlines would make a small 5.1 read as 51."""
    for lookup in font["GPOS"].table.LookupList.Lookup:
        for table in (getattr(table, "ExtSubTable", table) for table in lookup.SubTable):
            if hasattr(table, "PairSet"):
                for first, pairs in zip(table.Coverage.glyphs, table.PairSet, strict=True):
                    pairs.PairValueRecord = [p for p in pairs.PairValueRecord if not {first, p.SecondGlyph} & glyphs]
            elif hasattr(table, "ClassDef2"):
                table.Coverage.glyphs = [glyph for glyph in table.Coverage.glyphs if glyph not in glyphs]
                table.ClassDef2.classDefs = {g: n for g, n in table.ClassDef2.classDefs.items() if g not in glyphs}


if __name__ == "__main__":
    for style in WEIGHTS:
        cut(Path(sys.argv[1]), style).save(Path(__file__).with_name("fonts") / f"LayoutSans-{style}.ttf")

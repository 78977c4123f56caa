"""The `convert` verb."""

import math
import re
import shlex
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from layoutstudio import formats
from layoutstudio.drawing.paper import MOST_PER_SHEET, PAPERS, SheetSettings
from layoutstudio.layout import mapping
from layoutstudio.layout.kit import Kit, find_kit, spelling
from layoutstudio.layout.model import Layout
from layoutstudio.layout.units import METRES, unit_named

from .batch import print_notes
from .options import Encoding, Seed

_WRITABLE = [known.name for known in formats.FORMATS if known.writable]
_ROLES = "walls if left out, or rooms, doors, windows, openings, columns, shafts, names or none"
_LISTED = 8  # labels in a message


def convert(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A file or a folder. Its format is told by content.")],
    target: Annotated[Path, typer.Argument(metavar="OUT", help="Its name gives the format: out.svg, out.coco.json.")],
    to: Annotated[str | None, typer.Option(metavar="FORMAT", help=f"One of {', '.join(_WRITABLE)}.")] = None,
    renames: Annotated[
        list[str] | None, typer.Option("--map", metavar="OLD=NEW", help="Rename a label. Repeat it for more.")
    ] = None,
    kit: Annotated[str | None, typer.Option(help="Put the layouts in this kit, and spell labels its way.")] = None,
    scale: Annotated[str | None, typer.Option(metavar="1:N", help="The scale of a plan in PDF or SVG.")] = None,
    paper: Annotated[str | None, typer.Option(metavar="A4|A3", help="The paper of a plan in PDF, up to A0.")] = None,
    title: Annotated[str, typer.Option(help="The title of a plan in PDF.")] = "",
    per_sheet: Annotated[
        int, typer.Option(min=1, max=MOST_PER_SHEET, help="Put this many plans on each PDF sheet, as options.")
    ] = 1,
    metres_per_unit: Annotated[float | None, typer.Option(help="How long a pixel is, for DXF or a scale.")] = None,
    layers: Annotated[
        list[str] | None,
        typer.Option("--layer", metavar="NAME[=ROLE]", help=f"What a DXF layer holds: {_ROLES}. Repeat it for more."),
    ] = None,
    unit: Annotated[str | None, typer.Option(metavar="|".join(METRES), help="The unit of a DXF drawing.")] = None,
    unconfirmed: Annotated[
        bool, typer.Option("--unconfirmed", help="Of a set under review, also take the pages that are not confirmed.")
    ] = False,
    seed: Seed = None,
    encoding: Encoding = None,
) -> None:
    """Convert between formats. Where a format holds one layout a file, OUT may be a folder."""
    if to is not None and to.casefold() not in _WRITABLE:
        raise typer.BadParameter(f"it is one of {', '.join(_WRITABLE)}", param_hint="--to")
    if metres_per_unit is not None and not 0 < metres_per_unit < math.inf:
        raise typer.BadParameter("it must be above zero", param_hint="--metres-per-unit")
    if paper is not None and paper.upper() not in PAPERS:
        raise typer.BadParameter(f"it is one of {', '.join(PAPERS)}", param_hint="--paper")
    if unit is not None and not unit_named(unit):
        raise typer.BadParameter(f"it is one of {', '.join(METRES)}", param_hint="--unit")
    if (layers or unit) and source.suffix.lower() != ".dxf" and not source.is_dir():
        raise typer.BadParameter("they are for reading a DXF drawing", param_hint="--layer and --unit")
    sheet = SheetSettings(paper and paper.upper(), title, per_sheet)
    names, ratio, chosen = _renames(renames or []), _ratio(scale), find_kit(kit) if kit else None
    formats.check_writable(target, 1, to)
    job = formats.Job(encoding=encoding, layers=_layer_roles(layers or []), unit=unit)
    if chosen or names:  # only a kit of wireframe parts has no use for captions as labels
        job.captions_are_labels = not (chosen and chosen.viewports and not names)
    found, written = set[str](), Counter[str]()

    def converted() -> Iterator[Layout]:
        for layout in formats.stream(source, job):
            found.update(element.label or "" for element in layout.elements)
            if chosen:
                layout = mapping.mapped(layout, chosen, names, metres_per_unit)
                written.update(e.label for e in layout.elements if e.label and not e.is_group)
            elif names:
                layout = mapping.renamed(layout, names)
            yield layout

    if source.resolve() == target.resolve():  # a set that is rewritten in place loses no page
        losses = formats.save(target, converted(), to, ratio, metres_per_unit)
    else:
        losses = formats.export_layouts(target, converted(), to, ratio, metres_per_unit, unconfirmed, sheet)
    labels = set(map(spelling, found))
    notes = job.notes + [f"No element has the label {old!r}." for old in names if spelling(old) not in labels]
    notes += _about_foreign(written, chosen) if chosen else []
    print_notes(source, notes)  # only now, so that a refusal stays one line
    print_notes(target, losses)


def _renames(pairs: list[str]) -> dict[str, str]:
    names = {old.strip(): new.strip() for old, _, new in (pair.rpartition("=") for pair in pairs)}
    if not all(old and new for old, new in names.items()):
        raise typer.BadParameter("write it as OLD=NEW, such as btn='text button'", param_hint="--map")
    return names


def _layer_roles(pairs: list[str]) -> list[tuple[str, str]]:
    named = (pair.partition("=") for pair in pairs)
    return [(name.strip(), role.strip().casefold() or "walls") for name, _, role in named]


def _ratio(scale: str | None) -> float | None:
    if scale is None:
        return None
    if not (found := re.fullmatch(r"(?:1\s*[:/]\s*)?([1-9]\d{0,6}(?:\.\d+)?)", scale.strip())):
        raise typer.BadParameter("write it as 1:100", param_hint="--scale")
    return float(found[1])


def _about_foreign(labels: Counter[str], kit: Kit) -> list[str]:
    if not (foreign := [label for label, _ in labels.most_common() if kit.number(label) is None]):
        return []
    listed = ", ".join(map(repr, foreign[:_LISTED])) + f" and {len(foreign) - _LISTED:,} more" * (
        len(foreign) > _LISTED
    )
    likely = ((old, mapping.suggestion(old, kit)) for old in foreign[:_LISTED])
    advice = " ".join(f"--map {shlex.quote(f'{old}={new}')}" for old, new in likely if new)
    return [f"The {kit.name} kit lacks {listed}, which stay as they are." + f" Try {advice}" * bool(advice)]

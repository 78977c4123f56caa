"""One line of a YOLO file: a class number, then a box with or without keypoints, or the corners of a polygon."""

from typing import NamedTuple

from layoutstudio.formats.io.parsing import number
from layoutstudio.formats.native import roundtrip
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.model import Element, Layout

_MAX_SHARE = 3  # a box may leave the picture a little, but one far beyond it is given in pixels


class Pose(NamedTuple):
    """Ultralytics' `kpt_shape`."""

    points: int
    values: int  # of each: x and y, and with 3 its visibility


def pose_of(layout: Layout) -> Pose | None:
    """That of the YOLO set which the page came from."""
    kept = roundtrip.shared([layout], "kpt_shape", tuple[int, int])
    return Pose(*kept) if kept and 0 < kept[0] < 10_000 and kept[1] in (2, 3) else None


def is_box(words: list[str], pose: Pose | None) -> bool:
    return len(words) in (5, 6) or (pose is not None and len(words) > 5)  # a sixth is a confidence


def _scaled(share: float, side: float) -> float:
    """Six decimals of a share stand for a whole pixel."""
    return whole if abs((whole := round(share * side)) - share * side) < 1e-6 * side else share * side


def _numbers(words: list[str], start: int, count: int) -> list[float]:
    return [number(word, f"value {place}") for place, word in enumerate(words[start : start + count], start + 1)]


def check(words: list[str], pose: Pose | None) -> None:
    """Refuses a row whose keypoints would be taken for corners, or the reverse."""
    extra = len(words) - 5
    if pose and extra > 1 and extra - pose.points * pose.values not in (0, 1):
        wanted = 5 + pose.points * pose.values
        raise LayoutError(f"it has {len(words)} values, and the class list's kpt_shape {list(pose)} makes {wanted}")
    if pose or (extra > 1 and extra % 3 == 0):
        visibility = set(_numbers(words, 5, extra)[2::3])
        if not pose and 2 in visibility and visibility <= {0, 1, 2}:
            raise LayoutError(f"it looks like a box with keypoints; add kpt_shape: [{extra // 3}, 3] to data.yaml")


def shape(words: list[str], page: Layout, pose: Pose | None) -> Element:
    if len(words) < 5:
        raise LayoutError(f"it has {len(words)} values; YOLO has a class number, then centre x and y, width and height")
    shares = _numbers(words, 1, 4 if is_box(words, pose) else (len(words) - 1) // 2 * 2)
    if max(map(abs, shares)) > _MAX_SHARE and all(abs(share) >= 1 or not share for share in shares):
        raise LayoutError("YOLO's values are shares of the picture's size, from 0 to 1, and these look like pixels")
    corners = list(zip(shares[::2], shares[1::2], strict=True))
    if len(corners) == 2:
        (x, y), (width, height) = corners
        corners = [(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)]
    return roundtrip.element_from_corners(None, [(_scaled(x, page.width), _scaled(y, page.height)) for x, y in corners])


def keypoints(words: list[str], page: Layout, pose: Pose) -> list[float]:
    """As COCO has them: x, y and visibility of each."""
    values = _numbers(words, 5, pose.points * pose.values)
    found: list[float] = []
    for at in range(0, len(values), pose.values) if len(values) == pose.points * pose.values else ():
        x, y = values[at : at + 2]
        visibility = values[at + 2] if pose.values == 3 else 2 * (min(x, y) >= 0 and max(x, y) > 0)
        found += [_scaled(x, page.width), _scaled(y, page.height), visibility]
    return found

"""How many rooms get their essential furniture, what furnishing costs, and what furniture adds to a wall drag.

python benchmarks/furnishing.py [PLANS.jsonl [EVERY]]      real plans, or else the starter gallery; every nth of them
"""

import os
import statistics
import sys
import time
from collections import Counter

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import shapely
from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication

import layoutstudio
from layoutstudio.editor.core.modes import mode_for
from layoutstudio.editor.qt.painting import fitted_picture, paint_plan
from layoutstudio.engine.matching.indexing import GALLERY
from layoutstudio.engine.request import Request, RequestKind
from layoutstudio.layout.kit import kit_of
from layoutstudio.layout.plan.edits import move_wall
from layoutstudio.layout.plan.floors import floors_of
from layoutstudio.layout.plan.furnishing import cramped_rooms
from layoutstudio.layout.plan.shapes import shape_of
from layoutstudio.layout.plan.walls import Building, building_of


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), 1000 * (time.process_time() - start)


def misplaced(plan):
    """Square metres of furniture that lie on other furniture or off the floor."""
    building, pieces = Building(plan, kit_of(plan)), [shape_of(piece) for piece in plan.furniture]
    on_floor = shapely.union_all(pieces) & shapely.union_all(floors_of(building).net)
    return (shapely.area(pieces).sum() - on_floor.area) / building.metre**2


def drag_frames(plan):
    """The longest partition goes half a metre each way. A frame is the edit, its settling and the painting."""
    kit = kit_of(plan)
    building, mode = building_of(plan, kit), mode_for(kit)
    wall = max((wall for wall in building.walls if wall.other >= 0), key=lambda wall: wall.length)
    _picture, painter = fitted_picture(building.extent.grown(2 * building.metre), QSize(1000, 800), 1)

    def frame(step):
        if moved := move_wall(building, wall, 0.05 * step * building.metre):
            paint_plan(painter, building_of(mode.settle(plan, moved), kit))
        return moved

    times = [spent for moved, spent in (timed(frame, step) for step in range(-10, 11)) if moved]
    painter.end()
    return times


if __name__ == "__main__":
    application = QGuiApplication([])
    plans = layoutstudio.read(sys.argv[1] if sys.argv[1:] else GALLERY / "floorplan.jsonl.gz")
    plans = [
        Request(RequestKind.OPENINGS).first(plan).applied(plan) for plan in plans[:: int((sys.argv[2:] or [1])[0])]
    ]
    buildings = [Building(plan, kit_of(plan)) for plan in plans]
    cramped, checking = zip(*(timed(cramped_rooms, building) for building in buildings), strict=True)
    furnished, rest = zip(*(timed(layoutstudio.furnish, plan) for plan in plans), strict=True)
    rooms = Counter(room.label for plan in plans for room in plan.placed)
    short = Counter(b.rooms[each.room].label for b, found in zip(buildings, cramped, strict=True) for each in found)
    print(f"{len(plans)} plans, {cramped.count([]) / len(plans):.1%} with all essentials; rooms with theirs:")
    print(", ".join(f"{label} {1 - short[label] / count:.1%} of {count}" for label, count in rooms.most_common()))
    print(f"plans with a piece on another or off the floor: {sum(misplaced(plan) > 0.01 for plan in furnished)}")
    print(f"median a plan: {statistics.median(checking):.0f} ms to find cramped rooms,", end=" ")
    print(f"{statistics.median(map(sum, zip(checking, rest, strict=True))):.0f} ms to furnish")
    bare, full = ([each for plan in some[:8] for each in drag_frames(plan)] for some in (plans, furnished))
    print(
        f"a frame of a wall drag: median {statistics.median(bare):.1f} ms bare, {statistics.median(full):.1f} ms",
        end=" ",
    )
    print(
        f"furnished ({statistics.median(full) / statistics.median(bare):.2f}x);"
        f" 9 in 10 within {statistics.quantiles(full, n=10)[-1]:.0f} ms"
    )

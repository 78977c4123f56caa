"""Time and peak memory of `convert` on COCO files of two sizes, beside Python's `json` reading the same file.

python benchmarks/convert.py [LAYOUTS...]     (10,000 and 100,000 if none are named)
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

BOXES = 10  # on each page
NAMES = ["text", "title", "list", "table", "figure"]


def make(path, count):
    dice = random.Random(0)
    images = [{"id": 3 * n, "file_name": f"{n}.png", "width": 612, "height": 792} for n in range(count)]
    annotations = []
    for n in dice.sample(range(count * BOXES), count * BOXES):  # in no order, which is the hard case
        box = [round(dice.uniform(1, 300), 2) for _ in range(4)]
        place = {"id": n, "image_id": 3 * (n // BOXES), "category_id": dice.randrange(len(NAMES))}
        annotations.append({**place, "bbox": box, "area": round(box[2] * box[3], 2), "iscrowd": 0})
    categories = [{"id": number, "name": name} for number, name in enumerate(NAMES)]
    path.write_text(json.dumps({"images": images, "annotations": annotations, "categories": categories}))


def measured(*arguments):
    """Processor seconds and peak megabytes of a fresh Python, its start included."""
    _, status, usage = os.wait4(subprocess.Popen([sys.executable, *map(str, arguments)]).pid, 0)
    if status:
        sys.exit(f"{arguments} failed")
    return f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss / 1024:,.0f} MB"


def main(counts):
    print("| Layouts | File | To JSON Lines | To COCO | `json.load` alone |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.json")
        for count in counts:
            # In a process of its own, since a child's peak memory starts from its parent's.
            measured(__file__, "--make", source, count)
            targets = (Path(folder, name) for name in ("out.jsonl", "out.coco.json"))
            cells = [measured("-m", "layoutstudio", "convert", source, target) for target in targets]
            cells.append(measured("-c", "import json, sys; json.load(open(sys.argv[1]))", source))
            print(f"| {count:,} | {source.stat().st_size / 2**20:.0f} MB | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--make"]:
        make(Path(sys.argv[2]), int(sys.argv[3]))
    else:
        main([int(count) for count in sys.argv[1:]] or [10_000, 100_000])

"""Making and looking at the files of a set."""

import json
from pathlib import Path

from PIL import Image

from tests.formats.test_reading import picture

SETS = Path(__file__).with_name("samples")


def loaded(name):
    return json.loads(Path(name).read_bytes())


def stored(name, record):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(json.dumps(record))
    return Path(name)


def rows(name):
    return [[float(word) for word in line.split()] for line in Path(name).read_text().splitlines()]


def names_in(folder, suffix):
    return sorted(file.relative_to(folder).as_posix() for file in Path(folder).rglob(f"*{suffix}"))


def coco(name, *annotations, pictures=("p.jpg",), classes=("thing",), size=(400, 200)):
    images = [{"id": n, "file_name": x, "width": size[0], "height": size[1]} for n, x in enumerate(pictures, 1)]
    whole = [{"id": n, "image_id": 1, "category_id": 1, **each} for n, each in enumerate(annotations, 1)]
    categories = [{"id": n, "name": x} for n, x in enumerate(classes, 1)]
    return stored(name, {"images": images, "annotations": whole, "categories": categories})


def turned_picture(path, orientation, size=(400, 200)):
    (exif := Image.Exif())[0x0112] = orientation
    return picture(Path(path), size, exif=exif)


def moved(page, place=0, by=(1, 0)):
    return page.updating([page.elements[place].at(page.elements[place].box.moved(*by))])

"""The `doctor` verb."""

import platform

from layoutstudio.engine.generation.generator import generator_for, has_generator
from layoutstudio.engine.matching.matcher import load_matcher
from layoutstudio.engine.text import encoder
from layoutstudio.layout import paths
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import DEFAULT_KIT, find_kit, kit_folders
from layoutstudio.layout.packages import installed_version

PACKAGES = ("layoutstudio", "PySide6-Essentials", "onnxruntime", "onnxruntime-gpu", "numpy", "torch")


def report() -> bool:
    """Prints what is installed and what works. False if a kit does not load."""
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for package in PACKAGES:
        if version := installed_version(package):
            print(package, version)
    print(f"Home: {paths.home()}")
    healthy, devices = True, set()
    print("Kits:")
    for name, folder in kit_folders().items():
        try:
            kit = find_kit(name)
            if has_generator(kit):
                devices.add(generator_for(kit).device)
            print(f"  {name}: {kit.title}, {len(kit.labels)} labels, in {folder}. {kit.terms}")
        except LayoutError as error:
            healthy = False
            print(f"  {name}: does not work: {error}")
    try:
        print(f"Matcher: {load_matcher().fingerprint}, on the CPU")
        print(f"Screen matcher: {load_matcher(find_kit(DEFAULT_KIT)).fingerprint}, on the CPU")
    except LayoutError as error:
        healthy = False
        print(f"Matcher: does not work: {error}")
    fetched = "ready" if encoder.is_ready() else "not fetched yet; the first description does that"
    print(f"Text encoder: {fetched}")
    for device in sorted(devices):
        print(f"Device: {device.name} ({device.reason})")
    return healthy

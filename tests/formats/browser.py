"""Opens exported HTML in a real Chromium, and measures it."""

import contextlib
import os
import shutil

from playwright.sync_api import sync_playwright

FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
FLAGS += ["--disable-component-update", "--disable-sync"]
_BOXES = """page => [...page.querySelectorAll("[data-id]")].map(tag => {
  const own = tag.getBoundingClientRect(), origin = page.getBoundingClientRect();
  return [tag.dataset.id, [own.left - origin.x, own.top - origin.y, own.right - origin.x, own.bottom - origin.y]];
})"""


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextlib.contextmanager
def chromium_tab():
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # for whom Chromium starts only without its sandbox
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS, chromium_sandbox=not is_root)
        yield browser.new_page(viewport={"width": 1400, "height": 900})
        browser.close()


def show(tab, path):
    tab.goto(path.as_uri())
    tab.evaluate("document.fonts.ready")
    return tab


def offsets(tab, layout, number=0):
    """For each element with an id, how far its farthest edge is from the canvas's; infinite if it is missing."""
    shown = dict(tab.locator(".page").nth(number).evaluate(_BOXES))
    return {
        e.id: max(abs(a - b) for a, b in zip(shown[e.id], e.box.edges, strict=True)) if e.id in shown else float("inf")
        for e in layout.elements
        if e.id and e.box
    }

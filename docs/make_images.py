"""Takes the manual's pictures, and the README's animation, from the real window: python docs/make_images.py

With `describing`, `labelling`, `fitting`, `suggestions` or `flow` it takes only those.
`suggestions` also prints the gestures of five screens.
"""

import os
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pypdfium2
from five_screens import ScriptedDesigner, plans
from parts_sheet import parts_sheet
from PIL import Image, ImageQt
from PySide6.QtCore import QEventLoop, QPointF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QApplication
from sample_report import CLASSES, sample_report

import layoutstudio
from layoutstudio import Box, Element, Layout, formats
from layoutstudio.drawing.paper import SheetSettings
from layoutstudio.editor.app.application import Application
from layoutstudio.editor.core import quick_add
from layoutstudio.editor.core.class_commands import ClassCommands
from layoutstudio.editor.panels.start import SAMPLES
from layoutstudio.editor.tools.gesture import Pointer
from layoutstudio.engine.text import encoder

IMAGES = Path(__file__).parent / "images"
SEED = 3
ARROW = [(0, 0), (0, 17), (4.5, 13), (7.5, 19.5), (10, 18.3), (7.2, 12), (12.5, 12)]


class Director:
    def __init__(self):
        application = Application(SEED)
        self.frame = application.window
        self.frame.resize(1200, 760)
        self.frame.show()
        self.studio, self.at, self.film = application.studio, None, []

    def settle(self):
        while True:
            loop = QEventLoop()
            QTimer.singleShot(60, loop.quit)
            loop.exec()
            if (
                not self.studio.assistant.busy
                and self.studio.panels.strip.thumbnails.is_drawn
                and not self.studio.library_worker.busy()
            ):
                return

    def shoot(self, name):
        self.settle()
        ImageQt.fromqpixmap(self.frame.grab()).convert("RGB").quantize(dither=Image.Dither.NONE).save(
            IMAGES / f"{name}.png"
        )

    def hold(self, milliseconds):
        """A frame of the film. A grab has no pointer, so one is drawn in."""
        self.settle()
        picture, canvas = self.frame.grab(), self.studio.canvas
        if self.at:
            tip = canvas.mapTo(self.frame, canvas.view.to_screen(self.at))
            with QPainter(picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor("white"), 1.2))
                painter.setBrush(Qt.GlobalColor.black)
                painter.drawPolygon([tip + QPointF(*corner) for corner in ARROW])
        self.film.append((ImageQt.fromqpixmap(picture).convert("RGB"), milliseconds))

    def pointer(self):
        return Pointer(self.at, 1 / self.studio.canvas.view.zoom)

    def glide(self, to, steps=5):
        for at in np.linspace(self.at or to, to, steps + 1)[1:].tolist():
            self.at = tuple(at)
            self.studio.tools.move(self.pointer())
            self.hold(70)

    def drag(self, start, end, steps=8):
        self.glide(start, 2)
        self.studio.tools.press(self.pointer())
        self.glide(end, steps)
        self.studio.tools.release()

    def click(self, at):
        self.glide(at, 3)
        self.studio.tools.press(self.pointer())
        self.studio.tools.release()

    def do(self, action):
        self.studio.named[action].trigger()

    def add(self, *lines):
        document = self.studio.document
        for line in lines:
            quick_add.add(quick_add.additions(line, document)[0], document)

    def artboard(self):
        """The page as the canvas shows it, with a margin."""
        canvas = self.studio.canvas
        area = canvas.view.rect(self.studio.document.layout.canvas).toRect().adjusted(-12, -4, 44, 4)
        return ImageQt.fromqpixmap(canvas.grab(area)).convert("RGB")

    def begin(self, layout):
        self.at = None
        self.studio.files.all.clear()
        self.studio.files.begin(layout)
        self.settle()

    def cut(self, name):
        pictures, durations = zip(*self.film, strict=True)
        pictures[0].save(
            IMAGES / name, save_all=True, append_images=pictures[1:], duration=durations, loop=0, quality=80
        )


def roughened(layout, by):
    rng = np.random.default_rng(1)
    return layout.with_elements(e.at(Box(*np.abs(e.box + rng.normal(0, by, 4)).round())) for e in layout.elements)


def film(director, page):
    director.begin(page.with_elements(page.elements[:1]))
    director.do("box")
    director.hold(600)
    director.drag((56, 120), (539, 330))
    director.hold(1400)
    director.do("next")
    director.hold(900)
    director.do("accept")
    director.hold(1200)

    director.begin(Layout(14, 12, kit="floorplan"))
    for corner in ((1, 1), (12, 1), (12, 6), (8, 6), (8, 10), (1, 10), (1, 1)):
        director.click(corner)
    director.click((1, 5))
    director.hold(1400)
    director.drag((10, 6), (10, 7), 6)
    director.hold(700)
    director.do("accept")
    director.hold(1800)

    director.begin(Layout(390, 844, kit="screen"))
    words = "a shop home with search, category chips, four product cards and a tab bar"
    for length in range(0, len(words) + 5, 5):
        director.studio.prompt.setText(words[:length])
        director.hold(90)
    director.studio.prompt.returnPressed.emit()
    director.hold(1500)
    director.do("accept")
    director.hold(1800)
    director.cut("tour.webp")
    director.studio.prompt.clear()


def stills(director, screen, page):
    studio = director.studio
    director.begin(roughened(page, 6))
    studio.assistant.refine()
    director.shoot("refine")

    director.begin(roughened(screen.with_elements(replace(e, label=None, name="") for e in screen.elements), 4))
    studio.assistant.transfer_labels(screen.with_elements(e for e in screen.elements if e.label != "checkbox"))
    director.shoot("transfer")


def fitting(director):
    """Four options for a brief in a real shell, and the first of them on its sheet."""
    shell = Layout(
        11.4,
        8.8,
        kit="floorplan",
        outline=((0, 0), (8.4, 0), (8.4, 3.2), (11.4, 3.2), (11.4, 8.8), (0, 8.8)),
        openings=[Element("front door", (4, -0.1, 0.9, 0.2))],
        blind_walls=[(0, 0, 8.4, 0), (0, 8.8, 0, 0)],
        obstacles=[Element("shaft", (0, 0, 0.6, 1))],
    )
    director.begin(shell)
    director.studio.prompt.setText(
        "two bedrooms, the master with an ensuite, a bathroom, a living room of 26 m² with an open kitchen, a store"
    )
    director.studio.prompt.returnPressed.emit()
    director.studio.prompt.setCursorPosition(0)
    director.shoot("plan")
    director.do("accept")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "sheet.pdf")
        formats.save(file, director.studio.document.layout, sheet=SheetSettings("A3", "14 Harbour Street"))
        sheet = pypdfium2.PdfDocument(file.read_bytes())[0].render(scale=1.25).to_pil().convert("RGB")
    sheet.quantize(dither=Image.Dither.NONE).save(IMAGES / "plan-sheet.png", optimize=True)


def describing(director):
    """A described screen, and the blocks that a sketched card finds."""
    studio, phone = director.studio, Layout(390, 844, kit="screen")
    encoder.fetch()
    director.begin(phone)
    studio.prompt.setText("checkout with name, card number, expiry and CVC side by side, and a Pay now button")
    studio.prompt.returnPressed.emit()
    studio.prompt.setCursorPosition(0)
    director.shoot("describe")

    card = Element("card", (22, 96, 340, 290), id="card")
    held = [
        Element("image", (36, 108, 306, 140), parent="card"),
        Element("heading", (40, 262, 200, 28), parent="card", text="Harbour loft"),
        Element("text", (34, 300, 250, 20), parent="card", text="Sleeps four, by the ferry"),
        Element("button", (44, 332, 120, 40), parent="card", text="Book now"),
    ]
    studio.prompt.clear()
    director.begin(phone.adding([card, *held]))
    studio.document.select([card.key])
    studio.finder.find()
    director.settle()
    studio.finder.choose(studio.finder.hits[0])
    director.do("borrow")
    director.shoot("similar")


def five_screens(director):
    """Each screen's picture is taken just before its last Tab."""
    pictures = {}
    for name, canvas, steps in plans():

        def before_tab(name=name):
            pictures[name] = director.artboard()

        for live in (False, True):
            director.studio.assistant.set_live(live)
            print(name, "on" if live else "off", ScriptedDesigner(director, canvas, steps).draw(before_tab), flush=True)
    for file, is_tall in (("five-screens-phone", True), ("five-screens-desktop", False)):
        row = [picture for picture in pictures.values() if (picture.height > picture.width) == is_tall]
        sheet = Image.fromarray(np.hstack(row))
        sheet.quantize(dither=Image.Dither.NONE).save(IMAGES / f"{file}.png", optimize=True)


def suggestions(director):
    director.begin(Layout(390, 844, kit="screen"))
    director.add(
        "navbar Settings", "tab bar Home, Orders, Me", "row Notifications", "switch", "row Dark mode", "switch"
    )
    director.do("select")
    director.shoot("next-step")
    five_screens(director)


def wireframes(director):
    director.begin(Layout(390, 844, kit="screen"))
    director.add("navbar Pizza Place", "search bar", "card", "image", "heading Margherita", "button Add to basket")
    for action in ("select", "select parent", "stack", "make component"):
        director.do(action)
    director.studio.assistant.steps.clear()
    director.shoot("inspector")


def flow(director):
    """The sample of five screens, with a link selected."""
    studio, size = director.studio, director.frame.size()
    director.frame.resize(1840, 720)
    studio.files.all.clear()
    studio.files.open_sample(SAMPLES / "screen" / "food-ordering.jsonl")
    studio.document.select(element.key for element in studio.document.layout.elements if element.link)
    director.shoot("flow")
    director.frame.resize(size)


def labelling(director):
    studio, pdf = director.studio, Path(os.environ["LAYOUTSTUDIO_HOME"], "report.pdf")
    pdf.write_bytes(sample_report())
    studio.files.all.clear()
    studio.files.open(pdf)
    ClassCommands(studio.document).set_list(CLASSES)
    for _ in range(3):
        director.settle()
        director.do("confirm page")
    director.shoot("labelling")


def parts():
    layoutstudio.write(file := IMAGES / "parts.png", [parts_sheet()])
    Image.open(file).convert("RGB").quantize(dither=Image.Dither.NONE).save(file, optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["LAYOUTSTUDIO_HOME"]:
        app = QApplication([])
        director = Director()
        if not sys.argv[1:]:
            encoder.fetch()
            (screen,), (page,) = (
                layoutstudio.read(SAMPLES / name) for name in ("ui/sign-in.json", "document/article.json")
            )
            parts()
            director.shoot("start")
            film(director, page)
            stills(director, screen, page)
            wireframes(director)
        for pictures in (labelling, suggestions, flow, describing, fitting):
            if pictures.__name__ in sys.argv[1:] or not sys.argv[1:]:
                pictures(director)
        director.studio.stop_workers(timeout=5)

"""The window that trains a kit on the user's layouts. Training goes on while it is hidden."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage, QPixmap
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFileDialog,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from layoutstudio.editor.qt.file_patterns import PATTERNS
from layoutstudio.editor.qt.widgets import note, row, tooltip
from layoutstudio.engine.api import has_generator
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import own_folder, working_kits
from layoutstudio.layout.packages import installed_version
from layoutstudio.layout.training_events import (
    DoneEvent,
    NoteEvent,
    SamplesEvent,
    StepEvent,
    TrainingEvent,
    ValidationEvent,
    install_advice,
)

from .train_process import TrainProcess
from .train_views import LossPlot, SampleView

PATH = Qt.ItemDataRole.UserRole
TERMS = Qt.ItemDataRole.UserRole + 1
FRAMES = """
#sources, #log { border: 1px solid rgba(128, 140, 160, 35%); border-radius: 5px; background: palette(base); }
#sources:focus, #log:focus { border-color: palette(highlight); }
QProgressBar { border: none; border-radius: 4px; background: rgba(128, 140, 160, 20%); }
QProgressBar::chunk { border-radius: 4px; background: palette(highlight); }
"""  # a faint grey suits a light theme and a dark one
BAR = 1000  # steps of the progress bar


class TrainDialog(QDialog):
    """Takes a kit's name, sources and settings, and shows the progress of its training."""

    trained = Signal(str)  # the kit's name

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent, windowTitle="Train a kit", acceptDrops=True)
        self.setStyleSheet(FRAMES)
        self.process, self._done = TrainProcess(self), False
        self.process.reported.connect(self._show)
        self.process.ended.connect(self._ended)
        self._form = self._make_form()
        self.log = QPlainTextEdit(objectName="log", readOnly=True, accessibleName="Notes", tabChangesFocus=True)
        self.log.setPlaceholderText("What training finds in your layouts will be said here.")
        self.samples, self.plot = SampleView(), LossPlot()
        self.progress = QProgressBar(textVisible=False, maximumHeight=8, maximum=BAR, accessibleName="Progress")
        self.status, self.problem = note(), note(name="problem")
        self.problem.hide()

        buttons, roles = QDialogButtonBox(), QDialogButtonBox.ButtonRole
        self.train_button = buttons.addButton("&Train", roles.ActionRole)
        self.cancel_button = buttons.addButton("&Cancel Training", roles.ActionRole)
        self.close_button = buttons.addButton("Close", roles.RejectRole)
        self.train_button.setDefault(True)
        self.train_button.clicked.connect(self.start)
        self.cancel_button.clicked.connect(self.process.stop)
        buttons.rejected.connect(self.reject)

        left, right, grid = QVBoxLayout(spacing=10), QVBoxLayout(spacing=10), QGridLayout(self)
        left.addWidget(self._form)
        left.addWidget(self.log, 1)
        right.addWidget(self.samples, 5)
        right.addWidget(self.plot, 2)
        right.addWidget(self.progress)
        grid.setContentsMargins(16, 16, 16, 14)
        grid.setSpacing(14)
        grid.addLayout(left, 0, 0)
        grid.addLayout(right, 0, 1)
        grid.setColumnStretch(1, 1)
        if not installed_version("torch"):
            self._say(LayoutError(install_advice("torch")).sentence, is_problem=True)
        grid.setRowStretch(0, 1)
        grid.addWidget(footer := row(self.status, self.problem, buttons), 1, 0, 1, 2)
        for stretching in (self.status, self.problem):
            footer.layout().setStretchFactor(stretching, 1)  # type: ignore[union-attr]
        self._set_running(False)
        self.resize(1040, 640)

    def _make_form(self) -> QWidget:
        self.sources = QListWidget(objectName="sources", accessibleName="Files and folders", maximumHeight=96)
        self.sources.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.sources.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.sources.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        handlers = {"Add &Files…": self._add_files, "Add F&older…": self._add_folder, "&Remove": self._remove}
        buttons = [QPushButton(text, autoDefault=False, clicked=handler) for text, handler in handlers.items()]
        self.name = QLineEdit(placeholderText="such as my-slides", maxLength=40)
        self.minutes = QDoubleSpinBox(decimals=0, minimum=1, maximum=24 * 60, value=10, suffix=" min")
        self.minutes.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.origin, self._terms, self._replacing = QComboBox(), note(), note()
        self.origin.currentIndexChanged.connect(lambda: self._terms.setText(self.origin.currentData(TERMS) or ""))
        self.name.textChanged.connect(self._warn_of_replacing)
        self._list_origins()

        holder = QWidget(minimumWidth=350, maximumWidth=420)
        form = QFormLayout(holder, verticalSpacing=8)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(note("Add or drop your labelled layouts, in any format that opens. Hundreds do better than tens."))
        form.addRow(self.sources)
        form.addRow(row(*buttons))
        form.addRow("&Name", self.name)
        form.addRow(self._replacing)
        form.addRow("T&ime", self.minutes)
        form.addRow("&Start from", self.origin)
        form.addRow(self._terms)
        self._replacing.hide()
        return holder

    def _list_origins(self) -> None:
        chosen, kits = self.origin.currentData(), filter(has_generator, working_kits())
        self.origin.clear()
        for title, option, terms in (
            ("The nearest open kit", "", "Starts from weights that are free for any use, with credit."),
            ("Scratch", "--from-scratch", "Uses none of the shipped weights, so it needs more layouts and time."),
            *((kit.title, f"--start-from={kit.name}", kit.terms) for kit in kits),
        ):
            self.origin.addItem(title, option)
            self.origin.setItemData(self.origin.count() - 1, terms, TERMS)
        self.origin.setCurrentIndex(max(self.origin.findData(chosen), 0))
        self._terms.setText(self.origin.currentData(TERMS))

    def _warn_of_replacing(self) -> None:
        try:
            taken = own_folder(self.name.text().strip()).exists()
        except LayoutError:
            taken = False  # starting will say what is wrong with the name
        self._replacing.setText("You have a kit of this name. It is replaced only when training has finished.")
        self._replacing.setVisible(taken)

    # The layouts

    @property
    def places(self) -> list[str]:
        return [self.sources.item(place).data(PATH) for place in range(self.sources.count())]

    def add_places(self, places: Iterable[Path]) -> None:
        for place in map(Path.absolute, places):
            if str(place) not in self.places:
                item = QListWidgetItem(place.name or str(place), self.sources)
                item.setData(PATH, str(place))
                item.setToolTip(tooltip(str(place)))

    def _add_files(self) -> None:
        self.add_places(map(Path, QFileDialog.getOpenFileNames(self, "Add files", "", PATTERNS)[0]))

    def _add_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Add a folder"):
            self.add_places([Path(name)])

    def _remove(self) -> None:
        for item in self.sources.selectedItems():
            self.sources.takeItem(self.sources.row(item))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(not self.process.running and any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.add_places(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())

    # The run

    def start(self) -> None:
        name = self.name.text().strip()
        try:
            if not self.places:
                raise LayoutError("add the files or folders that hold your layouts")
            if not name:
                raise LayoutError("give the kit a name")
            own_folder(name)
        except LayoutError as error:
            self._say(error.sentence, is_problem=True)
            return
        self._done = False
        self.log.clear()
        self.plot.clear()
        self.samples.show_sheet(QPixmap())
        self._set_running(True)
        self._say("Reading the layouts…")
        options = filter(None, [f"--kit={name}", f"--minutes={self.minutes.value():g}", self.origin.currentData()])
        self.process.start([*options, "--", *self.places])

    def shut_down(self) -> None:
        """Stops a run, which can be resumed later."""
        self.process.stop()

    def _show(self, event: TrainingEvent) -> None:
        match event:
            case NoteEvent(text):
                self.log.appendPlainText(text if self.log.document().isEmpty() else f"\n{text}")
            case StepEvent(number, share):
                self.plot.add(event)
                self.progress.setMaximum(BAR)
                self.progress.setValue(round(share * BAR))
                self._say(f"Step {number:,}, {event.time_left}. You can go on drawing meanwhile.")
            case ValidationEvent():
                self.plot.add(event)
            case SamplesEvent(step, picture):
                self.samples.show_sheet(QPixmap.fromImage(QImage(picture)), step)  # QPixmap would cache it by name
            case DoneEvent(folder):
                self._done = True
                self._show(NoteEvent(f"The kit is in {folder}"))

    def _ended(self, failure: str) -> None:
        name = self.name.text().strip()
        self._set_running(False)
        if self._done:
            self.progress.setValue(BAR)
            self._say(f"The {name} kit is ready. File > New offers it.")
            self._list_origins()
            self._warn_of_replacing()
            self.trained.emit(name)
        elif failure:
            self._say(LayoutError(failure).sentence, is_problem=True)
        else:
            self._say("Cancelled, and no kit was changed. Train resumes from the last checkpoint.")

    def _set_running(self, running: bool) -> None:
        self._form.setEnabled(not running)
        self.train_button.setVisible(not running)
        self.cancel_button.setVisible(running)
        self.close_button.setText("Hide" if running else "Close")
        self.progress.setMaximum(0 if running else BAR)  # it is busy until the first step says how far there is to go
        if running:
            self.close_button.setFocus()  # a second press of Enter must not cancel

    def _say(self, text: str, is_problem: bool = False) -> None:
        (self.problem if is_problem else self.status).setText(text)
        self.problem.setVisible(is_problem)
        self.status.setVisible(not is_problem)

"""The editing view: the canvas, and the panels docked around it."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QDockWidget, QHBoxLayout, QLabel, QTabWidget, QToolBar, QVBoxLayout, QWidget

from layoutstudio.editor.canvas.widget import Canvas
from layoutstudio.editor.core.assistant import Assistant
from layoutstudio.editor.core.class_commands import ClassCommands
from layoutstudio.editor.core.document import Change
from layoutstudio.editor.core.finder import Finder
from layoutstudio.editor.core.patterns import OwnPatterns
from layoutstudio.editor.core.presentation import presentation_of
from layoutstudio.editor.core.review_commands import ReviewCommands
from layoutstudio.editor.panels.chips import Chips
from layoutstudio.editor.panels.classes import ClassPanel
from layoutstudio.editor.panels.inspector import Inspector
from layoutstudio.editor.panels.layers import Layers
from layoutstudio.editor.panels.pages import Pages
from layoutstudio.editor.panels.palette import Palette
from layoutstudio.editor.panels.patterns import PatternsPanel
from layoutstudio.editor.panels.plan import PlanPanel
from layoutstudio.editor.panels.review import ReviewPanel
from layoutstudio.editor.panels.similar import SimilarPanel
from layoutstudio.editor.panels.status import StatusBar
from layoutstudio.editor.panels.strip import Strip
from layoutstudio.editor.panels.tabs import FileList, Tabs
from layoutstudio.editor.tools.toolbox import Tools

from .window import MainWindow

PAGE_ACTIONS = ("add page", "copy page", "page earlier", "page later", "delete page")
LEFT_WIDTH, RIGHT_WIDTH = 208, 256
INSPECTOR_HEIGHT = 514  # that a usual part needs, with the tabs above and the strip's title below


def _heading(text: str) -> QLabel:
    return QLabel(text, objectName="heading")


class _Column(QWidget):
    """Widgets one above the other, with no space around them."""

    def __init__(self, *widgets: QWidget, stretch: Sequence[int]) -> None:
        super().__init__()
        self.column = QVBoxLayout(self, spacing=0)
        self.column.setContentsMargins(0, 0, 0, 0)
        for widget, share in zip(widgets, stretch, strict=True):
            self.column.addWidget(widget, share)


class Workspace(QWidget):
    """Makes the panels, lays them out in the window, and connects them to the canvas."""

    def __init__(
        self,
        window: MainWindow,
        canvas: Canvas,
        tools: Tools,
        assistant: Assistant,
        finder: Finder,
        review: ReviewCommands,
        own_patterns: OwnPatterns,
        files: FileList,
        actions: Mapping[str, QAction],
        toolbar: QToolBar,
        settle: Callable[[], None],
    ) -> None:
        super().__init__()
        self._window, self._canvas, self._tools, self._finder, self._toolbar = window, canvas, tools, finder, toolbar
        document = self._document = tools.document
        self.elements, self.layers = Palette(document), Layers(document)
        self.classes = ClassPanel(document, ClassCommands(document), actions)
        self.review = ReviewPanel(document, assistant, actions)
        self.pages = Pages(document, review, [actions[name] for name in PAGE_ACTIONS])
        self.inspector = Inspector(document, actions)
        self.chips = Chips(self, document, assistant)
        self.strip = Strip(document, assistant, actions)
        self.similar = SimilarPanel(document, finder, actions)
        self.patterns = PatternsPanel(document, own_patterns, actions)
        self.plan = PlanPanel(document, assistant, actions)
        self.tabs, self.status = Tabs(files, document, settle), StatusBar(tools, assistant)
        self._side_tabs = QTabWidget(documentMode=True)
        self._lay_out()

        self.layers.addAction(actions["accept"])
        self.elements.picked.connect(self._pick)
        self.layers.addAction(actions["confirm page"])
        self.classes.picked.connect(self._pick_class)
        self.strip.turned.connect(self._place_strip)
        self.pages.doubleClicked.connect(self._rename_page)
        self.pages.reshaped.connect(self._place_pages)
        self.elements.component_picked.connect(lambda _: canvas.setFocus())
        self.plan.pointed_at.connect(canvas.spotlight)
        canvas.view_changed.connect(lambda: self.status.show_zoom(canvas.view.zoom / canvas.actual_size))
        canvas.rename_requested.connect(self.start_renaming)
        for panel in (self.inspector, self.chips, self.layers, self.classes):
            panel.done.connect(canvas.setFocus)
        self._settle = settle
        for view in (self.strip.thumbnails, self.pages, self.elements, self.classes.rows):
            view.viewport().installEventFilter(self)
        for control in self.inspector.buttons:
            control.installEventFilter(self)
        document.changed.connect(self._document_changed)
        finder.changed.connect(self._finder_changed)
        tools.changed.connect(self._tools_changed)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """These controls take no focus at a click, so nothing else would end the typing of words before they act."""
        if event.type() == QEvent.Type.MouseButtonPress:
            self._settle()
        return False

    def _lay_out(self) -> None:
        window = self._window
        self._middle, above, self._across = QVBoxLayout(self, spacing=0), QHBoxLayout(), QHBoxLayout(spacing=0)
        self._middle.setContentsMargins(0, 0, 0, 0)
        above.addWidget(self.tabs, 1, Qt.AlignmentFlag.AlignTop)
        above.addWidget(self.chips)
        self._across.addWidget(self._canvas, 1)
        self._middle.addLayout(above)
        self._middle.addLayout(self._across, 1)
        window.stack.addWidget(self)
        window.setStatusBar(self.status)
        window.addToolBar(self._toolbar)

        design = _Column(self.inspector, self.plan, self.review, stretch=(1, 2, 0))
        self._side_tabs.tabBar().setAccessibleName("Panels")
        self._side_tabs.addTab(design, "Design")
        self._side_tabs.addTab(self.similar, "Similar")
        self._side_tabs.addTab(self.patterns, "Patterns")
        self._page_heading = _heading("Pages")
        self._outline = _Column(self._page_heading, _heading("Layers"), self.layers, stretch=(0, 0, 1))
        self._side = _Column(self._side_tabs, stretch=(1,))
        left, right = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
        self._palette_heading = _heading("Elements")
        parts = (
            (_Column(self._palette_heading, self.elements, self.classes, stretch=(0, 1, 1)), left),
            (self._outline, left),
        )
        self._docks = [self._dock(*part) for part in (*parts, (self._side, right))]
        self._place_strip()
        self._place_pages()

    def _place_strip(self) -> None:
        (self._side.column if self.strip.is_column else self._middle).addWidget(self.strip)

    def _place_pages(self) -> None:
        self._page_heading.setVisible(self.pages.names_only)
        if self.pages.names_only:
            self._outline.column.insertWidget(1, self.pages)
        else:
            self._across.insertWidget(0, self.pages)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.strip.set_room(self.height() - INSPECTOR_HEIGHT)

    def _dock(self, widget: QWidget, area: Qt.DockWidgetArea) -> QDockWidget:
        dock = QDockWidget(features=QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        dock.setTitleBarWidget(QWidget())
        dock.setWidget(widget)
        self._window.addDockWidget(area, dock)
        return dock

    def set_shown(self, shown: bool) -> None:
        """Takes the place of the start screen, or gives it back."""
        window = self._window
        arriving = shown and window.stack.currentWidget() is not self
        window.stack.setCurrentWidget(self if shown else window.start)
        for part in (*self._docks, self._toolbar, self.status):
            part.setVisible(shown)
        if arriving:
            window.resizeDocks(self._docks[::2], [LEFT_WIDTH, RIGHT_WIDTH], Qt.Orientation.Horizontal)
            window.resizeDocks(self._docks[:2], [4, 5], Qt.Orientation.Vertical)

    def focus_next_panel(self) -> None:
        """Tab belongs to the suggestions on the canvas, so this is the keyboard's way out of it, and back."""
        palette = self.classes.new_name if self._document.is_labelling else self.elements
        stops: list[QWidget] = [self._canvas, palette, self.layers, self.inspector.identity.name]
        focused = self._window.focusWidget()
        self._side_tabs.setCurrentIndex(0 if focused is self.layers else self._side_tabs.currentIndex())
        following = stops[stops.index(focused) + 1 :] if focused in stops else []
        next((stop for stop in following if stop.isEnabled()), self._canvas).setFocus()

    def show_patterns(self) -> None:
        self._side_tabs.setCurrentWidget(self.patterns)
        self.patterns.words.setFocus()
        self.patterns.words.selectAll()

    def start_renaming(self) -> None:
        self._side_tabs.setCurrentIndex(0)
        self.inspector.identity.start_renaming()

    def _rename_page(self) -> None:
        self._document.select(())
        self.start_renaming()

    def start_relabelling(self) -> None:
        self._side_tabs.setCurrentIndex(0)
        self.inspector.identity.start_relabelling()

    def _pick(self, label: str) -> None:
        self._tools.pick(label)
        self._canvas.setFocus()

    def _pick_class(self, place: int) -> None:
        self._tools.use_class(place)
        self._canvas.setFocus()

    def _document_changed(self, change: Change) -> None:
        document = self._document
        if self.review.isHidden() == document.is_labelling:  # an edit may place or remove the picture
            self._palette_heading.setText("Classes" if document.is_labelling else "Elements")
            self.elements.setVisible(not document.is_labelling)
            for panel in (self.classes, self.review):
                panel.setVisible(document.is_labelling)
        if change == Change.LOADED:
            self.plan.setVisible(presentation_of(document.mode).has_walls)
            has_patterns = bool(document.kit.viewports) and not document.is_labelling
            is_browsing = has_patterns and self._side_tabs.currentWidget() is self.patterns
            self._side_tabs.setTabVisible(self._side_tabs.indexOf(self.patterns), has_patterns)
            if not self._finder.following and not is_browsing:
                self._side_tabs.setCurrentIndex(0)

    def _finder_changed(self) -> None:
        if self._finder.busy and not self._finder.following:
            self._side_tabs.setCurrentWidget(self.similar)

    def _tools_changed(self) -> None:
        self.classes.show_picked(self._tools.label)
        if not (
            self._document.in_gesture or self._tools.label or self.elements.underMouse() or self.elements.hasFocus()
        ):
            self.elements.clearSelection()

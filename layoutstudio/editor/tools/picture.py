"""Dropping a picture file on an image element."""

from pathlib import Path

from layoutstudio.editor.core.pictures import picture_holder, with_picture
from layoutstudio.layout.model import Element

from .gesture import Gesture, Pointer, ToolContext


class PictureDrop(Gesture):
    """Highlights the element that would show the picture."""

    def __init__(self, context: ToolContext, origin: Pointer, path: Path) -> None:
        super().__init__(context, origin)
        self._path = path
        self._holder: Element | None = None

    def move(self, pointer: Pointer) -> None:
        document = self.document
        self._holder = None if document.is_labelling else picture_holder(document.layout, document.kit, pointer.at)
        self.context.feedback.containers = [self._holder.bounds] if self._holder else []

    def finish(self) -> None:
        if holder := self._holder:
            self.document.edit("Set picture", with_picture(self.start, holder, self._path), [holder.key])

"""The folder in which a kit is made. The kit's own folder is touched only at the very end, by two renames."""

import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path

import filelock
import msgspec

from layoutstudio.layout import paths
from layoutstudio.layout.errors import LayoutError
from layoutstudio.layout.kit import Kit, own_folder

STAGING_VERSION = 1


class StagingDir:
    """Holds a kit's checkpoints and its draft while it is trained, and installs it when it is done."""

    def __init__(self, name: str) -> None:
        self.target, self.folder = own_folder(name), paths.home() / "training" / name
        self.checkpoints = self.folder / "checkpoints"
        self.draft = self.folder / "draft" / name
        self.replaced = self.folder / "replaced" / name  # the kit that had this name before

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """The system frees the lock when its process ends, however that happens."""
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            with filelock.FileLock(self.folder / "lock", blocking=False):
                yield
        except filelock.Timeout:
            raise LayoutError(f"the {self.target.name} kit is being trained already; wait or stop that run") from None

    def claim_checkpoints(self, job: str) -> bool:
        """Keeps the checkpoints only if they belong to this job. True if another job's had to go."""
        label, record = self.checkpoints / "job.json", msgspec.json.encode({"version": STAGING_VERSION, "job": job})
        if label.exists() and label.read_bytes() == record:
            return False
        had_some = any(self.checkpoints.glob("*.safetensors"))
        _empty(self.checkpoints)
        label.write_bytes(record)
        return had_some

    def begin_draft(self, kit: Kit, art_from: Path) -> None:
        """Files are removed rather than overwritten, as ONNX Runtime may have the last draft's mapped."""
        _empty(self.draft)
        (self.draft / "kit.toml").write_bytes(kit_toml(kit))
        for art in {label.art for label in kit.labels if label.art}:
            (self.draft / art).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(art_from / art, self.draft / art)

    def install(self) -> bool:
        """Moves the draft into place. True if that set an earlier kit aside."""
        self.target.parent.mkdir(parents=True, exist_ok=True)
        if replacing := self.target.exists():
            _empty(self.replaced.parent)
            shutil.move(self.target, self.replaced)
        try:
            shutil.move(self.draft, self.target)
        except BaseException:
            shutil.rmtree(self.target, ignore_errors=True)  # a part of it, if it had to be copied to another disk
            if replacing:
                shutil.move(self.replaced, self.target)
            raise
        for spent in (self.checkpoints, self.draft.parent):
            shutil.rmtree(spent, ignore_errors=True)
        return replacing


def kit_toml(kit: Kit) -> bytes:
    """Without what is as usual, and without what comes from where a kit is found."""

    def stated(value: object) -> object:
        if isinstance(value, msgspec.Struct):
            fields = ((field, getattr(value, field.name)) for field in msgspec.structs.fields(value))
            return {field.name: stated(found) for field, found in fields if found != field.default}
        return [stated(item) for item in value] if isinstance(value, tuple) else value

    body = msgspec.toml.encode(stated(msgspec.structs.replace(kit, name="", folder="", stamp=0)))
    return b"# The generator knows labels and styles by their order and number here. The rest may be edited.\n" + body


def _empty(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)

"""Runs `layoutstudio train` in a process of its own, so that torch never enters the editor's."""

import contextlib
import logging
import os
import sys
from collections.abc import Sequence

import msgspec
from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, Signal

from layoutstudio.layout.training_events import TrainingEvent

COMMAND = (sys.executable, "-P", "-m", "layoutstudio", "train", "--bulletins")  # -P: no code from the current folder
PREFIX = "layoutstudio: "  # of the command's own messages
NICENESS = 10
log = logging.getLogger(__name__)


class TrainProcess(QObject):
    """Starts and stops the training process, and turns what it prints into signals."""

    reported = Signal(object)  # a TrainingEvent
    ended = Signal(str)  # why it failed; empty if it finished or was stopped

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._process, self._stopping = QProcess(self), False
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("PYTHONIOENCODING", "utf-8:backslashreplace")
        self._process.setProcessEnvironment(environment)
        self._process.started.connect(self._give_way)
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.finished.connect(self._finished)
        self._process.errorOccurred.connect(self._failed)

    @property
    def running(self) -> bool:
        return self._process.state() != QProcess.ProcessState.NotRunning

    def start(self, arguments: Sequence[str]) -> None:
        self._stopping = False
        self._process.start(COMMAND[0], [*COMMAND[1:], *arguments])

    def stop(self) -> None:
        """Killing it is safe: it writes checkpoints atomically, and touches the kit's folder only to rename it."""
        if self.running:
            self._stopping = True
            self._process.kill()
            self._process.waitForFinished()

    def _give_way(self) -> None:
        """It takes every core, and the editor's suggestions should not have to wait for it."""
        if hasattr(os, "setpriority"):
            with contextlib.suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.processId(), NICENESS)

    def _read(self) -> None:
        while self._process.canReadLine():
            line = bytes(self._process.readLine().data())
            try:
                event = msgspec.json.decode(line, type=TrainingEvent)
            except msgspec.DecodeError:  # some library printed it
                log.info("training printed: %r", line)
            else:
                self.reported.emit(event)

    def _finished(self, code: int, status: QProcess.ExitStatus) -> None:
        self._read()
        errors = bytes(self._process.readAllStandardError().data()).decode(errors="replace").strip()
        crashed, last = status == QProcess.ExitStatus.CrashExit, errors.rpartition("\n")[2]
        if self._stopping or not (code or crashed):
            self.ended.emit("")
        elif last.startswith(PREFIX):
            self.ended.emit(last.removeprefix(PREFIX))
        else:
            log.error("training failed: %s", errors)
            cause = "was ended from outside, perhaps for want of memory" if crashed else f"failed: {last}"
            self.ended.emit(f"training {cause}")

    def _failed(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self.ended.emit(f"training could not be started: {self._process.errorString()}")

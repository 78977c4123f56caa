"""The thread that runs the models. On each channel the newest request wins, and older answers are dropped."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

LONGEST_WAIT = 0.02  # seconds, so that a frame that is slow or never painted cannot starve the models

_running = threading.local()
_between_frames = threading.Event()
_between_frames.set()


class _Superseded(BaseException):
    """Unwinds a job that was cancelled. It is no `Exception`, so that the job's own handlers let it pass."""

    pass


@dataclass(eq=False)
class _WorkerJob:
    """One submitted piece of work with its callbacks."""

    work: Callable[[], Iterable[Any]]
    on_result: Callable[[Any], None]
    on_end: Callable[[Exception | None], None]
    cancelled: bool = False


def stop_if_superseded() -> None:
    """Ends the current job if it was cancelled. Off a worker's thread it does nothing."""
    if (job := getattr(_running, "job", None)) and job.cancelled:
        raise _Superseded
    give_way()


def frame_begins() -> None:
    """Pauses the workers until `frame_ends`, as they would compete with painting for Python's global lock."""
    _between_frames.clear()


def frame_ends() -> None:
    _between_frames.set()


def give_way() -> None:
    """Waits while a frame is painted. Long loops call this often; off a worker's thread it does nothing."""
    if not _between_frames.is_set() and hasattr(_running, "job") and not _between_frames.wait(LONGEST_WAIT):
        frame_ends()


class Worker:
    """Runs jobs on one background thread. A new job cancels the earlier one of the same channel."""

    def __init__(self, post: Callable[[Callable[[], None]], None]) -> None:
        """`post` takes a call over to the thread that owns this worker, where all callbacks then run."""
        self._post, self._wake, self._stopped = post, threading.Condition(), False
        self._waiting: dict[str, _WorkerJob] = {}
        self._newest: dict[str, _WorkerJob] = {}
        self._thread = threading.Thread(target=self._serve, name="models", daemon=True)
        self._thread.start()

    def submit(
        self,
        channel: str,
        work: Callable[[], Iterable[Any]],
        on_result: Callable[[Any], None],
        on_end: Callable[[Exception | None], None],
    ) -> None:
        """Each item that `work` yields goes to `on_result`; then `on_end` gets its exception, or None."""
        with self._wake:
            self.cancel(channel)
            if not self._stopped:
                self._newest[channel] = self._waiting[channel] = _WorkerJob(work, on_result, on_end)
                self._wake.notify()

    def cancel(self, channel: str) -> None:
        with self._wake:
            self._waiting.pop(channel, None)
            if job := self._newest.pop(channel, None):
                job.cancelled = True

    def busy(self, channel: str | None = None) -> bool:
        """Whether a job of this channel, or of any, has not ended yet."""
        return channel in self._newest if channel else bool(self._newest)

    def stop(self, timeout: float = 1) -> bool:
        """Drops all work and joins the thread. False if it is stuck in a call that cannot be interrupted."""
        with self._wake:
            self._stopped = True
            for channel in list(self._newest):
                self.cancel(channel)
            self._wake.notify()
        self._thread.join(timeout)
        return not self._thread.is_alive()

    def _serve(self) -> None:
        while True:
            with self._wake:
                self._wake.wait_for(lambda: self._waiting or self._stopped)
                if self._stopped:
                    return
                channel = next(iter(self._waiting))
                _running.job = job = self._waiting.pop(channel)
            failure = None
            try:
                give_way()
                for result in job.work():
                    self._deliver(job, partial(job.on_result, result))
                    stop_if_superseded()
            except _Superseded:
                continue
            except Exception as error:  # whatever went wrong, it costs only this request
                failure = error
            self._deliver(job, partial(self._end, channel, job, failure))

    def _deliver(self, job: _WorkerJob, call: Callable[[], None]) -> None:
        with self._wake:  # so that nothing is posted once `stop` has returned
            if not job.cancelled:
                self._post(lambda: None if job.cancelled else call())

    def _end(self, channel: str, job: _WorkerJob, failure: Exception | None) -> None:
        del self._newest[channel]
        job.on_end(failure)

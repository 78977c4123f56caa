"""Runs the assistant's work on a worker, and reports what fails."""

from collections.abc import Callable, Iterable
from typing import Any

from layoutstudio.editor.core.failures import explain
from layoutstudio.engine.worker import Worker
from layoutstudio.layout.errors import LayoutError, ModelError


class Jobs:
    """Submits work to one worker. `notify` is called after each answer, and `say` with the sentence for a failure."""

    def __init__(self, worker: Worker, notify: Callable[[], None], say: Callable[[str], None]) -> None:
        self.worker, self.notify, self.say = worker, notify, say
        self._reported: set[str] = set()

    def submit(
        self,
        channel: str,
        work: Callable[[], Iterable[Any]],
        on_result: Callable[[Any], None],
        on_end: Callable[[bool], None] = lambda succeeded: None,
        quiet: bool = False,
    ) -> None:
        """`quiet` work was not asked for, so it reports a broken model only once, and a refusal not at all."""

        def result(value: Any) -> None:
            on_result(value)
            self.notify()

        def end(failure: Exception | None) -> None:
            if failure:
                self._report(failure, quiet)
            on_end(failure is None)
            self.notify()

        self.worker.submit(channel, work, result, end)

    def _report(self, failure: Exception, quiet: bool) -> None:
        refusal = isinstance(failure, LayoutError) and not isinstance(failure, ModelError)
        if not quiet or not (refusal or repr(failure) in self._reported):
            self._reported.add(repr(failure))
            self.say(explain(failure))

"""The events of a training run. With `--bulletins` each is printed as a line of JSON, which the editor reads."""

import msgspec

EVENT_VERSION = 1


class _Event(msgspec.Struct, kw_only=True, tag_field="kind"):
    """The base of all events. Its JSON has the format's version and a `kind`."""

    version: int = EVENT_VERSION


class NoteEvent(_Event, tag="note"):
    """A sentence for the user."""

    text: str


class StepEvent(_Event, tag="step"):
    """One optimiser step is done."""

    number: int
    share: float  # of the run that is done
    seconds_left: float
    loss: float  # of the last batch

    @property
    def time_left(self) -> str:
        minutes, seconds = divmod(round(self.seconds_left), 60)
        return f"{minutes}:{seconds:02} left"


class ValidationEvent(_Event, tag="exam"):
    """The loss on the held-out layouts was measured."""

    step: int
    loss: float  # on the held-out layouts


class SamplesEvent(_Event, tag="samples"):
    """A picture of sampled layouts was written."""

    step: int
    picture: str  # the path of a PNG file, which the next one replaces


class DoneEvent(_Event, tag="done"):
    """The kit is finished and installed."""

    folder: str


TrainingEvent = NoteEvent | StepEvent | ValidationEvent | SamplesEvent | DoneEvent


def install_advice(missing: str) -> str:
    return f'training needs {missing}, which comes with the train extra; add it with: pip install "layoutstudio[train]"'

"""What a run of `train` says as it goes. With `--bulletins` each is a line of JSON, which the editor's dialog reads."""

import msgspec

EVENT_VERSION = 1


class _Event(msgspec.Struct, kw_only=True, tag_field="kind"):
    version: int = EVENT_VERSION


class NoteEvent(_Event, tag="note"):
    text: str


class StepEvent(_Event, tag="step"):
    number: int
    share: float  # of the run that is done
    seconds_left: float
    loss: float  # of the last batch

    @property
    def time_left(self) -> str:
        minutes, seconds = divmod(round(self.seconds_left), 60)
        return f"{minutes}:{seconds:02} left"


class ValidationEvent(_Event, tag="exam"):
    step: int
    loss: float  # on the held-out layouts


class SamplesEvent(_Event, tag="samples"):
    step: int
    picture: str  # the path of a PNG file, which the next one replaces


class DoneEvent(_Event, tag="done"):
    folder: str


TrainingEvent = NoteEvent | StepEvent | ValidationEvent | SamplesEvent | DoneEvent


def install_advice(missing: str) -> str:
    return f'training needs {missing}, which comes with the train extra; add it with: pip install "layoutstudio[train]"'

"""What a run of `train` says as it goes. With `--bulletins` each is a line of JSON, which the editor's dialog reads."""

import msgspec

BULLETIN_VERSION = 1


class _Bulletin(msgspec.Struct, kw_only=True, tag_field="kind", tag=str.lower):
    version: int = BULLETIN_VERSION


class Note(_Bulletin):
    text: str


class Step(_Bulletin):
    number: int
    share: float  # of the run that is done
    seconds_left: float
    loss: float  # of the last batch

    @property
    def time_left(self) -> str:
        minutes, seconds = divmod(round(self.seconds_left), 60)
        return f"{minutes}:{seconds:02} left"


class Exam(_Bulletin):
    step: int
    loss: float  # on the held-out layouts


class Samples(_Bulletin):
    step: int
    picture: str  # the path of a PNG file, which the next one replaces


class Done(_Bulletin):
    folder: str


Bulletin = Note | Step | Exam | Samples | Done


def install_advice(missing: str) -> str:
    return f'training needs {missing}, which comes with the train extra; add it with: pip install "layoutstudio[train]"'

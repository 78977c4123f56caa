"""The categories and licences of a COCO file that is being written, from one set or from several."""

from layoutstudio.formats.io.job import Job
from layoutstudio.formats.io.parsing import checked
from layoutstudio.formats.native.roundtrip import Record

from . import labelled
from .coco_file import Key, key_of
from .coco_reader import CocoCategory


class SharedRecords:
    """A list of records with ids. Those of a further set join it, and keep their ids where those are free."""

    def __init__(self) -> None:
        self.records: list[Record] = []
        self._taken: set[Key] = set()
        self._highest = 0

    def add(self, record: Record, keeps_id: bool = False) -> Record:
        if not keeps_id and ("id" not in record or key_of(record["id"]) in self._taken):
            record = {"id": None, **record} | {"id": self._highest + 1}
        self._taken.add(key := key_of(record.get("id")))
        self._highest = max(self._highest, key) if isinstance(key, int) else self._highest
        self.records.append(record)
        return record


class CocoCategories:
    """The categories so far. Those of the same name are one, and names that merely look alike stay apart."""

    def __init__(self, job: Job) -> None:
        self._job, self._list = job, SharedRecords()
        self._by_name: dict[str, Record] = {}
        self._classes = labelled.GrowingClassList(())

    @property
    def records(self) -> list[Record]:
        return self._list.records

    def join(self, categories: list[Record]) -> dict[Key, Record]:
        """Gives what each of a set's categories has become, by its id there."""
        checked(categories, list[CocoCategory])
        earlier, found = dict(self._by_name), {}
        for category in categories:
            joined = earlier.get(category["name"]) or self._list.add(dict(category), keeps_id=not earlier)
            if key_of(joined["id"]) != key_of(category["id"]):
                self._job.say("The sets number their classes differently; they are matched by name.")
            found[key_of(category["id"])] = joined
            self._by_name.setdefault(category["name"], joined)
            self._classes.number(category["name"], exactly=True)
        return found

    def named(self, label: str | None, exactly: bool) -> Record:
        name = self._classes.names[self._classes.number(label, exactly)]
        if name not in self._by_name:
            self._by_name[name] = self._list.add({"name": name})
        return self._by_name[name]

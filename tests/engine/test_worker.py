import queue
import threading

import pytest

from layoutstudio.engine.worker import Worker, frame_begins, stop_if_superseded


@pytest.fixture
def mail():
    return queue.Queue()


@pytest.fixture
def worker(mail):
    yield (worker := Worker(mail.put))
    assert worker.stop(timeout=30)


def drain(worker, mail):
    while worker.busy():
        mail.get(timeout=30)()


def test_only_the_newest_request_of_a_channel_is_answered(worker, mail):
    started, go, seen = threading.Event(), threading.Event(), []

    def slow():
        started.set()
        go.wait()
        yield "outdated"

    worker.submit("a", slow, seen.append, seen.append)
    started.wait()
    for channel, answer in (("a", "queued"), ("b", "other"), ("a", "newest")):
        worker.submit(channel, lambda answer=answer: [answer], seen.append, lambda _: None)
    go.set()
    drain(worker, mail)
    assert seen == ["other", "newest"]


def test_an_answer_already_on_its_way_is_dropped(worker, mail):
    seen = []
    worker.submit("a", lambda: [1], seen.append, seen.append)
    delivery = mail.get(timeout=30)
    worker.cancel("a")
    delivery()
    assert seen == []


def test_a_failure_costs_only_its_request(worker, mail):
    seen = []
    worker.submit("a", lambda: 1 / 0, seen.append, seen.append)
    worker.submit("b", lambda: [2], seen.append, seen.append)
    drain(worker, mail)
    assert isinstance(seen[0], ZeroDivisionError)
    assert seen[1:] == [2, None]


def test_stopping_interrupts_long_work(worker, mail):
    started = threading.Event()

    def endless():
        started.set()
        while True:
            stop_if_superseded()

    worker.submit("a", endless, print, print)
    started.wait()
    assert worker.stop(timeout=30)
    assert mail.empty()


def test_a_frame_that_is_never_painted_does_not_hold_up_the_work(worker, mail):
    seen = []
    frame_begins()
    worker.submit("a", lambda: [1, 2], seen.append, seen.append)
    drain(worker, mail)
    assert seen == [1, 2, None]

"""The `train` verb and its dialog. Runs are a few small steps long; `benchmarks/own_kit.py` measures quality."""

import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest
import torch
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import layoutstudio
from layoutstudio import LayoutError
from layoutstudio.editor.dialogs import train_process
from layoutstudio.editor.dialogs.train import TrainDialog
from layoutstudio.layout.kit import find_kit, own_folder
from layoutstudio.layout.training_events import (
    DoneEvent,
    NoteEvent,
    SamplesEvent,
    StepEvent,
    TrainingEvent,
    ValidationEvent,
)
from layoutstudio.training import device, loop, weights
from layoutstudio.training.generator.data import LayoutDataset
from layoutstudio.training.generator.loss import ConstraintWeights
from layoutstudio.training.generator.network import Denoiser
from layoutstudio.training.generator.task import GeneratorTask
from layoutstudio.training.generator.trainer import GeneratorTrainer
from layoutstudio.training.generator.warm_start import best_warm_start, load_denoiser, warm_started
from layoutstudio.training.kits import job, sheet
from layoutstudio.training.kits.describe import describe
from layoutstudio.training.kits.staging import StagingDir
from tests.fixtures.v1.kits.make_slides import slides
from tests.samples import ARTICLE, FIXTURES, SIGN_IN, sample, shaken

torch.set_num_threads(1)
SMALL_RUN = """
from layoutstudio import cli
from layoutstudio.training.kits import job, sheet
job.BATCH["cpu"], job.VALIDATION_SIZE, sheet.COLUMNS = 8, 16, 1
cli.main()
"""


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setitem(job.BATCH, "cpu", 8)
    monkeypatch.setattr(job, "VALIDATION_SIZE", 16)
    monkeypatch.setattr(job, "best_device", lambda: device.CPU)
    monkeypatch.setattr(sheet, "COLUMNS", 1)
    layoutstudio.write(file := tmp_path / "my slides.jsonl", slides(30))
    return file


@pytest.fixture
def earlier(home):
    """A working kit that has the name being trained."""
    return shutil.copytree(FIXTURES / "kits/slides", own_folder("deck"))


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_kit_is_trained_from_a_foreign_format_and_replaces_the_one_in_use(run, data, earlier, tmp_path):
    blank, before = layoutstudio.Layout(960, 540, kit="deck"), contents(earlier)
    assert layoutstudio.complete(blank, seed=0)[0].elements
    layoutstudio.write(coco := tmp_path / "slides.coco.json", [s.with_elements(s.elements[:-1]) for s in slides(30)])
    status, out, errors = run("train", coco, "--kit", "deck", "--steps", 3, "--start-from", "ui", "--bulletins")
    assert (status, errors) == (0, "")
    events = msgspec.json.Decoder(TrainingEvent).decode_lines(out)
    assert [event.number for event in events if isinstance(event, StepEvent)] == [1, 2, 3] and events[-1] == DoneEvent(
        str(earlier)
    )

    kit, files = find_kit("deck"), contents(earlier)
    assert set(kit.names) == {"headline", "bullet", "photo"} and set(files) == set(before)
    assert {element.label for element in layoutstudio.complete(blank, seed=0)[0].elements} <= set(kit.names)
    assert find_kit("ui").terms in kit.terms and "Rico" in files["MODEL_CARD.md"].decode()
    for place in (tmp_path, Path(layoutstudio.__file__).parent, Path(torch.__file__).parent):
        assert not any(str(place).encode() in content for content in files.values())
    assert contents(StagingDir("deck").replaced) == before and not StagingDir("deck").checkpoints.exists()


def test_from_scratch_reads_no_weights_keeps_to_the_clock_and_shows_the_final_samples(data, monkeypatch):
    ticks, events, sheets = itertools.count(0, 3), [], []
    for module in (job, loop):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: next(ticks)))
    monkeypatch.setattr(weights, "load", lambda path: pytest.fail(f"{path} was read"))

    def tell(event):
        events.append(event)
        sheets.extend([Path(event.picture).read_bytes()] if isinstance(event, SamplesEvent) else [])

    job.train_kit(job.KitOptions([data], "deck", minutes=1, from_scratch=True, samples=True, started=0), tell)
    assert 40 < next(ticks) - 3 <= 60 and any(isinstance(event, ValidationEvent) for event in events)
    assert "from scratch" in find_kit("deck").terms
    assert sheets[0] != sheets[-1] == (own_folder("deck") / "samples.png").read_bytes()


def test_screens_like_ricos_still_start_from_open_weights(data):
    layoutstudio.write(data, [shaken(sample(SIGN_IN), seed, 0.002) for seed in range(24)])
    job.train_kit(job.KitOptions([data], "apps", steps=1), lambda _: None)
    terms = find_kit("apps").terms
    assert any(find_kit(name).terms in terms for name in job.OPEN_KITS) and "non-commercial" not in terms


def test_a_kit_that_had_a_shipped_name_first_can_be_trained_again(data, home):
    shutil.copytree(FIXTURES / "kits/slides", home / "kits/screen")
    job.train_kit(job.KitOptions([data], "screen", steps=1), lambda _: None)
    assert "headline" in find_kit("screen").names and StagingDir("screen").replaced.exists()


def test_a_full_disk_leaves_the_earlier_kit(data, earlier, monkeypatch):
    def full(net, folder):
        raise OSError(28, "No space left on device")

    before = contents(earlier)
    monkeypatch.setattr(job, "export", full)
    with pytest.raises(LayoutError, match="No space left on device"):
        job.train_kit(job.KitOptions([data], "deck", from_scratch=True), print)
    assert contents(earlier) == before


def test_a_failed_move_into_place_brings_the_earlier_kit_back(earlier):
    before = contents(earlier)
    with pytest.raises(FileNotFoundError):
        StagingDir("deck").install()
    assert contents(earlier) == before


def test_only_the_same_job_resumes(home):
    staging = StagingDir("deck")
    assert not staging.claim_checkpoints("these layouts")
    (checkpoint := staging.checkpoints / "best.safetensors").touch()
    assert not staging.claim_checkpoints("these layouts") and checkpoint.exists()
    assert staging.claim_checkpoints("other layouts") and not checkpoint.exists()


def test_bad_requests_get_one_line(run, data, tmp_path, monkeypatch):
    def refusal(*arguments):
        status, _, errors = run("train", *arguments)
        assert status == 1 and errors.count("\n") == 1
        return errors

    (cut := tmp_path / "cut.jsonl").write_bytes(data.read_bytes()[:-20])
    assert "comes with Layout Studio" in refusal(data, "--kit", "UI")
    assert "cut.jsonl: line 30" in refusal(cut, "--kit", "deck")
    assert "at least 20" in refusal(ARTICLE, "--kit", "deck")
    assert "unknown kit 'nope'" in refusal(data, "--kit", "deck", "--start-from", "nope")
    assert "are too few" in refusal(data, "--kit", "deck", "--from-scratch", "--minutes", 0.001)
    with StagingDir("deck").locked():
        assert "being trained already" in refusal(data, "--kit", "deck")
    assert [run("train", data, "--kit", "deck", "--minutes", bad)[0] for bad in (0, "nan")] == [2, 2]
    monkeypatch.delitem(sys.modules, job.__name__)
    monkeypatch.setitem(sys.modules, "torch", None)
    assert "needs torch, which comes with the train extra" in refusal(data, "--kit", "deck")
    assert not own_folder("deck").exists()


@pytest.mark.parametrize(("path", "expected"), [(ARTICLE, "document"), (SIGN_IN, "ui")])
def test_the_nearest_kit_is_found_by_geometry_when_no_label_is_known(path, expected):
    layout = sample(path)
    layout = layout.with_elements(layoutstudio.Element(f"my {e.label}", e.box) for e in layout.elements)
    kit, _, layouts, *_ = describe([shaken(layout, seed, 0.0002) for seed in range(4)], "mine")
    assert (
        best_warm_start([find_kit("ui"), find_kit("document")], LayoutDataset(layouts, kit, device.CPU))[0].name
        == expected
    )


def test_like_labels_keep_their_rows_in_any_order():
    page, source = sample(ARTICLE), find_kit("document")
    page = page.with_elements(
        layoutstudio.Element({"title": "Heading"}.get(e.label, e.label), e.box) for e in page.elements
    )
    kit = describe([page], "mine").kit
    kit = msgspec.structs.replace(kit, labels=kit.labels[::-1])
    old, new = load_denoiser(source), warm_started(source, LayoutDataset([page], kit, device.CPU))
    mine, theirs, first = kit.number("heading"), source.number("title"), old.input_parts[0]
    assert mine != theirs and torch.equal(new.label.weight[mine], old.label.weight[theirs])
    assert torch.equal(new.embed.weight[:, first + mine], old.embed.weight[:, first + theirs])


def test_the_best_checkpoint_is_kept_through_a_restart(tmp_path, monkeypatch):
    dataset, scores, seen = LayoutDataset([sample(ARTICLE)], find_kit("document"), device.CPU), iter([3, 1, 2, 4]), {}
    monkeypatch.setattr(
        GeneratorTask, "validate", lambda _, net: seen.update({len(seen): net.prior.clone()}) or {"loss": next(scores)}
    )
    for until in (3, 4):
        trainer = GeneratorTrainer(
            GeneratorTask(Denoiser(5, 32, 1, 32), dataset, dataset, 4, ConstraintWeights()), tmp_path
        )
        trainer.run(loop.TrainingConfig(steps=until, report_every=1), lambda *_: None)
    assert len(trainer.results) == 4 and trainer.best_result == ValidationEvent(2, 1)
    assert torch.equal(trainer.best.prior, seen[1]) and not torch.equal(seen[1], seen[3])


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="needs affinity masks")
def test_threads_follow_the_affinity_mask(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {3})
    assert device.usable_cores() == 1


@pytest.fixture
def dialog(themed, qtbot, data):
    qtbot.addWidget(dialog := TrainDialog(None))
    dialog.show()
    yield dialog
    dialog.shut_down()


def click(button):
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)


def test_the_dialog_cancels_by_killing_and_then_resumes(dialog, qtbot, data, earlier, monkeypatch):
    command = sys.executable, "-c", SMALL_RUN, "train", "--bulletins", "--steps=12"
    monkeypatch.setattr(train_process, "COMMAND", command)
    before, events = contents(earlier), []
    dialog.process.reported.connect(events.append)
    dialog.add_places([data, data])
    QTest.keyClicks(dialog.name, "deck")
    dialog.origin.setCurrentText("Document page")
    click(dialog.train_button)
    qtbot.waitUntil(lambda: bool(dialog.plot.exams) or not dialog.process.running, timeout=240_000)
    click(dialog.cancel_button)
    assert not dialog.process.running and "Cancelled" in dialog.status.text() and contents(earlier) == before

    events.clear()
    with qtbot.waitSignal(dialog.trained, timeout=240_000) as trained:
        click(dialog.train_button)
    assert trained.args == ["deck"] and NoteEvent("Resuming from step 6.") in events
    assert [event.number for event in events if isinstance(event, StepEvent)] == list(range(7, 13))
    assert [point.x() for point in dialog.plot.exams] == [6, 12] and not dialog.samples.picture.isNull()
    assert "PubLayNet" in find_kit("deck").terms and not dialog.grab().isNull()


def test_the_dialog_says_what_is_wrong_and_keeps_what_was_typed(dialog, data, monkeypatch, qtbot):
    click(dialog.train_button)
    assert dialog.problem.text().startswith("Add the files")
    dialog.add_places([data])
    QTest.keyClicks(dialog.name, "<b>")
    click(dialog.train_button)
    assert dialog.problem.text().startswith("'<b>' cannot name a kit")
    dialog.name.setText("deck")
    for script, expected in (
        ("import sys; print('noise'); sys.exit('layoutstudio: too few layouts')", "Too few layouts."),
        ("raise MemoryError('all gone')", "Training failed: MemoryError: all gone."),
    ):
        monkeypatch.setattr(train_process, "COMMAND", (sys.executable, "-c", script))
        with qtbot.waitSignal(dialog.process.ended, timeout=60_000):
            click(dialog.train_button)
        assert dialog.problem.text() == expected and dialog.problem.isVisible()
    assert dialog.places == [str(data)] and dialog.name.isEnabled() and dialog.train_button.isVisible()


def test_a_kit_of_version_1_works_without_torch(earlier, tmp_path):
    layoutstudio.write(tmp_path / "in.jsonl", [layoutstudio.Layout(960, 540, kit="deck")])
    script = "import sys; sys.modules.update(torch=None, onnx=None, safetensors=None); import layoutstudio.__main__"
    command = [sys.executable, "-c", script, "complete", tmp_path / "in.jsonl", "--seed", "0"]
    assert b'"label":"headline"' in subprocess.run(command, capture_output=True, check=True).stdout

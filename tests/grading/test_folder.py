"""The folder of results under two runs at once, a kill at every step, and a failing power supply."""

import itertools
import os
import shutil
import signal
import subprocess
import sys
from hashlib import sha256

import pytest

from haski.grading.folder import locking, writing
from haski.messages import HaskiError
from tests.grading.classroom import ONE_STEP, RIGHT, contents, write, write_task, zipped

OLD = {"grades.csv": b"old", "gone.csv": b"old", "feedback/A.html": b"old", "feedback/B.html": b"old"}
NEW = {"grades.csv": b"new", "report.html": b"new", "feedback/A.html": b"new", "feedback/C.html": b"new"}
THEIRS = {"mine.txt": b"mine", "feedback/mine.html": b"mine"}
STEPS = ("open", "os.rename", "os.remove", "os.mkdir", "os.rmdir", "subprocess.Popen")

needs_signals = pytest.mark.skipif(os.name != "posix", reason="forks and sends signals")


def replace(folder, files):
    with writing.result_folder(folder, []) as results:
        results.check(list(files))
        for name, content in files.items():
            results.write(name, content)
        results.replace()


def shown(folder):
    """Once nothing is at work in it any more."""
    with locking.locked(folder):
        return {name: content for name, content in contents(folder).items() if not name.startswith(".")}


def killed_runs(tmp_path, how, prepare):
    """What is left by a run that is killed before its first use of the disk, before its second, and so on."""
    for last in itertools.count():
        folder = write(tmp_path / "out", THEIRS)
        replace(folder, OLD)
        if not (child := os.fork()):
            steps = itertools.count()
            try:
                os.setsid()
                prepare()
                sys.addaudithook(lambda event, _: event in STEPS and next(steps) == last and os.killpg(0, how))  # noqa: B023
                replace(folder, NEW)
            finally:
                os._exit(0)
        was_killed = os.WIFSIGNALED(os.waitpid(child, 0)[1])
        yield shown(folder)
        replace(folder, {"grades.csv": b"next"})
        assert contents(folder).keys() == {"grades.csv", ".haski-written", *THEIRS}
        shutil.rmtree(folder)
        if not was_killed:
            return


@needs_signals
@pytest.mark.parametrize("how", ["SIGTERM", "SIGKILL"])
def test_a_kill_at_any_step_leaves_the_old_results_or_the_new(tmp_path, how):
    left = list(killed_runs(tmp_path, getattr(signal, how), lambda: None))
    assert [state for state, _ in itertools.groupby(left)] == [OLD | THEIRS, NEW | THEIRS]


@needs_signals
def test_a_kill_while_the_files_change_places_does_not_stop_them(tmp_path):
    def killing(command, **settings):
        subprocess.Popen(command, **settings)
        os.killpg(0, signal.SIGKILL)

    folder = write(tmp_path / "out", THEIRS)
    replace(folder, OLD)
    if not (child := os.fork()):
        try:
            os.setsid()
            subprocess.call = killing
            replace(folder, NEW)
        finally:
            os._exit(0)
    assert os.WIFSIGNALED(os.waitpid(child, 0)[1])
    assert shown(folder) == NEW | THEIRS


@needs_signals
def test_if_the_helper_dies_too_no_two_runs_mix_and_the_next_is_not_blocked(tmp_path):
    def without_helper():
        writing.ResultFolder._replaced_by_helper = lambda _: False

    left = list(killed_runs(tmp_path, signal.SIGKILL, without_helper))
    assert all(THEIRS.items() <= state.items() and not {b"old", b"new"} <= {*state.values()} for state in left)
    assert len({tuple(sorted(state.items())) for state in left}) == len(OLD) + len(NEW) + 1


def test_all_is_on_the_disk_before_anything_is_replaced(tmp_path, monkeypatch):
    synced, sync = set(), os.fsync
    monkeypatch.setattr(os, "fsync", lambda file: (synced.add(os.fstat(file).st_ino), sync(file)))
    monkeypatch.setattr(subprocess, "call", lambda *_, **__: early.extend(synced) or 1)
    early = []
    replace(tmp_path, NEW)
    assert {(tmp_path / name).stat().st_ino for name in [*NEW, ".haski-written"]} <= set(early)
    assert os.name != "posix" or {tmp_path.stat().st_ino, (tmp_path / "feedback").stat().st_ino} <= synced


def test_a_second_run_waits_and_then_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(locking, "PATIENCE", 0.1)
    with writing.result_folder(tmp_path, []) as first:
        first.write("grades.csv", b"first")
        with pytest.raises(HaskiError, match="Another grading"):
            replace(tmp_path, NEW)
        first.replace()
    assert shown(tmp_path) == {"grades.csv": b"first"}


def test_the_lock_of_windows_rests_on_open_files_that_cannot_be_deleted(tmp_path, monkeypatch):
    path = write(tmp_path, {"lock": "left by a killed run"}) / "lock"
    with locking._take_on_windows(path), monkeypatch.context() as windows:
        windows.setattr(type(path), "unlink", lambda *_, **__: (_ for _ in ()).throw(PermissionError()))
        assert locking._take_on_windows(path) is None


def test_runs_at_once_leave_the_results_of_one(tmp_path):
    write_task(tmp_path / "walk")
    for name, program in (("a", RIGHT), ("b", ONE_STEP), ("c", RIGHT)):
        write(tmp_path, {f"{name}.zip": zipped({f"{name}{number}.rob": program for number in range(40)})})
    command = [sys.executable, "-m", "haski", "grade", "--task", "walk", "-o", "out"]
    runs = [subprocess.Popen([*command, f"{name}.zip"], cwd=tmp_path, stdout=subprocess.DEVNULL) for name in "abc"]
    assert 0 in (codes := {run.wait() for run in runs})
    assert codes <= {0, 2}
    written = contents(tmp_path / "out")
    record = {f"{sha256(content).hexdigest()}  {name}" for name, content in written.items() if name[0] != "."}
    assert record == set(written[".haski-written"].decode().splitlines())
    assert len(record) == 43


def test_a_folder_of_the_first_release_is_graded_into_again(marked, tmp_path):
    old = {"grades.csv": b"old", "feedback/Zoë_1.html": b"old", "worksheet.csv": b"old"}
    record = "".join(f"{sha256(content).hexdigest()}  {name.casefold()}\n" for name, content in old.items())
    write(tmp_path / "out", old | {".haski-written": record, ".haski-draft/feedback/": ""})
    marked({"A.rob": RIGHT, "B.rob": RIGHT})
    assert b"old" not in contents(tmp_path / "out").values()

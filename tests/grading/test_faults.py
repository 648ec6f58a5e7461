"""Programs that burn every limit, workers that die, Ctrl-C, and grading twice."""

import os
import signal
import subprocess
import sys
import time

import pytest

from tests.grading.classroom import ONE_STEP, RIGHT, contents, write, write_task, zipped

# Python runs this at the start of each process. In a worker, it obeys a program's comment.
SABOTAGE = """
import os, pathlib, sys, time

if "--multiprocessing-fork" in sys.orig_argv:
    if "NO_WORKERS" in os.environ:
        os._exit(1)
    from haski.grading import judged
    judge = judged.judge_attempt

    def sabotaged(task, attempt):
        text, mark = attempt.texts[0], pathlib.Path("mark")
        with open("judged", "a") as log:
            log.write("x")
        if "always dies" in text or ("dies once" in text and not mark.exists()):
            mark.touch() if "once" in text else None
            os._exit(9)
        if "raises" in text:
            raise MemoryError
        if "hangs" in text:
            mark.touch()
            time.sleep(100)
        return judge(task, attempt)

    judged.judge_attempt = sabotaged
elif "STOP_WRITING" in os.environ:
    from haski.grading import results

    def interrupted(*_):
        raise KeyboardInterrupt

    results.report_page = interrupted
"""


@pytest.fixture
def sabotage(tmp_path):
    return {"PYTHONPATH": str(write(tmp_path / "site", {"sitecustomize.py": SABOTAGE}))}


def test_programs_that_burn_every_limit(grade, tmp_path):
    worlds = '[[worlds]]\nfamily = "corridor"\nlength = "2..60"\npartial = true'
    write_task(tmp_path / "walk", f'max_ticks = 5000\ncompare = ["field"]\n{worlds}')
    files = {
        "ticks.rob": "main = Repeat 1000000000 turn_right",
        "work.rob": "main = Repeat 1000000000 (Repeat 1000000 (IfThen is_carrying do_nothing) &> turn_right)",
        "deep.rob": "main = turn_right &> main &> go_forward",
        "long.rob": "main = do_nothing" + "\n &> do_nothing" * 15_000,
        "fine.rob": RIGHT,
    }
    done = grade(files)
    assert done.totals == {"deep": 0, "fine": 10, "long": 0, "ticks": 0, "work": 0}
    assert sum("The program takes too long." in note for note in done.notes.values()) == 3
    assert (
        tmp_path / "out/report.html"
    ).stat().st_size < 250_000  # of which the styles, the scripts and the 500 lines of `long` are most


def test_a_dying_worker_costs_nobody_else_their_mark(grade, sabotage):
    files = {f"{comment}.rob": f"-- {comment}\n{RIGHT}" for comment in ("always dies", "dies once", "raises", "b", "z")}
    done = grade(files, "--jobs", 2, env=sabotage)
    assert done.totals == {"always dies": None, "b": 10, "dies once": 10, "raises": None, "z": 10}
    assert "always dies: I broke down each time that I tried to judge `walk`. I gave no mark." in done.stdout


def test_workers_that_never_start(grade, sabotage):
    done = grade({"A.rob": RIGHT, "B.rob": ONE_STEP}, env=sabotage | {"NO_WORKERS": "1"}, exit_code=2)
    assert "I can't start the processes" in done.stderr


def test_equal_programs_are_judged_once(grade, sabotage, tmp_path):
    grade({"A.rob": RIGHT, "B.rob": RIGHT.replace("\n", "\r\n").encode("utf-16"), "C.rob": ONE_STEP}, env=sabotage)
    assert (tmp_path / "judged").read_text() == "xx"


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize("how", ["Ctrl-C", "killed"])
def test_an_interrupted_run_leaves_earlier_results_and_no_workers(grade, sabotage, tmp_path, how):
    grade({"A.rob": RIGHT})
    before = contents(tmp_path / "out")
    write(tmp_path / "class", {"A.rob": ONE_STEP, "B.rob": f"-- hangs\n{RIGHT}"})
    command = [sys.executable, "-m", "haski", "grade", "class", "--task", "walk", "-o", "out", "--jobs", "2"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        env=os.environ | sabotage,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's background job ignores it
    ) as process:
        while not (tmp_path / "mark").exists() and process.poll() is None:
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT) if how == "Ctrl-C" else process.kill()
        _, complaints = process.communicate(timeout=60)  # which ends only when the workers have closed the pipe too
    if how == "Ctrl-C":
        assert (process.returncode, complaints.strip()) == (130, b"")
    left = contents(tmp_path / "out")
    if how == "killed":  # the next run clears these away
        left = {name: content for name, content in left.items() if not name.startswith((".haski-lock", ".haski-draft"))}
    assert left == before


def test_ctrl_c_while_writing(grade, sabotage, tmp_path):
    grade({"A.rob": RIGHT})
    before = contents(tmp_path / "out")
    grade({"A.rob": ONE_STEP, "B.rob": RIGHT}, env=sabotage | {"STOP_WRITING": "1"}, exit_code=130)
    assert contents(tmp_path / "out") == before


def test_a_second_run_removes_only_its_own_files(grade, tmp_path):
    write(tmp_path, {"sheet.csv": "Identifier,Grade\nParticipant 1,\n"})
    grade(zipped({f"{n}_{ord(n)}_assignsubmission_file/walk.rob": RIGHT for n in "AB"}), "--fill", "sheet.csv")
    copy = (tmp_path / "out/grades.csv").read_bytes()
    theirs = {"grades-old.csv": copy, "feedback/mine.html": b"mine", "feedback/B_66.html": b"with my remarks"}
    write(tmp_path / "out", theirs | {".haski-draft/feedback/left by a power cut.html": ""})
    done = grade({"C.rob": RIGHT})
    after = contents(tmp_path / "out")
    assert after.keys() - theirs.keys() == {
        ".haski-written",
        "feedback/C.html",
        "grades.csv",
        "report.html",
        "results.json",
    }
    assert after.items() > theirs.items()
    assert "left alone: feedback/B_66.html; feedback/mine.html" in done.stdout


def test_the_teachers_changes_are_not_written_over(grade, tmp_path):
    write(tmp_path / "out", {"report.html": "my own report"})
    assert "not from an earlier grading" in grade({"A.rob": RIGHT}, exit_code=2).stderr
    (tmp_path / "out/report.html").unlink()
    grade({"A.rob": RIGHT})
    before = contents(write(tmp_path / "out", {"grades.csv": "with a bonus for A"}))
    assert "changed since I wrote it" in grade({"B.rob": RIGHT}, exit_code=2).stderr
    assert contents(tmp_path / "out") == before


def test_inputs_are_never_written_over(grade, tmp_path):
    sheet = "Identifier,Grade\nParticipant 1,\n"
    write(tmp_path, {"out/sheet.csv": sheet, "file": ""})
    grade(zipped({"A_1_assignsubmission_file/walk.rob": RIGHT}), "--fill", "out/sheet.csv")
    before = contents(tmp_path / "out")
    assert (before["sheet.csv"], before["sheet-filled.csv"]) == (sheet.encode(), sheet[:-1].encode() + b"10.00\n")
    assert "this command reads" in grade("out/feedback.zip", exit_code=2).stderr
    assert "among the students' work" in grade("out/feedback", exit_code=2).stderr
    assert "among the students' work" in grade("out", exit_code=2).stderr
    assert "can't write the results here" in grade("class.zip", "-o", "file", exit_code=2).stderr
    assert contents(tmp_path / "out") == before


def test_task_and_results_within_the_class_folder_are_no_students(grade, cli, tmp_path):
    write(tmp_path, {"A/walk.rob": RIGHT, "B/walk.rob": ONE_STEP})
    assert cli("grade", ".", "--task", "walk", "-o", "first try").returncode == 0
    assert grade(".").totals == grade(".").totals == {"A": 10, "B": 2.5}
    assert "among the students' work" in grade(".", "-o", "A", exit_code=2).stderr


@pytest.mark.skipif(os.name != "posix", reason="sets a limit")
@pytest.mark.parametrize("descriptors", [256, 30])
def test_many_jobs_with_few_file_descriptors(tmp_path, descriptors):
    import resource

    write_task(tmp_path / "walk")
    write(tmp_path / "class", {f"{number}.rob": f"-- {number}\n{RIGHT}" for number in range(32)})
    done = subprocess.run(
        [sys.executable, "-m", "haski", "grade", "class", "--task", "walk", "-o", "out", "--jobs", "32"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (descriptors, descriptors)),
    )
    assert done.stdout.startswith("Graded 32 students, 32 with full marks."), done.stderr

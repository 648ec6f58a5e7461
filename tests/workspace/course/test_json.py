"""A lesson as a front end in another language has it."""

import json
import subprocess
import sys

from haski.tasks.work_zip import unpacked
from haski.workspace.course.course import Course
from haski.workspace.remote import Remote
from haski.workspace.settings import Settings
from tests.workspace.memory import HOME, MemoryStorage


def test_a_lesson_is_driven_through_json_alone():
    storage = MemoryStorage()
    remote = Remote(storage, lambda saver: Course(saver, Settings(storage, HOME / ".settings"), HOME))

    def send(do, **arguments):
        reply = json.loads(remote.handle(json.dumps({"do": do, **arguments})))
        assert reply["refused"] is None
        return reply

    def until(found):
        replies = (send("time", seconds=0.1, slices=50) for _ in range(2000))
        return next(answer for reply in replies if (answer := found(reply)))

    def task_part(name):
        return until(lambda reply: reply["view"]["kind"] == "task" and reply["view"]["page"]["task"][name])

    def write(program):
        old = send("time")["view"]["page"]["workbench"]["editor"]["text"]
        send("edit", start=0, end=len(old), text=program)

    overview = send("time")["view"]["page"]
    assert (overview["go"]["label"], overview["cards"][0]["title"]) == ("Start task 1", "First steps")
    send("action", name=overview["go"]["name"])
    assert "This is your robot" in task_part("statement")["markdown"]

    write("main = go_forward &> go_forward &> go_forward")
    send("action", name="check")
    verdict = task_part("verdict")
    assert not verdict["passed"] and [button["name"] for button in verdict["buttons"]] == ["show-me", "why"]
    send("action", name="why")
    assert until(lambda reply: reply["view"]["page"]["workbench"]["marks"]["pointed"])["line"] == 1
    assert len(send("action", name="hint")["view"]["page"]["task"]["statement"]["hints"]) == 1

    write(right := "main = go_forward &> go_forward &> go_forward &> go_forward")
    send("action", name="check")
    assert task_part("verdict")["passed"]
    versions = send("action", name="versions")["view"]["page"]["task"]["versions"]["versions"]
    send("action", name=versions[1]["put_back"]["name"])
    send("action", name=task_part("back")["name"])
    place = send("action", name="task-after")["view"]["place"]
    assert (place["number"], place["solved"], place["is_solved"]) == (2, 1, False)

    send("action", name="take-along")
    until(lambda reply: reply["question"])
    send("path", path=send("reply", text="Ada Example")["question"]["name"])
    until(lambda reply: reply["notices"])
    work = unpacked("", storage.files[HOME / "Ada Example - Haski.zip"])
    assert (work.manifest.student, work.files["first-steps.rob"]) == ("Ada Example", right.encode())
    assert send("action", name="playground")["view"]["kind"] == "playground"


def test_the_course_needs_no_window():
    code = "import sys, haski.workspace.course.course; print({'pygame', 'PIL', 'click'} & sys.modules.keys())"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"

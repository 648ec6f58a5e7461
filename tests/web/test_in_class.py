"""The worker's Python in a live class, without a browser."""

import json

from haski.tasks.course import COURSE
from haski.web.inside.session import Session

SOLUTION = (COURSE / "snail/solution.rob").read_text(encoding="utf-8")
PATH = "/haski-work/snail.rob"
CHECK = {"do": "action", "name": "check"}
ATTEND = {"do": "attend"}


def write(text):
    return {"do": "write", "path": PATH, "text": text, "anchor": 0, "cursor": 0}


def told(*requests, kept=None):
    """The programs that the class hears of, and the files that are then kept."""
    session, files, checks = Session(json.dumps(kept or {}), "task=snail"), dict(kept or {}), []
    for request in requests:
        for one in (request, *[{"do": "time", "seconds": 2}] * 2):
            effects = json.loads(session.exchange(json.dumps(one))[1])
            files, checks = files | effects["changes"], checks + effects["checks"]
            while session.app.work():
                pass
    return [check["texts"]["snail.rob"] for check in checks], files


def test_each_check_is_told_to_a_class_and_only_to_a_class():
    requests = write("main = go_forward"), CHECK, CHECK
    assert told(ATTEND, *requests)[0] == ["main = go_forward"] * 2
    assert told(*requests)[0] == []


def test_a_tick_without_a_check_is_told_once():
    checks, files = told(ATTEND, write(SOLUTION), write(f"{SOLUTION}\n"))
    assert checks == [SOLUTION]
    assert told(ATTEND, kept=files)[0] == []

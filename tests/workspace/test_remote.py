"""A front end that knows nothing but JSON."""

import json
import subprocess
import sys

import pytest

from haski.workspace.documents import open_map, open_program
from haski.workspace.project import Project
from haski.workspace.remote import Remote
from haski.workspace.studio import Studio
from tests.workspace.memory import HOME, MemoryStorage


class Page:
    def __init__(self, program):
        self.storage = storage = MemoryStorage({"a.map": "S(4,1) R(0,0,1)", "a.rob": program})
        project = Project([open_program(storage, HOME / "a.rob")], open_map(storage, HOME / "a.map"))
        self._handle = Remote(storage, lambda saver: Studio(saver, project)).handle
        self.wait()

    def send(self, do, **arguments):
        self.reply = json.loads(self._handle(json.dumps({"do": do, **arguments})))
        self.view = self.reply["view"]
        return self.reply

    def click(self, name):
        assert self.send("action", name=name)["refused"] is None

    def wait(self):
        for _ in range(10):
            self.send("time", seconds=0.3, slices=5)
        assert not self.reply["busy"]

    @property
    def codes(self):
        return [note["code"] for note in self.view["notes"]]


def test_a_program_is_edited_fixed_run_stepped_and_saved():
    page = Page("main = ")
    page.send("select", anchor=7, cursor=7)
    for letter in "Whi":
        page.send("type", text=letter)
    assert page.view["editor"]["offers"]["words"] == ["While"]
    page.send("key", name="Tab")
    page.send("edit", start=12, end=12, text=" front_free go_foward")
    (note,) = page.view["notes"]
    assert (note["tone"], note["span"]["start"], note["span"]["end"]) == ("error", 24, 33)
    page.click(note["fixes"][0]["action"]["name"])
    assert page.view["editor"]["text"] == "main = While front_free go_forward"
    colours = page.send("colours", start=7, end=99)["answer"]
    assert [token["role"] for token in colours] == ["form", "sensor", "command"]

    page.wait()
    page.click("conditions")
    page.click("step")
    assert [(answer["holds"], answer["branch"]["start"]) for answer in page.view["marks"]["answers"]] == [(True, 24)]
    page.click("step")
    page.wait()
    assert page.view["scene"]["world"]["robots"][0]["field"] == 1
    page.click("play")
    page.wait()
    assert page.view["playback"]["tick"] == 3 and page.codes[-1] == "finished"
    assert {lamp["sensor"] for lamp in page.view["lamps"] if lamp["holds"]} == {"facing_right"}

    page.click("save")
    assert page.reply["notices"] == ["Saved `a.rob`."]
    assert page.storage.text("a.rob") == "main = While front_free go_forward"


def test_a_program_is_built_by_clicks():
    page = Page("")
    for name in ("palette", "put-Repeat", "number3", "put-go_forward"):
        page.click(name)
    assert page.view["editor"]["text"] == "main = Repeat 3 go_forward\n"


def test_while_a_question_waits_only_its_answers_count():
    page = Page("main = go_forward")
    page.send("type", text="-- mine\n")
    page.storage.put("a.rob", "main = turn_right")
    page.wait()
    assert [answer["name"] for answer in page.reply["question"]["answers"]] == ["theirs", "mine"]
    assert page.send("action", name="play")["refused"]
    page.click("mine")
    page.click("save-as")
    assert page.reply["question"]["purpose"] == "save"
    page.send("path", path="b")
    assert page.reply["question"] is None
    assert [page.storage.text(name)[:7] for name in ("b.rob", "a-theirs.rob")] == ["-- mine", "main = "]


def test_a_file_that_cannot_be_opened_is_explained():
    page = Page("main = go_forward")
    page.storage.put("work.rob", b"PK\x03\x04")
    page.click("open")
    assert "Word" in page.send("path", path="work.rob")["question"]["text"]
    page.click("ok")
    assert page.reply["question"] is None and page.view["editor"]["text"] == "main = go_forward"


@pytest.mark.parametrize(
    "request_",
    [
        "",
        "[]",
        "{}",
        '{"do": "fly"}',
        '{"do": "edit"}',
        '{"do": "seek", "tick": "far"}',
        '{"do": "type", "text": "x", "more": 1}',
        '{"do": "action", "name": "redo"}',
        '{"do": "path", "path": "a"}',
    ],
)
def test_a_wrong_request_is_refused_and_changes_nothing(request_):
    page = Page("main = go_forward")
    reply = json.loads(page._handle(request_))
    assert reply["refused"] is not None and reply["view"] == page.view


@pytest.mark.parametrize("place", [-7, 10**6])
def test_places_outside_the_text_and_the_world_do_no_harm(place):
    page = Page("main = go_forward")
    requests = {
        "select": {"anchor": place, "cursor": place},
        "click": {"place": place},
        "colours": {"start": place, "end": place},
        "breakpoint": {"line": place},
        "seek": {"tick": place},
        "speed": {"speed": place},
        "watch": {"field": place},
        "note": {"number": place},
    }
    for do, arguments in requests.items():
        assert page.send(do, **arguments)["refused"] is None
    assert page.view["editor"]["text"] == "main = go_forward" and not page.view["editor"]["breakpoints"]


def test_the_workspace_needs_no_screen():
    code = "import sys, haski.workspace.studio, haski.workspace.remote; print({'pygame', 'PIL'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "set()\n"

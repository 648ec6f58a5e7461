"""What the worker sends of a board. No browser is needed."""

import json

from haski.mazes.generate import new_maze
from haski.web.inside.session import Session
from haski.world.writing import map_text


class Page:
    def __init__(self, world, program="main = Repeat 400 (IfThenElse front_free go_forward turn_right)"):
        files = {"/haski-work/playground/world.map": world, "/haski-work/playground/program.rob": program}
        self.session = Session(json.dumps(files), "playground")
        self.session.settle()

    def send(self, do, **arguments):
        reply = json.loads(self.session.exchange(json.dumps({"do": do, **arguments}))[0])
        assert not reply["refused"]
        self.answer, self.board = reply["answer"], reply["view"]["board"]
        return (reply["view"]["course"] or {}).get("page", {}).get("scene")


def whole(drawing, kept):
    kept |= drawing["fresh"]
    return [kept[str(part)] if isinstance(part, int) else part for part in drawing["below"] + drawing["above"]]


def test_a_page_that_keeps_the_parts_has_the_same_board_as_one_that_asks_anew():
    page, kept = Page(map_text(new_maze(70, 70, 1, loops=2000))), {}
    whole(page.send("redraw"), kept)
    for tick in (0, 200, 400, 3, 400):
        drawing = page.send("seek", tick=tick)
        assert not any('class="wall"' in part for part in drawing["fresh"].values())
        anew = page.send("redraw")
        assert whole(drawing, kept) == whole(anew, {})
        kept = dict(anew["fresh"])
    assert not page.send("time")["fresh"]


def test_no_place_outside_the_world_is_a_fault():
    page = Page("S(50,50) R(0,0,1)")
    page.send("action", name="numbers")
    for field in (-1, 2500):
        page.send("explore", field=field)
        assert page.answer is None
    page.send("look", near=[48, 49, 900, 900], glides=True)
    assert "".join(whole(page.send("redraw"), {})).count("<text x") == 2


def test_a_field_tells_of_the_goal():
    page = Page("S(2,2)")
    page.send("go", route="task=parcel")
    page.session.settle()
    said = []
    for field in range(12):
        page.send("explore", field=field)
        said.append(page.answer)
    assert [field for field, words in enumerate(said) if "goal:" in words] == [2, 11]
    assert said[11].endswith("walls: right, down, left  ·  goal: 1 item here")

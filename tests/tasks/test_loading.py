from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haski.messages import HaskiError
from haski.tasks import course
from haski.tasks.keys import keys_of
from haski.tasks.loading import load_task, read_outline
from haski.tasks.loading.settings import ProgramKeys, WorldKeys
from haski.tasks.task import EntryKeys, TaskKeys
from haski.world.writing import map_line

CORRIDOR = '[[worlds]]\nfamily = "corridor"\n'
ONE_MAP = '[[worlds]]\nmap = "a.map"\n'


def errors(folder):
    with pytest.raises(HaskiError) as refusal:
        load_task(folder)
    return refusal.value.diagnostics


def starts(task, entry=0):
    return [map_line(case.start) for case in task.entries[entry].cases]


def test_defaults(task_folder):
    task = load_task(task_folder(CORRIDOR) / "task.toml")
    assert (task.name, task.title, task.points, task.files) == ("walk", "walk", 10, ("walk.rob",))
    assert (task.compare, task.strict, task.max_ticks) == (("items", "field", "facing", "carrying"), False, 100_000)
    (entry,) = task.entries
    assert (entry.name, entry.weight, entry.partial, entry.hidden) == ("corridor", 1, False, False)
    assert [case.goal.robots[0].field for case in entry.cases] == list(range(12))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_as_people_save_and_type_them(task_folder, encoding):
    text = 'title = "Tür"\r\nforbid\u00a0= "Repeat"\r\ncompare = "field"\r\n[worlds]\r\nmap = \'w\\a.map\'\r\n'
    task = load_task(task_folder(text.encode(encoding), {"w/a.map": "R(0,0,1)"}))
    assert (task.title, task.forbid, task.compare, starts(task)) == ("Tür", ("Repeat",), ("field",), ["R(0,0,1)"])


def test_words_may_have_capitals(task_folder):
    task = load_task(task_folder('compare = ["Field"]\n[[worlds]]\nfamily = "Corridor"\nlength = 1\nfacing = "UP"'))
    assert (task.compare, starts(task)) == (("field",), ["S(1,1) R(0,0,0)"])


def test_the_hint_is_kept_apart_from_the_statement(task_folder):
    text = "Walk.\n\n## Hint:\n\nLoop.\n### More\nReally.\n\n## Hints for life\nSmile.\n## HINT 2\nAgain."
    outline = read_outline(task_folder(CORRIDOR, {"task.md": text}))
    assert outline.statement == "Walk.\n\n## Hints for life\nSmile."
    assert outline.hints == ("Loop.\n### More\nReally.", "Again.")


# The settings, the line that is marked, and what the message or the hint says.
WRONG_SETTINGS = [
    ("pionts = 3\n" + CORRIDOR, 1, "Did you mean `points`?"),
    ('points = "ten"\n' + CORRIDOR, 1, "`points` must be a number"),
    ("points = nan\n" + CORRIDOR, 1, "`points` must be a number"),
    ("points = true\n" + CORRIDOR, 1, "`points` must be a number"),
    ('strict = "true"\n' + CORRIDOR, 1, "without quotation marks"),
    ("strict = True\n" + CORRIDOR, 1, "small letters"),
    ("title = Gold\n" + CORRIDOR, 1, "quotation marks"),
    ("title = “Gold”\n" + CORRIDOR, 1, "plain quotation marks"),
    ('item_look = "cake"\n' + CORRIDOR, 1, '`"cookie"`'),
    ("compare = []\n" + CORRIDOR, 1, '`"carrying"`'),
    ('compare = ["colour"]\n' + CORRIDOR, 1, '`"carrying"`'),
    ('forbid = ["repeat"]\n' + CORRIDOR, 1, "Did you mean `Repeat`?"),
    ('forbid = ["While"]\nrequire = ["While"]\n' + CORRIDOR, 2, "both"),
    ('files = ["../a.rob"]\n' + CORRIDOR, 1, "plain file name"),
    ('files = ["a.rob", "A.rob"]\n' + CORRIDOR, 1, "twice"),
    ('files = ["a.rob", "b.rob"]\n' + CORRIDOR, 1, "has 1 robot"),
    ("count = 3\n" + CORRIDOR, 1, "below a line `[[worlds]]`"),
    (CORRIDOR + "points = 3", 3, "above the first"),
    (CORRIDOR + CORRIDOR + "lenght = 3", 5, "Did you mean `length`?"),
    (CORRIDOR + "length = 2..9", 3, '`"2..9"`'),
    (CORRIDOR + 'length = "9..2"', 3, "from 1 to 200"),
    (CORRIDOR + "length = [2, 900]", 3, "range"),
    (CORRIDOR + 'facing = "north"', 3, '`"up"`'),
    (CORRIDOR + "count = 0", 3, "from 1 to 10,000"),
    (CORRIDOR + "weight = -1", 3, "from 0"),
    (CORRIDOR + 'map = "a.map"', 1, "either a `map` or a `family`"),
    (CORRIDOR + 'family = "room"', 3, "a new `[[worlds]]`"),
    ("[[worlds]]\nweight = 2", 1, "either a `map` or a `family`"),
    ('[[worlds]]\nfamily = "mase"\nwidth = 3', 2, "Did you mean `maze`?"),
    ('[[worlds]]\nmap = "w\\one.map"', 2, "Write `/`"),
    ('[[worlds]]\nmap = "w\\first.map"', 2, "Write `/`"),
    ('[[worlds]]\nmap = "."', 2, "is a folder"),
    ('solution = ["w/Solution.rob"]\n' + CORRIDOR, 1, "Did you mean `solution.rob`?"),
    ('starter = ["begin.rob"]\n' + CORRIDOR, 1, "can't find `begin.rob` in the task's folder"),
    ("points = 2,5\n" + CORRIDOR, 1, "`2.5`"),
    ('[[worlds]]\nmap = "*.map"', 2, "No map matches"),
    ('[[worlds]]\nfamily = "room"\nwidth = 100\nheight = 100\ncount = 9999', 5, "too much"),
    ("worlds = 3", 1, "no worlds"),
    ("", None, "no worlds"),
]


@pytest.mark.parametrize(("text", "line", "says"), WRONG_SETTINGS)
def test_a_mistake_in_the_settings_is_named_and_marked(task_folder, text, line, says):
    (only,) = errors(task_folder(text))
    assert (only.file[-9:], only.line) == ("task.toml", line)
    assert says in f"{only.message} {only.hint}"


def test_all_mistakes_in_the_settings_are_reported_at_once(task_folder):
    assert [note.line for note in errors(task_folder("a = 1\npoints = -1\n" + CORRIDOR + "b = 2"))] == [1, 2, 5]


@pytest.mark.parametrize(
    ("files", "culprit", "says"),
    [
        ({}, "task.toml", "can't find `a.map`"),
        ({"a.map": "R(0,0,9)"}, "a.map", "no facing 9"),
        ({"a.map": "I(0,1)"}, "a.map", "no robot"),
        ({"a.map": "R(0,0,1)", "solution.rob": None}, "solution.rob", "can't find"),
        ({"a.map": "R(0,0,1)", "solution.rob": "main = fly"}, "solution.rob", ""),
        ({"a.map": "R(0,0,1)", "solution.rob": "main = turn_right &> main"}, "solution.rob", "does not finish"),
        ({"a.map": "R(0..1,0,1)", "a.goal.map": "R(0,0,1)"}, "a.goal.map", "many worlds"),
        ({"a.map": "R(0,0,1)", "a.goal.map": "R(0..1,0,1)"}, "a.goal.map", "one world"),
        ({"a.map": "S(3,1) R(0,0,1)", "a.goal.map": "R(2,0,1)"}, "a.goal.map", "`S(3,1)`"),
        ({"a.map": "R(0,0,1)", "a.goal.map": "I(2,1)"}, "a.goal.map", "0 robots"),
    ],
)
def test_a_mistake_in_another_file_names_it(task_folder, files, culprit, says):
    first = errors(task_folder(ONE_MAP, files))[0]
    assert first.file.endswith(culprit) and says in first.message


def test_a_goal_file_needs_no_solution_no_walls_and_for_items_no_robots(task_folder):
    files = {"a.map": "R(0,1,1) (1,2)", "a.goal.map": "I(0,1)", "solution.rob": None}
    ((start, ((goal, _),), _),) = load_task(task_folder('compare = ["items"]\n' + ONE_MAP, files)).entries[0].cases
    assert (goal.items, goal.walls, goal.robots) == ({0: 1}, start.walls, start.robots)


def test_a_pattern_goes_from_small_to_large_and_spares_goals_and_hidden_maps(task_folder):
    files = {f"w/{name}.map": f"S({width},1) R(0,0,1)" for name, width in {"a": 5, "b": 3, "secret": 4}.items()}
    files |= {"w/a.goal.map": files["w/a.map"], "w/._a.map": b"\0\5"}
    task = load_task(task_folder('[[worlds]]\nmap = "w/*"\n[[worlds]]\nmap = "w/secret.map"\nhidden = true', files))
    assert starts(task) == ["S(3,1) R(0,0,1)", "S(5,1) R(0,0,1)"]
    assert [entry.name for entry in task.entries] == ["worlds", "hidden worlds"]


@pytest.mark.parametrize(
    ("shown", "hidden", "widths"),
    [
        ("w/*.map", "w/secret*.map", [2]),
        ("w/*.map", "w\\secret1.map", [2, 4]),
        ("**/*.map", "./w/secret?.map", [2]),
        ("w/a*.map", "w/*.map", [2]),
        ("w/*.map", "w/*.map", [2, 3, 4]),
    ],
)
def test_a_shown_pattern_spares_hidden_maps_unless_it_picks_from_them(task_folder, shown, hidden, widths):
    files = {f"w/{name}.map": f"S({width},1) R(0,0,1)" for width, name in enumerate(["a", "secret1", "secret2"], 2)}
    task = load_task(task_folder(f"[[worlds]]\nmap = '{shown}'\n[[worlds]]\nmap = '{hidden}'\nhidden = true", files))
    assert [case.start.width for case in task.entries[0].cases] == widths


@pytest.mark.parametrize("name", ["b.map.txt", "a.goal.map.txt", "ab.goal.map"])
def test_a_misnamed_map_is_not_left_out_in_silence(task_folder, name):
    files = dict.fromkeys(["a.map", "c.map", "c.goal.map", "._a.map", name], "R(0,0,1)")
    (note,) = load_task(task_folder('[[worlds]]\nmap = "*.map"', files)).warnings
    assert note.file.endswith(name) and "uses this file" in note.message


def test_the_usual_files_as_notepad_names_them(task_folder):
    files = {"solution.rob": None, "Solution.rob.txt": "main = turn_right", "task.md": None, "task.md.txt": "Turn."}
    task = load_task(task_folder(CORRIDOR, files | {"starter.rob.txt": "-- Go"}))
    assert (task.solution[0].text, task.statement, task.starters) == ("main = turn_right", "Turn.", ("-- Go",))


@pytest.mark.parametrize(
    ("file", "within", "given", "says"),
    [
        ("gold/task.toml.txt", ".", "gold", "must be called `task.toml`"),
        ("gold/gold/task.toml", ".", "gold", "one folder further in"),
        ("gold/task.toml", "gold", "gold", "as `.`"),
        ("tasks/mine/task.toml", ".", "tasks", "mine`"),
    ],
)
def test_a_task_that_is_nearly_there_is_pointed_out(task_folder, tmp_path, monkeypatch, file, within, given, says):
    task_folder(None, {file: CORRIDOR}, name=".")
    monkeypatch.chdir(tmp_path / within)
    assert says in str(errors(given)[0])


def test_all_worlds_of_a_map_are_used_if_they_are_few_enough(task_folder):
    task = load_task(task_folder(ONE_MAP + "count = 4", {"a.map": "R(0,0,1) I(5,0..1)? (1,2)?"}))
    assert starts(task) == ["R(0,0,1)", "R(0,0,1) (1,2)", "R(0,0,1) I(5,1)", "R(0,0,1) I(5,1) (1,2)"]
    assert task.entries[0].exhaustive


@pytest.mark.parametrize("most", [6, 1_000_000_000])
def test_a_sample_has_the_smallest_and_the_largest(task_folder, most):
    task = load_task(task_folder(ONE_MAP + "count = 5", {"a.map": f"R(0,0,1) I(5,1..{most})"}))
    counts = [case.start.items[5] for case in task.entries[0].cases]
    assert counts == sorted(set(counts)) and (len(counts), counts[0], counts[-1]) == (5, 1, most)
    assert not task.entries[0].exhaustive


def test_hidden_worlds_are_not_the_shown_ones(task_folder):
    mazes = '[[worlds]]\nfamily = "maze"\nwidth = 6\nheight = 6\ncount = 10\n'
    task = load_task(task_folder(mazes + mazes + "hidden = true"))
    assert len(set(starts(task, 0)) & set(starts(task, 1))) == 2  # the smallest and the largest


def test_a_course_task_is_found_beside_a_work_folder_of_its_name(task_folder, tmp_path, monkeypatch):
    task_folder(CORRIDOR, name="course/gold")
    (tmp_path / "course/course.toml").write_text('tasks = ["gold"]')
    (tmp_path / "gold").mkdir()
    monkeypatch.setattr(course, "COURSE", tmp_path / "course")
    monkeypatch.chdir(tmp_path)
    assert load_task("gold").folder == tmp_path / "course/gold"
    assert "`gold`" in errors("golt")[0].hint
    assert "no `task.toml`" in errors("course")[0].message
    assert "no task" in errors("x" * 500)[0].message


KEYS = [key for kind in (TaskKeys, ProgramKeys, EntryKeys, WorldKeys) for key in keys_of(kind)]
KEYS += ["worlds", "length", "facing"]


def test_the_manual_lists_every_key():
    page = (Path(__file__).parents[2] / "docs" / "tasks.md").read_text(encoding="utf-8")
    assert [key for key in KEYS[:-3] if f"\n| `{key}` |" not in page] == []


VALUES = ["0", "2", "1.5", "inf", "true", '""', '"room"', '"*"', '"."', '"1..2"', "[]", "[1]", '[""]', "{}", "[{}]"]
LINES = st.lists(st.builds("{} = {}\n".format, st.sampled_from(KEYS), st.sampled_from(VALUES)), max_size=2).map("".join)


@settings(max_examples=200)
@given(LINES, st.sampled_from([CORRIDOR, "[[worlds]]\n", ""]), LINES)
def test_any_settings_give_a_task_or_a_message(task_folder, top, heading, rest):
    with suppress(HaskiError):
        assert load_task(task_folder(top + heading + rest)).entries[0].cases

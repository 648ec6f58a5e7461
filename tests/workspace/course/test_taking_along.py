import csv
import random

import pytest

from haski.messages import HaskiError
from haski.tasks.work_zip import Manifest, Work, packed, unpacked
from tests.workspace.course.student import RIGHT, STARTER, WORD_FILE, WORK, WRONG, Student, programs_in, put
from tests.workspace.memory import HOME

OTHER = "main = go_forward"


def test_the_zip_has_the_students_name_and_all_their_work_and_nothing_else(task):
    work = {"gold.rob": OTHER, "old-task/main.rob": WRONG, "playground/world.map": "R(0,0,1)"}
    others = {"diary.txt": "dear", ".config/a.rob": "", "a-task/task.toml": "", "a-task/solution.rob": RIGHT}
    me = Student(task(), work | others)
    me.write(RIGHT)
    me.do("take-along")
    me.reply("  Zoë Ex/ample\n")
    assert me.question.name == "Zoë Example - Haski.zip"
    me.reply(HOME / "mine")
    data = me.storage.files[HOME / "mine.zip"]
    assert (unpacked("", data).manifest.student, programs_in(data)) == ("Zoë Ex/ample", work | {"walk.rob": RIGHT})
    me.do("take-along")
    assert me.question.answer == "Zoë Ex/ample"


def test_an_existing_zip_is_replaced_only_on_request(task):
    me = Student(task(), {"walk.rob": RIGHT})
    me.storage.put("mine.zip", "precious")
    me.do("take-along")
    me.reply("Ada")
    me.reply(HOME / "mine.zip")
    me.answer("cancel")
    assert me.storage.text("mine.zip") == "precious"


def test_nobody_hands_in_an_experiment_unwarned(task):
    me = Student(task())
    me.check(RIGHT)
    me.workbench.document.buffer.set_text(WRONG)
    me.do("take-along")
    assert "Walk" in str(me.question.text)
    me.answer("back-to-what-worked")
    me.reply("Ada")
    me.reply(HOME / "a.zip")
    assert programs_in(me.storage.files[HOME / "a.zip"]) == {"walk.rob": RIGHT}
    assert me.versions()[0] == ("unchecked", WRONG)


def test_work_that_the_folder_refuses_can_still_be_taken_along(task):
    me = Student(task(), {"other.rob": ""})
    me.storage.locked.add(WORK)
    me.write(RIGHT)
    assert programs_in(me.take_along())["walk.rob"] == RIGHT
    me.write(WRONG)
    me.do("take-along")
    assert me.question.answers[0].name == "back-to-what-worked"


def test_a_file_that_cannot_go_along_is_named(task):
    me = Student(task(), {"aux.rob": "", "walk.rob": RIGHT})
    assert programs_in(me.take_along()) == {"walk.rob": RIGHT} and "`aux.rob`" in str(me.question.text)


def test_work_goes_home_and_back_without_a_copy_or_a_question(task):
    school, home = Student(task()), Student(task())
    school.check(WRONG)
    home.bring_in(first := school.take_along())
    assert home.text == WRONG and home.versions() == [("failed", WRONG)]
    home.check(RIGHT)
    school.bring_in(home.take_along())
    assert (school.text, school.files(), school.standings()) == (RIGHT, {"walk.rob": RIGHT}, ["solved"])
    assert "further on here" in school.bring_in(first)
    assert school.files() == {"walk.rob": RIGHT} and {text for _, text in school.versions()} == {RIGHT, WRONG}


def test_where_both_sides_have_changed_both_are_kept(task):
    school, home = Student(task()), Student(task())
    school.write(OTHER)
    home.bring_in(school.take_along())
    home.write(RIGHT)
    school.write(WRONG)
    data = home.take_along()
    assert "`walk-brought.rob`" in school.bring_in(data)
    school.bring_in(data)
    assert school.files() == {"walk.rob": WRONG, "walk-brought.rob": RIGHT}
    assert school.standings() == ["solved"] and school.versions() == [("brought", RIGHT)]


def test_a_starter_gives_way_and_an_unreadable_file_does_not(task):
    tasks, *_ = {task(name).parent for name in "abc"}
    data = Student(tasks, {"a.rob": RIGHT, "b.rob": STARTER, "c.rob": RIGHT}).take_along()
    me = Student(tasks, {"a.rob": STARTER, "b.rob": WRONG, "c.rob": WORD_FILE})
    me.bring_in(data)
    assert me.files() == {"a.rob": RIGHT, "b.rob": WRONG, "c.rob": WORD_FILE.decode(), "c-brought.rob": RIGHT}


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_written_and_carried_no_merge_loses_a_text(task, seed):
    chance, places, zips = random.Random(seed), [Student(task()) for _ in range(3)], []
    for number in range(25):
        me, step = chance.choice(places), chance.choice(["write", "back", "take", "bring", "bring"])
        if step == "write" or (step == "back" and not me.versions()):
            me.write(f"{chance.choice([RIGHT, WRONG])} -- {number}")
        elif step == "back":
            me.write(chance.choice(me.versions())[1])
        elif step == "take" or not zips:
            zips.append(me.take_along())
        else:
            data = chance.choice(zips)
            before = {*me.files().values(), *programs_in(data).values(), *(text for _, text in me.versions())}
            me.bring_in(data)
            assert before <= {*me.files().values(), *(text for _, text in me.versions())}
            assert me.text == me.files().get("walk.rob", STARTER)


def test_only_programs_and_maps_are_brought_in(task):
    elsewhere = '{"format": 1, "names": ["/a", "/b"]}'
    files = {"walk.rob": RIGHT, "run.bat": "", ".profile": "", ".haski/playground.json": elsewhere}
    me = Student(task())
    told = me.bring_in(packed(Work(Manifest(1), {name: text.encode() for name, text in files.items()})))
    assert {path.name for path in me.storage.files} == {"in.zip", "walk.rob", "work.json", "walk.rob.json"}
    assert "`run.bat`" in told


def test_a_bad_zip_changes_nothing(task):
    me = Student(task(), {"walk.rob": WRONG})
    me.storage.put("in.zip", Student(task(), {"walk.rob": RIGHT}).take_along()[:-9])
    before = dict(me.storage.files)
    with pytest.raises(HaskiError):
        me.course.open(HOME / "in.zip")
    assert me.storage.files == before and not me.question


def test_a_merge_that_cannot_be_finished_is_taken_back(task):
    data = Student(task(), {"walk.rob": RIGHT, "a.rob": OTHER, "z/b.rob": OTHER}).take_along()
    me = Student(task(), {"walk.rob": STARTER, "z/c.rob": OTHER})
    me.storage.locked.add(WORK / "z")
    me.storage.put("in.zip", data)
    before = dict(me.storage.files)
    assert "refuses" in me.bring_in(data)
    assert me.storage.files == before and me.text == STARTER


def test_a_link_in_the_work_folder_leads_no_file_out_of_it(task, monkeypatch):
    data = Student(task(), {"link/a.rob": RIGHT}).take_along()
    me = Student(task())
    monkeypatch.setattr(me.storage, "resolved", lambda path: HOME / "elsewhere" if "link" in path.parts else path)
    assert "leads out" in me.bring_in(data) and me.files() == {}


@pytest.mark.parametrize(("answer", "brought"), [("bring", {"a.rob": RIGHT}), ("leave", {})])
def test_changing_the_folder_offers_to_bring_the_work(task, answer, brought):
    task("b")
    me = Student(task("a").parent, {"a.rob": RIGHT})
    me.storage.put("stick/b.rob", WRONG)
    me.do("change-folder")
    me.reply(HOME / "stick")
    me.answer(answer)
    assert (me.files(HOME / "stick"), me.files()) == (brought | {"b.rob": WRONG}, {"a.rob": RIGHT})
    assert me.standings() == ["solved" if brought else "new", "begun"]
    assert me.next_day().course.folder.path == HOME / "stick"


def test_work_that_could_not_be_saved_is_brought_to_the_new_folder(task):
    me = Student(task(), {"x": ""})
    me.storage.locked.add(WORK)
    me.write(RIGHT)
    me.view.trouble.remedies[1].run()
    me.reply(HOME / "stick")
    me.answer("bring")
    assert (me.files(HOME / "stick"), me.text, me.view.trouble) == ({"walk.rob": RIGHT}, RIGHT, None)


def test_grading_reads_the_zip_as_that_students_work(task, cli, tmp_path):
    me = Student(task(), {"gold.rob": OTHER, "playground/program.rob": WRONG})
    me.check(WRONG)
    me.check(RIGHT)
    put(tmp_path / "class", {"download (3).zip": me.take_along("Zoë Example")})
    assert cli("grade", "class", "--task", task(), "-o", "marks").returncode == 0
    (row,) = csv.DictReader((tmp_path / "marks" / "grades.csv").read_text("utf-8-sig").splitlines())
    assert (row["student"], row["total"]) == ("Zoë Example", "10")

from haski.workspace.course.playground import Playground
from haski.workspace.documents import NEW_MAP
from tests.workspace.course.student import RIGHT, WORK, WRONG, Student
from tests.workspace.memory import HOME

GARDEN = "S(3,3) R(4,0,1)\n"


def playing(me):
    me.do("playground")
    return me


def texts(me):
    return {document.name: document.buffer.text for document in me.page.documents()}


def drawn(task):
    me = playing(Student(task()))
    me.page.project.map.buffer.set_text(GARDEN)
    me.write(RIGHT)
    return me


def test_it_comes_back_as_it_was_left(task):
    me = playing(drawn(task).next_day())
    assert texts(me) == {"program.rob": RIGHT, "world.map": GARDEN} and not me.question
    assert me.files() == {"playground/program.rob": RIGHT, "playground/world.map": GARDEN}


def test_what_is_new_never_replaces_what_was_there(task):
    me = drawn(task)
    me.do("new-world", "add-program")
    me.write(WRONG)
    me = playing(me.next_day())
    assert texts(me) == {"program.rob": RIGHT, "program-2.rob": WRONG, "world-2.map": NEW_MAP}
    assert me.files()["playground/world.map"] == GARDEN


def test_a_file_from_elsewhere_is_remembered_but_not_saved_unasked(task):
    me = drawn(task)
    me.storage.put("mine.rob", WRONG)
    me.course.open(HOME / "mine.rob")
    me.write(RIGHT + " ")
    me = playing(me.next_day())
    assert texts(me)["mine.rob"] == WRONG
    me.storage.remove(HOME / "mine.rob")
    assert texts(playing(me.next_day())) == {"program.rob": RIGHT, "world.map": GARDEN}


def test_one_on_given_files_is_not_remembered(task):
    me = drawn(task)
    other = Playground(me.page.saver, WORK, [WORK / "playground/a.map", WORK / "playground/a.rob"])
    other.document.buffer.set_text(WRONG)
    other.save_changes()
    assert me.files()["playground/a.rob"] == WRONG and "a.rob" not in texts(playing(me.next_day()))


def test_it_goes_along_in_the_zip(task):
    me, home = drawn(task), playing(Student(task()))
    me.do("add-program")
    me.write(WRONG)
    me.do("all-tasks")
    home.do("all-tasks")
    home.bring_in(me.take_along())
    assert texts(playing(home)) == texts(playing(me))


def test_it_says_when_it_cannot_save(task):
    me = playing(Student(task()))
    me.storage.locked.add(WORK.parent)
    me.write(RIGHT)
    assert me.page.notes[0].code == "not-saved" and me.page.document.modified

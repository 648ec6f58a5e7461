"""Autosave and recovery. The questions that saving asks are tested at the window, on a real disk."""

import pytest

from haski.files import PROGRAM
from haski.workspace.autosave import PAUSE, Autosave
from haski.workspace.jobs import Job
from tests.workspace.memory import HOME, MemoryStorage
from tests.workspace.person import Person


def typed_into(storage, name="task/a.rob"):
    autosave = Autosave(storage)
    document = autosave.open(HOME / name, PROGRAM, "starter")
    document.buffer.set_text("mine")
    return autosave, document


def pause(autosave):
    autosave.pass_time(0)
    autosave.pass_time(PAUSE)


def test_a_text_is_saved_once_it_is_changed_and_the_typing_pauses():
    autosave = Autosave(storage := MemoryStorage())
    document = autosave.open(HOME / "task/a.rob", PROGRAM, "starter")
    pause(autosave)
    for letter in "abc":
        document.buffer.type(letter)
        autosave.pass_time(PAUSE)
    assert not storage.files and autosave.open(document.path, PROGRAM) is document
    pause(autosave)
    assert storage.text("task/a.rob") == "starterabc"


def test_a_folder_that_refuses_is_a_trouble_until_a_save_works():
    storage = MemoryStorage()
    storage.locked.add(HOME)
    autosave, document = typed_into(storage)
    pause(autosave)
    assert not autosave.troubles[document].in_the_way and document.modified
    storage.locked.clear()
    autosave.save(document)
    assert not autosave.troubles and storage.text("task/a.rob") == "mine"


@pytest.mark.parametrize("old", [b"PK\x03\x04", "-- für".encode("cp1252")])
def test_a_file_that_cannot_be_read_whole_is_only_ever_set_aside(old):
    autosave, document = typed_into(storage := MemoryStorage({"a.rob": old, "a-old.rob": "older"}), "a.rob")
    pause(autosave)
    assert autosave.troubles[document].in_the_way and storage.files[HOME / "a.rob"] == old
    assert storage.files[autosave.set_aside(document)] == old
    assert (storage.text("a.rob"), storage.text("a-old.rob"), autosave.troubles) == ("mine", "older", {})


def test_a_change_from_outside_is_not_saved_over():
    autosave, _ = typed_into(storage := MemoryStorage({"a.rob": "first"}), "a.rob")
    storage.put("a.rob", "theirs")
    pause(autosave)
    assert storage.text("a.rob") == "theirs"


@pytest.mark.parametrize(("locked", "copy"), [(set(), "a-recovered.rob"), ({HOME}, "/spare/a-recovered.rob")])
def test_unsaved_work_is_rescued_into_the_first_folder_that_takes_it(locked, copy):
    person = Person("main = go_forward")
    person.type("-- mine\n")
    person.storage.locked = locked
    said = person.bench.saver.rescue(person.bench.documents())
    assert person.storage.text(copy) == person.buffer.text and copy in str(said)


def test_a_new_program_takes_the_old_ones_place_once_that_is_saved():
    person = Person("main = go_forward")
    person.type("-- mine\n")
    person.do("new-program")
    assert person.bench.document.name == "a.rob"
    person.dialogs.answer("save")
    assert person.bench.document.name == "program.rob" and person.storage.text("a.rob").startswith("-- mine")


def test_a_job_gives_its_answer_after_its_last_slice_and_a_fault_ends_it():
    def work(divisor):
        yield
        return 1 / divisor

    job, faulty = Job(work(2)), Job(work(0))
    assert [(job.advance(), job.answer) for _ in range(3)] == [(True, None), (True, 0.5), (False, 0.5)]
    faulty.advance()
    with pytest.raises(ZeroDivisionError):
        faulty.advance()
    assert faulty.done and not faulty.advance()

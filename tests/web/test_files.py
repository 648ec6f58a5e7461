"""Files and links, in and out."""

import pytest

from haski.workspace.sharing import Shared, code_of

EVIL = "<img src=x onerror=document.title='taken'>"


def test_a_link_carries_the_work_and_replaces_none(student):
    student.go("task=snail").write(shared := f"main = turn_right -- {EVIL} 🤖")
    link, width = (
        student.page.evaluate("haski.shareLink()"),
        student.state("reply.view.course.page.workbench.scene.columns"),
    )
    student.start_afresh().go("playground").write("main = take_item")

    student.page.goto(link)
    student.until("view.route.startsWith('files=')")
    assert student.text == shared and student.page.title() != "taken"
    assert student.state("reply.view.course.page.scene.columns") == width > 0
    student.editor.press("ControlOrMeta+End")
    student.editor.press("!")
    changed = student.state("reply.view.route")
    assert student.go("playground").text == "main = take_item"
    assert student.go(link.partition("#")[2]).text == shared
    assert student.go(changed).text == f"{shared}!"


def test_a_damaged_link_gets_a_clear_message(student, server):
    student.page.goto(f"{server.url}#share={code_of(Shared('S(3,3) R(0,0,1)', ['main = go_forward']))[:-9]}")
    student.is_asked("This link is damaged.")
    student.answer("OK")
    student.until("view.route === '' && !question")


def test_files_are_dropped_opened_and_downloaded(student):
    student.go("playground").write("main = take_item")
    student.drop("yard.map", b"S(7,3)\r\nR(0,0,1)\r\n")
    student.until("page.scene.columns === 7")
    student.act("open")
    chosen = {"name": "program.rob", "mimeType": "text/plain", "buffer": "main = turn_right -- ü".encode()}
    student.page.get_by_role("dialog").locator("input[type=file]").set_input_files(chosen)
    student.until("state.writing.text.endsWith('ü')")
    assert student.downloaded(lambda: student.act("download")) == ("program-2.rob", chosen["buffer"])

    student.act("open")
    student.send("path", path=next(path for path in student.state("reply.view.own_files") if "program.rob" in path))
    assert student.text == "main = take_item"


def test_a_tasks_own_program_is_dropped_into_it(student):
    student.go("task=snail").write("main = take_item")
    student.drop("snail.rob", b"main = turn_right")
    student.until("state.writing.text === 'main = turn_right'")
    student.act("undo")
    assert student.text == "main = take_item"


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("work.zip", b"PK\x03\x04 cut short", "This zip is damaged."),
        ("essay.rob", b"%PDF-1.7", "must be plain text"),
        ("photo.png", b"\x89PNG", "I can open a map"),
    ],
)
def test_a_wrong_file_gets_a_clear_message(student, name, data, words):
    student.drop(name, data)
    student.is_asked(words)
    assert student.state("reply.view.own_files") == []

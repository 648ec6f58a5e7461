"""No work is lost."""

import io
import json
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from haski.tasks.course import COURSE
from tests.web.tasks import write_tasks

PROGRAM = "main = go_forward -- mine, ü"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
UNREADABLE = "Storage.prototype.getItem = () => { throw new Error() }"


def without_python(page):
    """Typing and saving must not need it, and this spares the tests its start."""
    page.route("**/wasm-*", lambda request: None)


def take_along(student, name="Ada Example"):
    student.act("take-along")
    student.until("question && 'answer' in question")
    return student.downloaded(lambda: student.send("reply", text=name))


def test_a_reload_straight_after_a_key_loses_nothing(visit):
    student = visit("#task=snail").ready()
    student.write(PROGRAM)
    student.editor.press("!")
    without_python(student.page)
    student.page.reload()
    expect(student.editor).to_have_text(f"{PROGRAM}!")


def test_two_tabs_follow_each_other_and_keep_both_sides_of_a_clash(student, visit):
    student.go("task=snail").write(PROGRAM)
    other = visit("#task=snail", beside=student, before=without_python)
    expect(other.editor).to_have_text(PROGRAM)
    other.write("main = turn_right")
    expect(student.editor).to_have_text("main = turn_right")

    student.write("main = take_item")  # which the other tab, without Python, does not show
    assert student.text == "main = take_item"
    other.page.wait_for_function("() => Object.values(localStorage).includes('main = take_item')")
    other.editor.press("1")
    expect(student.editor).to_have_text("main = turn_right1")
    other.page.close()
    with ZipFile(io.BytesIO(take_along(student)[1])) as archive:
        assert archive.read("snail-other-tab.rob") == b"main = take_item"


def test_typing_that_python_has_yet_to_hear_of_does_not_undo_a_later_change(student):
    student.go("task=snail").page.evaluate(
        """() => {
          haski.write({ text: "earlier", anchor: 0, cursor: 0 });
          const key = Object.keys(localStorage).find((key) => localStorage[key] === "earlier");
          localStorage.setItem(key, "later");
          dispatchEvent(new StorageEvent("storage", { key }));
        }"""
    )
    assert student.text == "later"


@pytest.mark.parametrize("refusal", [FULL, UNREADABLE])
def test_refused_storage_is_told_and_replaces_nothing(visit, refusal):
    first = visit("#task=snail", before=without_python)
    first.write(PROGRAM)
    refused = visit("#task=snail", beside=first, before=lambda page: page.add_init_script(refusal))
    expect(refused.page.get_by_role("alert")).to_contain_text("does not keep your work")
    refused.write("main = drop_item")
    with ZipFile(io.BytesIO(take_along(refused.ready())[1])) as archive:
        assert archive.read("snail.rob") == b"main = drop_item"
    first.page.reload()
    expect(first.editor).to_have_text(PROGRAM)


def test_a_site_that_cannot_load_says_so_and_still_saves(visit):
    student = visit("#task=snail", before=lambda page: page.route("**/wasm-*", lambda request: request.abort()))
    expect(student.page.get_by_role("alert")).to_be_visible()
    student.write(PROGRAM)
    student.page.reload()
    expect(student.editor).to_have_text(PROGRAM)
    student.until("state.python === 'failed'").complaints.clear()


def test_storage_that_is_wiped_or_full_for_a_while_is_written_again(student):
    student.go("task=snail").write(PROGRAM)
    student.page.evaluate("localStorage.clear(); dispatchEvent(new StorageEvent('storage', { key: null }))")
    student.page.wait_for_function("() => Object.values(localStorage).some((text) => text.includes('mine'))")

    student.page.evaluate(f"() => {{ window.setItem = Storage.prototype.setItem; {FULL} }}")
    student.editor.press("!")
    assert not student.state("keeping")
    student.page.evaluate("() => { Storage.prototype.setItem = window.setItem }")
    student.until("state.keeping")
    assert student.page.evaluate("Object.values(localStorage).some((text) => text.endsWith('!'))")


def test_sites_on_one_host_keep_apart_and_a_new_version_keeps_the_work(visit, server, site):
    files = site.files(offline=False)
    moodle = "pluginfile.php/7/mod_resource/content/{}/"
    student = visit(server.put(moodle.format(1), files) + "#task=snail", before=without_python)
    starter = student.editor.inner_text()
    student.write(PROGRAM)
    student.page.goto(server.put("other/class/", files) + "#task=snail")
    expect(student.editor).to_have_text(starter, use_inner_text=True)
    student.page.goto(server.put(moodle.format(2), files) + "index.html#task=snail")
    expect(student.editor).to_have_text(PROGRAM)


def test_a_teachers_change_shows_at_once_and_the_site_works_offline(visit, server, build, tmp_path):
    address = server.put("week/", build(write_tasks(tmp_path, steps=1)).files())
    student = visit(f"{address}#task=walk").ready()
    student.write("main = go_forward")
    student.act("check")
    student.until("page.task.verdict?.passed")
    student.page.wait_for_function("() => navigator.serviceWorker.controller")
    [earlier] = student.page.evaluate("caches.keys()")

    server.put("week/", build(write_tasks(tmp_path, steps=2)).files())
    student.page.reload()
    expect(student.page.get_by_text("Walk 2 steps.")).to_be_visible()
    student.ready().act("check")
    student.until("page.task.verdict && !page.task.verdict.passed && !view.course.place.is_solved")
    while earlier in student.page.evaluate("caches.keys()"):
        student.page.wait_for_timeout(100)

    server.put("week/", {})
    student.page.context.set_offline(True)
    student.page.reload()
    assert student.ready().text == "main = go_forward"
    expect(student.page.get_by_text("Walk 2 steps.")).to_be_visible()
    student.complaints.clear()  # of the network


def test_the_zip_is_the_windows_and_brings_the_work_back(student, cli, tmp_path):
    solution = (COURSE / "snail/solution.rob").read_text()
    student.go("task=snail").write(solution)
    student.until("view.keeping.only_here")
    name, data = take_along(student)
    student.until("!view.keeping.only_here && view.keeping.text.includes('less than a day ago')")
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / name).write_bytes(data)
    cli("grade", "class", "--task", "snail", "-o", "marks")
    [marked] = json.loads((tmp_path / "marks/results.json").read_bytes())["students"]
    assert marked["tasks"]["snail"]["passed"] and "Ada Example" in marked.values()

    student.start_afresh().drop(name, data)
    student.answer("Bring it in")
    student.answer("OK")
    student.until("page.solved === 1")
    assert student.go("task=snail").text == solution


def test_one_student_leaves_and_the_next_starts_fresh(student, visit):
    starter = student.go("task=snail").text
    student.write(PROGRAM)
    other = visit("#task=snail", beside=student, before=without_python)
    student.act("leave")
    student.is_asked("You have not taken it along yet.")
    student.answer("Remove my work")
    student.until("view.route === '' && state.python === 'ready'")
    other.editor.press("!")  # in a tab that has not heard of it
    other.page.close()
    assert student.go("task=snail").text == starter
    assert "mine" not in student.page.evaluate("JSON.stringify(localStorage)")


def test_a_tab_that_is_still_starting_brings_back_nothing_of_one_who_left(student, visit):
    held = []
    student.go("task=snail").write(PROGRAM)
    late = visit(
        "#task=snail", beside=student, before=lambda page: page.route("**/wasm-*", lambda one: held.append(one))
    )
    expect(late.editor).to_have_text(PROGRAM)
    student.act("leave")
    student.answer("Remove my work")
    late.page.wait_for_function("() => !JSON.stringify(localStorage).includes('mine')")
    held[0].continue_()
    assert "mine" not in late.ready().text + late.page.evaluate("JSON.stringify(localStorage)")

"""The student's side of a live class. Most of it needs no Python in the browser, which keeps these tests quick."""

import pytest
from playwright.sync_api import expect

from haski.classroom import records
from tests.classroom.conftest import start_lesson  # noqa: F401
from tests.web import axe
from tests.web.classroom import HOST, arrive, school_browser  # noqa: F401

# ruff: noqa: F811

SYNC = "**/api/sync"


@pytest.fixture
def lesson(start_lesson, site):
    lesson = start_lesson(site=site, url=f"http://{HOST}/")
    lesson.link = f"{lesson.url}#join={lesson.room.settings.code}"
    return lesson


def id_of(lesson, name):
    return lesson.run(lambda room: next(one.id for one in records.students(room.db) if one.name == name))


def work_of(lesson, name):
    id = id_of(lesson, name)
    return {file.path: file.content.decode() for file in lesson.run(lambda room: records.files(room.db, id))}


def cut_off(student):
    student.page.route(SYNC, lambda route: route.abort())


def at_work(student, name, text, **how):
    student.join(name, **how).turn_to("gold").write(text)
    return student.is_sent()


def test_joining_by_keys_on_a_phone_with_the_usual_mistakes(lesson, arrive):
    lesson.join("Ada")
    student = arrive(lesson.url, viewport={"width": 390, "height": 664})
    keys = student.page.keyboard
    expect(student.page.get_by_label("Class code")).to_be_focused()
    student.fills_in("nope", "Ada")
    student.sees("This is not the class's code")
    assert not axe.findings(student.page)
    student.page.get_by_label("Class code").fill(" ".join(lesson.room.settings.code.lower()))
    keys.press("Enter")
    student.sees("has this name already")
    student.fills_in("", "Ada <b>")
    student.sees("Hello, Ada <b>!")
    assert not axe.findings(student.page)
    keys.press("Enter")
    student.is_sent()
    assert not axe.findings(student.page)


def test_work_and_a_hand_arrive_after_a_silence_a_reload_and_lost_answers(lesson, arrive):
    ada = at_work(arrive(lesson.link), "Ada", "one")
    ada.page.route(SYNC, lambda route: (route.fetch(url=f"{lesson.url}api/sync", headers=direct(route)), route.abort()))
    ada.write("two")
    while work_of(lesson, "Ada") != {"gold.rob": "two"}:
        ada.page.wait_for_timeout(100)
    ada.page.unroute_all(behavior="wait")
    cut_off(ada)
    ada.write("one")  # which is what the page last knew the class to have
    ada.button("I need help").click()
    ada.sees("Saved here, not sent yet").sees("may not see your hand")
    ada.page.reload()
    ada.has("one").sees("Lower my hand")
    ada.page.unroute_all()
    ada.is_sent()
    assert work_of(lesson, "Ada") == {"gold.rob": "one"}
    assert lesson.run(lambda room: records.students(room.db)[0].hand)


def direct(route):
    return {name: route.request.headers[name] for name in ("authorization", "content-type")}


def test_two_tabs_are_one_device_and_leave_together(lesson, arrive):
    ada = at_work(arrive(lesson.link), "Ada", "one")
    tab = arrive(lesson.url, beside=ada)
    tab.button("Carry on as Ada").click()
    tab.turn_to("gold").has("one").write("two")
    ada.has("two").write("secret")
    ada.choose("My work", "Leave this computer…")
    ada.is_asked("Your class has all your work")
    ada.answer("Leave")
    for one in (ada, tab):
        one.sees("Join your class")
        assert not any(word in one.stored() for word in ("secret", "Ada", ada.personal))
    assert work_of(lesson, "Ada") == {"gold.rob": "secret"}


@pytest.mark.parametrize("how", ["leaves", "closes the tab"])
def test_the_next_student_sees_nothing_and_what_was_unsent_arrives(lesson, arrive, how):
    ada = at_work(arrive(lesson.link), "Ada", "one")
    ada.page.evaluate("() => { window.fetch = () => Promise.reject() }")
    ada.write("unsent")
    if how == "leaves":
        ada.choose("My work", "Leave this computer…")
        ada.is_asked("stays hidden in this browser")
        with ada.page.expect_navigation():
            ada.answer("Leave")
    ada.page.close()
    ben = arrive(lesson.link, beside=ada)
    ben.page.wait_for_function("() => !JSON.stringify({ ...localStorage }).includes('Ada')")
    expect(ben.button("Carry on as Ada")).to_have_count(0)
    ben.join("Ben").turn_to("gold")
    expect(ben.editor).not_to_contain_text("unsent")
    ben.write("Ben's")
    ben.is_sent()
    assert (work_of(lesson, "Ada"), work_of(lesson, "Ben")) == ({"gold.rob": "unsent"}, {"gold.rob": "Ben's"})


def test_an_own_device_needs_no_code(lesson, arrive):
    ada = at_work(arrive(lesson.link), "Ada", "one", own=True)
    ada.page.close()
    again = arrive(lesson.link, beside=ada)
    again.button("Carry on as Ada").click()
    again.turn_to("gold").has("one")


def test_a_renewed_code_and_a_removal_lose_no_work(lesson, arrive):
    ada = at_work(arrive(lesson.link), "Ada", "one")
    id = id_of(lesson, "Ada")
    code = lesson.run(lambda room: records.renew_code(room.db, id))
    ada.write("two")
    ada.sees("your new personal code").button("Join again").click()
    ada.fills_in(code)
    ada.is_sent()
    assert work_of(lesson, "Ada") == {"gold.rob": "two"}

    lesson.run(lambda room: records.remove(room.db, id))
    ada.write("three")
    ada.sees("has removed you").button("Join again").click()
    assert not axe.findings(ada.page)
    with ada.page.expect_navigation():
        ada.fills_in(lesson.room.settings.code, "Ada again")
    ada.is_sent().turn_to("gold").has("three")
    assert work_of(lesson, "Ada again") == {"gold.rob": "three"}


def test_the_class_keeps_the_work_where_the_browser_refuses(lesson, arrive):
    refuse = "for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get: URL })"
    ada = at_work(arrive(lesson.link, before=lambda page: page.add_init_script(refuse)), "Ada", "one")
    ada.page.reload()
    ada.come_back(ada.personal).turn_to("gold").has("one")
    cut_off(ada)
    ada.sees("This browser does not keep your work")


def test_a_pause_outlasts_esc_but_not_the_server(lesson, arrive):
    ada = at_work(arrive(lesson.link, before=lambda page: page.clock.install()), "Ada", "one")
    lesson.run(lambda room: room.change_settings(paused=True))
    ada.sees("has paused all screens")
    assert not axe.findings(ada.page)
    for key in ("Escape", "Escape", "Escape", "x"):
        ada.page.keyboard.press(key, delay=50)
    ada.sees("has paused all screens")
    cut_off(ada)
    ada.page.clock.fast_forward(30_000)
    expect(ada.page.get_by_role("dialog")).to_have_count(0)
    ada.has("one")


def test_a_closed_task_is_shown_closed_and_keeps_its_work(lesson, arrive):
    ada = at_work(arrive(lesson.link), "Ada", "one")
    lesson.run(lambda room: room.change_settings(closed=frozenset({"gold", "first-steps"})))
    ada.sees("This task is closed")
    assert not axe.findings(ada.page)
    ada.button("All tasks").last.click()
    expect(ada.page.locator(".card", has_text="Closed")).to_have_count(2)
    assert not axe.findings(ada.page)
    lesson.run(lambda room: room.change_settings(closed=frozenset()))
    ada.turn_to("gold").has("one")
    lesson.run(lambda room: room.change_settings(digests={"gold": "another"}))
    ada.sees("has changed the tasks")

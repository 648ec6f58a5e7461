"""The teacher's page in a browser."""

import sys

import pytest
from playwright.sync_api import expect

from haski.classroom import records
from haski.messages import Text
from tests.classroom.simulated import ONE_ITEM, fill, save, show_up, solve
from tests.grading.reports.conftest import browser  # noqa: F401  (a fixture)
from tests.web import axe


@pytest.fixture
def page(browser, lesson):  # noqa: F811
    """No script may fail, and the policy may have nothing to refuse."""
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        complaints = []
        context.on("weberror", lambda error: complaints.append(error.error))
        context.on("console", lambda said: "Failed to load" in said.text or complaints.append(said.text))
        page = context.new_page()
        page.goto(lesson.teachers_url)
        yield page
    assert not complaints


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def raise_hand(lesson, student):
    lesson.run(lambda room: records.raise_hand(room.db, student.id, "gold"))


@pytest.mark.skipif(sys.platform == "darwin", reason="It has only one loopback address.")
def test_from_an_empty_class_to_the_first_student(page, lesson):
    press(page, "Open to the network")
    expect(page.locator("#welcome")).to_contain_text("The class is open to the network")
    assert axe.findings(page) == []
    press(page, "Show the code", "link")
    expect(page.locator("dd").first).to_have_text(f"127.0.0.2:{lesson.room.network.port}")
    assert page.locator(".code").inner_text().replace("-", "") == lesson.room.settings.code
    lesson.join("Otter")
    expect(page.locator("#joining")).to_contain_text("1 student has joined.")
    assert lesson.room.teachers_key not in page.url and axe.findings(page) == []


def test_no_row_moves_from_under_the_pointer(page, lesson):
    heron, otter = lesson.join("Heron"), lesson.join("Otter")
    raise_hand(lesson, otter), raise_hand(lesson, heron)
    names, hands = page.locator("#grid tbody th"), page.locator("#needs li bdi")
    names.last.hover()
    top = names.last.bounding_box()
    lesson.run(lambda room: solve(room, heron.id, "gold"))
    lesson.join("Badger")
    expect(names).to_have_text(["Heron", "Otter", "Badger"])
    assert names.nth(1).bounding_box() == top
    press(page, "Lower the hand")
    expect(page.locator("#needs .gone bdi")).to_have_text("Otter")
    page.mouse.down(), page.mouse.up()  # a second click must not lower the next hand
    expect(names).to_have_text(["Badger", "Heron", "Otter"])
    page.mouse.move(0, 0)
    expect(hands).to_have_text(["Heron"])


def test_a_grid_that_is_too_wide_keeps_its_scroll(page, lesson):
    page.set_viewport_size({"width": 400, "height": 800})
    lesson.join("Otter")
    holder = page.locator(".grid-overflows div:has(> #grid)")
    holder.evaluate("holder => holder.scrollLeft = 20")
    lesson.join("Heron")
    expect(page.locator("#grid tbody th")).to_have_count(2)
    assert holder.evaluate("holder => holder.scrollLeft") == 20


def test_keys_lead_to_a_program_and_changes_leave_a_note_and_a_replay_alone(page, lesson):
    heron, otter = lesson.join("Heron"), lesson.join("Otter")
    lesson.check(heron, "gold", ONE_ITEM), lesson.check(otter, "gold", ONE_ITEM)
    page.locator("#grid").get_by_role("link", name="Failing").nth(1).wait_for()
    page.locator("#grid").get_by_role("link", name="Heron").focus()
    page.keyboard.press("ArrowRight"), page.keyboard.press("ArrowDown")
    lesson.run(lambda room: solve(room, otter.id, "first-steps"))
    page.locator("#grid .solved").wait_for()
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Otter")
    page.goto(page.url.removesuffix("&task=gold"))  # which follows them from task to task
    lesson.run(lambda room: show_up(room, otter.id, "gold"))
    press(page, "One tick back")
    page.get_by_label("A note to them").press_sequentially("Count the ")
    lesson.run(lambda room: save(room, otter.id, "gold", ["main = half_typed"]))
    lesson.run(lambda room: show_up(room, otter.id, "relay"))
    expect(page.locator(".heading")).to_contain_text("The relay race")
    expect(page.locator("h2").first).to_contain_text("Gold")
    expect(page.locator("#work output")).to_contain_text("Tick 5 of 6")
    page.keyboard.type("items.\n")
    expect(page.locator(".notes")).to_have_text("Count the items.Not seen yet")
    expect(page.get_by_label("A note to them")).to_have_value("")
    lesson.run(lambda room: records.mark_read(room.db, otter.id, 1))
    expect(page.locator(".notes")).to_contain_text("Seen just now")
    press(page, "Show their newer program")
    expect(page.locator("#work .listing")).to_contain_text("half_typed")


def test_running_the_class(page, lesson):
    otter, _ = lesson.join("Otter"), lesson.join("Heron")
    press(page, "Pause all screens")
    expect(page.locator("#paused")).to_be_visible()
    press(page, "Tasks", "link")
    press(page, "First steps", "switch")
    expect(page.locator("h1")).to_have_text("Open tasks: 2 of 3")
    page.goto(f"{lesson.url}teacher/student?id={otter.id}")
    page.get_by_text("Personal code").click()
    old_code = page.locator(".personal").inner_text()
    press(page, "Make a new code"), press(page.locator("dialog"), "Make a new code")
    expect(page.locator(".personal")).not_to_have_text(old_code)
    page.get_by_text("Rename or remove").click()
    page.get_by_label("Their name").fill("Lynx"), press(page, "Rename")
    expect(page.locator("h1")).to_have_text("Lynx")
    press(page, "Remove from the class"), press(page.locator("dialog"), "Remove from the class")
    expect(page.locator("#grid tbody th")).to_have_text(["Heron"])
    press(page, "Settings", "link")
    press(page, "Delete the class's data"), page.keyboard.press("Enter")  # which is Cancel
    press(page, "Stop new joins")
    page.get_by_role("button", name="Let new students join").wait_for()
    settings = lesson.room.settings
    assert (settings.paused, settings.closed, settings.joining) == (True, {"first-steps"}, False)
    press(page, "Delete the class's data"), press(page.locator("dialog"), "Delete the class's data")
    expect(page.locator("h1")).to_have_text("Nobody has joined yet")


def test_what_was_refused_can_be_mended_before_the_page_is_refreshed(page, lesson):
    otter, _ = lesson.join("Otter"), lesson.join("Heron")
    page.goto(f"{lesson.url}teacher/student?id={otter.id}")
    page.route(page.url, lambda refresh: None)
    page.get_by_text("Rename or remove").click()
    page.get_by_label("Their name").fill("Heron"), press(page, "Rename")
    expect(page.locator("#refused")).to_contain_text("has this name already")
    page.get_by_label("Their name").fill("Lynx"), press(page, "Rename")
    expect(page.locator("#refused")).to_be_hidden()
    assert {one.name for one in lesson.run(lambda room: records.students(room.db))} == {"Lynx", "Heron"}


def test_it_says_when_the_disk_is_full_or_the_server_is_gone(page, lesson):
    lesson.room.trouble = Text("The disk is full, so I can't save the class's work.")
    expect(page.locator("#trouble")).to_contain_text("The disk is full")
    lesson.stop()
    expect(page.locator("#gone")).to_be_visible()
    lesson.start()
    expect(page.locator("#locked")).to_be_visible()
    page.context.new_page().goto(lesson.teachers_url)
    expect(page.locator(".notices p:visible")).to_have_count(0)


def test_every_view_is_accessible_and_fits_a_tablet(page, lesson):
    ids = fill(lesson, 8)
    page.set_viewport_size({"width": 820, "height": 1180})
    key = page.get_by_role("link", name="Present").first.get_attribute("href").removeprefix("present")
    for address in ("./", f"student?id={ids[0]}", f"mistake{key}", f"present{key}", "tasks", "marks", "settings"):
        page.goto(f"{lesson.url}teacher/{address}")
        assert (address, axe.findings(page)) == (address, [])
        assert page.evaluate("document.documentElement.scrollWidth") <= 820

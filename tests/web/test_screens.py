"""The course in the browser, as a student goes through it."""

import io
from zipfile import ZipFile

from playwright.sync_api import expect

from haski.tasks.course import COURSE

FIRST_SOLUTION = (COURSE / "first-steps/solution.rob").read_text()


def verdict(student):
    return student.page.get_by_role("region", name="What Check found")


def tab_to(student, target):
    for _ in range(60):
        student.page.keyboard.press("Tab")
        if target.evaluate("(target) => target === document.activeElement"):
            return
    raise AssertionError(f"Tab does not reach {target}")


def test_two_tasks_are_solved_on_a_phone_by_tapping_alone(student):
    student.page.set_viewport_size({"width": 390, "height": 700})
    student.button("Start task 1").tap()
    for task in ("first-steps", "snail"):
        student.until(f"view.route === 'task={task}' && page.task")
        student.button("Write it").tap()
        have, want = (
            [word for word in text.split("main =")[1].split() if word != "&>"]
            for text in (student.text, (COURSE / task / "solution.rob").read_text())
        )
        for name in ["Remove"] * (len(have) - 1) + want[1:]:
            student.button(name).tap()
        student.button("Check").tap()
        expect(verdict(student)).to_contain_text("Solved!")
        student.button("Next task").tap()
    student.button("All tasks").tap()
    expect(student.page.locator(".card.solved strong")).to_have_text(["First steps", "Into the snail shell"])
    expect(student.button("Start task 3")).to_be_in_viewport()


def test_a_task_is_solved_by_keys_alone_and_all_of_it_is_announced(student):
    page, keys, announced = student.page, student.page.keyboard, student.page.locator("#announced")
    tab_to(student, student.button("Start task 1"))
    keys.press("Enter")
    expect(page).to_have_title("First steps – Haski")
    tab_to(student, student.editor)
    keys.type(" &> go_forwad ")
    expect(announced).to_contain_text("I don't know go_forwad")
    keys.press("ControlOrMeta+.")
    keys.press("F3")
    expect(announced).to_contain_text("Not yet")
    tab_to(student, student.button("go_forward"))
    for _ in range(FIRST_SOLUTION.count("go_forward") - 2):
        keys.press("Enter")
    keys.press("F3")
    expect(announced).to_contain_text("Solved!")
    expect(student.button("Next task")).to_be_focused()
    keys.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Into the snail shell")


def test_confetti_is_for_a_new_success_and_not_for_who_wants_no_motion(student):
    page, confetti = student.page, student.page.locator(".confetti")
    student.go("task=first-steps").write(FIRST_SOLUTION)
    student.button("Check").click()
    expect(confetti).to_have_count(1)
    expect(confetti).to_have_count(0)
    student.go("").go("task=first-steps")
    expect(verdict(student)).to_be_visible()
    assert not confetti.count()

    page.emulate_media(reduced_motion="reduce")
    student.button("Put this away").click()
    expect(verdict(student)).to_be_hidden()
    student.button("Check").click()
    expect(verdict(student)).to_be_visible()
    moving = page.evaluate("document.getAnimations().length")
    page.emulate_media(reduced_motion="no-preference")
    assert not moving


def test_help_comes_in_steps(student):
    page = student.page
    student.go("task=gold")
    student.button("Hint").click()
    expect(page.locator(".hint")).to_have_count(1)
    expect(page.locator(".hint h2")).to_be_in_viewport()
    student.write("main = While front_free go_forward &> take_item")
    student.button("Check").click()
    expect(page.locator(".worlds")).to_contain_text("It goes wrong on world")
    student.button("Why?").click()
    expect(verdict(student)).to_contain_text("Line 1:")
    expect(page.locator(".mark.pointed").first).to_be_visible()
    student.button("Another").click()
    expect(page.locator(".worlds")).to_contain_text(" of ")
    student.button("Show me").click()
    expect(page.locator(".worlds")).to_contain_text("It goes wrong on world")


def test_an_experiment_costs_nothing(student):
    starter = student.go("task=first-steps").text
    student.write(FIRST_SOLUTION)
    student.button("Check").click()
    expect(verdict(student)).to_be_visible()
    student.write("main = drop_item")
    student.button("Back to what worked").click()
    assert student.text == FIRST_SOLUTION
    student.choose("More", "Start again")
    assert student.text == starter
    student.button("Earlier versions").click()
    student.page.locator(".version", has_text="drop_item").get_by_role("button", name="Use this").click()
    assert student.text == "main = drop_item"


def test_an_example_and_a_link_are_copied_or_else_selected(student):
    page = student.page
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    student.go("task=first-steps")
    box, first_word = (page.locator(part).first.bounding_box() for part in (".listing", ".listing .role-defined"))
    assert box["x"] < first_word["x"] < box["x"] + 20
    student.button("Copy").click()
    expect(student.button("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "main = go_forward &> go_forward"

    student.button("Share").click()
    page.evaluate("Object.defineProperty(navigator, 'clipboard', { configurable: true })")  # as without https
    student.button("Copy the link").click()
    expect(student.button("Selected: now copy it")).to_be_visible()
    page.evaluate("delete navigator.clipboard")
    assert "#share=" in page.evaluate("getSelection().toString()")
    page.keyboard.press("Escape")
    expect(student.button("Share")).to_be_focused()


def test_work_is_taken_along_removed_and_brought_back_by_the_menu(student):
    page = student.page
    student.go("task=snail").write("main = turn_right")
    student.choose("My work", "Take it along…")
    page.get_by_role("textbox", name="What is your name?").fill("Ada Example")
    name, data = student.downloaded(lambda: page.keyboard.press("Enter"))
    assert ZipFile(io.BytesIO(data)).read("snail.rob") == b"main = turn_right"

    student.choose("My work", "Leave this computer…")
    student.answer("Remove my work")
    expect(page.get_by_role("heading", name="Welcome to Haski!")).to_be_visible()
    assert student.ready().go("task=snail").text != "main = turn_right"

    student.choose("My work", "Open a zip of work…")
    page.get_by_label("Choose a file").set_input_files({"name": name, "mimeType": "application/zip", "buffer": data})
    student.answer("Bring it in")
    expect(student.editor).to_have_text("main = turn_right")


def test_the_looks_are_remembered_and_the_task_is_there_before_python(visit):
    student = visit("#task=snail", before=lambda page: page.route("**/wasm-*", lambda request: None))
    student.choose("Colours and text size", "Dark")
    student.choose("Colours and text size", "Text size 150%")
    student.page.reload()
    expect(student.page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(student.page.locator(".prose p").first).to_have_css("font-size", "24px")
    student.button("Write it").click()  # at this size, the task and the program take turns
    student.write("main = turn_right -- mine")
    expect(student.editor.locator(".role-command")).to_have_text(["turn_right"])
    assert student.state("python") == "starting"


def test_saved_work_never_looks_lost_while_python_starts(visit):
    student = visit("#task=snail", before=lambda page: page.route("**/wasm-*", lambda request: None))
    student.write("main = turn_right")
    student.button("All tasks").click()
    expect(student.page.get_by_text("Looking for your work…")).to_be_visible()
    expect(student.page.get_by_text("0 of")).to_be_hidden()

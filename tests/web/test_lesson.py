"""A whole lesson: the real command, a teacher and students in browsers, and a server that is killed."""

import re

from playwright.sync_api import expect

from tests.classroom.conftest import solution
from tests.classroom.test_command import running
from tests.web import axe
from tests.web.classroom import HOST, arrive, school_browser  # noqa: F401
from tests.web.visitor import Visitor

# ruff: noqa: F811

BY_NAME = ("--url", f"http://{HOST}/")
WRONG, ENDLESS = "main = go_forward", "main = turn_right &> main"


def turn_to(teacher, link):
    teacher.page.locator("#bar").get_by_role("link", name=link, exact=True).click()
    teacher.page.mouse.move(0, 0)  # a list under the mouse stands still


def shows(teacher, name, sign):
    expect(teacher.page.locator(f'#grid tr:has-text("{name}") a.sign.{sign}')).to_have_count(1)


def test_a_whole_lesson(site, school_browser, arrive, tmp_path):
    teacher = Visitor(school_browser.new_page())
    with running(tmp_path, *BY_NAME) as (_, said, _):
        private = re.search(r"http://127\.0\.0\.1:(\d+)/enter\S+", said)
        port, address = private[1], private[0].partition("enter")[0]
        teacher.page.goto(private[0])
        turn_to(teacher, "Show the code")
        link = f"{address}#join={teacher.page.locator('.code').first.inner_text()}"
        ada = arrive(link, python=True).join("Ada").turn_to("gold")
        ben = arrive(link).join("Ben").turn_to("gold")
        teacher.page.go_back()

        ada.write(WRONG)
        ada.ready().button("Check").click()
        ada.sees("Not yet")
        shows(teacher, "Ada", "failing")
        ada.button("I need help").click()
        expect(teacher.page.locator("#needs li")).to_contain_text("Asked for help")
        teacher.button("Lower the hand").click()
        ada.sees("I need help")
        teacher.page.locator("#grid").get_by_role("link", name="Ada", exact=True).click()
        expect(teacher.page.locator("#work .listing").first).to_contain_text(WRONG)
        teacher.page.get_by_label("A note to them").fill("Think of <While>.")
        teacher.page.keyboard.press("Enter")
        ada.sees("Think of <While>.")
        assert not axe.findings(ada.page)
        ada.button("OK").click()
        expect(teacher.page.locator(".notes")).to_contain_text("Seen")

        ada.write(ENDLESS)
        ada.send("time")
        ada.button("Play").click()
        ada.until("page.workbench.playback.buttons.some(({ icon }) => icon === 'pause')")
        teacher.button("Pause all screens").click()
        for student in (ada, ben):
            student.sees("has paused all screens")
        ada.until("page.workbench.playback.buttons.every(({ icon }) => icon !== 'pause')")
        teacher.button("End the pause").click()
        for student in (ada, ben):
            expect(student.page.get_by_role("dialog")).to_have_count(0)
        phone = arrive(address).come_back(ada.personal).turn_to("gold").has(ENDLESS)

    # The server has been killed. Ada works on both devices, and Ben types and asks for help.
    phone.write("main = take_item")
    phone.sees("Saved here, not sent yet").page.route("**/api/sync", lambda route: route.abort())
    ada.write(solution("gold"))
    ada.button("Check").click()
    ada.sees("Solved!").sees("Saved here, not sent yet")
    ben.write(WRONG)
    ben.button("I need help").click()

    with running(tmp_path, *BY_NAME, "--port", port) as (_, said, _):
        teacher.page.goto(re.search(r"http://127\S+enter\S+", said)[0])
        shows(teacher, "Ada", "solved")
        expect(teacher.page.locator("#needs li")).to_contain_text("Ben")
        ada.is_sent()
        phone.page.unroute_all()
        for device in (phone, ada):
            device.sees("on two devices").has("main = take_item")
        ada.button("Show the other").click()
        ada.button("Use this").first.click()
        assert ada.text == solution("gold")
        expect(phone.editor).to_contain_text("While")

        turn_to(teacher, "Marks")
        teacher.button("Work out the marks").click()
        expect(teacher.page.locator("#totals div")).to_have_text(["Ada10", "Ben0"], timeout=120_000)
    teacher.page.close()

"""The pages in a real browser."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.grading.classroom import ENDLESS, ONE_STEP, RIGHT, write_task, zipped

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
EVIL = "<img src=x onerror=document.title='taken'>"


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("HASKI_REQUIRE_BROWSER") else pytest.skip
        give_up(f"This test needs a browser on PATH: {', '.join(BROWSERS)}.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def page(browser):
    page, complaints = browser.new_page(), []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda request: request.url.startswith("file:") or complaints.append(request.url))
    yield page
    page.close()
    assert not complaints


def test_the_report_sorts_finds_and_plays(page, grade, tmp_path):
    files = {f"Student {number:03}.rob": RIGHT for number in range(120)}
    files |= {
        "Two.rob": "main = go_forward &>\n  go_forward",
        "Too.rob": "main = Repeat 2 go_forward &> Repeat 5 turn_right",
    }
    files |= {"One.rob": ONE_STEP, "Zero.rob": ENDLESS, "Nothing/": "", f"{EVIL}.rob": f"-- </pre>{EVIL}\n{RIGHT}"}
    grade(zipped(files))
    page.goto((tmp_path / "out/report.html").as_uri())

    mistake = page.locator("section").first.locator(".mistake")
    expect(mistake.locator("summary").first).to_contain_text("2 students The robot stands on field 2")
    robot, tick = mistake.locator(".robot").first, mistake.locator("output")
    mistake.get_by_label("Tick", exact=True).fill("0")
    expect(tick).to_have_text("Tick 0 of 2: the start")
    start = robot.bounding_box()["x"]
    mistake.get_by_role("button", name="Play").click()
    expect(tick).to_have_text("Tick 2 of 2: go_forward")
    expect(mistake.locator(".now")).to_have_text("go_forward")
    expect(mistake.get_by_role("button", name="Play")).to_be_visible()
    field = mistake.locator("svg > rect").first.bounding_box()["width"] / 5
    assert robot.bounding_box()["x"] - start == pytest.approx(2 * field, abs=2)

    names = page.locator("tbody td:first-child")
    expect(names).to_have_count(100)
    page.get_by_role("button", name="Total").click()
    assert names.all_inner_texts()[:6] == ["Nothing", "Zero", "One", "Too", "Two", EVIL]  # 2.5 before 10
    page.get_by_role("button", name="Total").click()
    page.get_by_role("button", name="Show more").click()
    assert names.all_inner_texts()[-2:] == ["Zero", "Nothing"]
    page.get_by_role("link", name="need your eye").click()
    expect(names).to_have_text(["Nothing"])
    page.get_by_label("Only those").uncheck()
    page.get_by_role("searchbox").fill("IMG")
    names.get_by_role("button").click()
    expect(page.locator("dialog h1")).to_have_text(EVIL)
    expect(page.locator("dialog pre")).to_contain_text(f"-- </pre>{EVIL}")
    assert page.title() == "Walk to the wall: the class"
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Their feedback page").click()
    expect(opened.value.locator("h1")).to_have_text(EVIL)


def test_a_feedback_page_replays_items_and_several_robots(page, grade, tmp_path):
    settings = 'files = ["a.rob", "b.rob"]\n[[worlds]]\nmap = "two.map"'
    write_task(tmp_path / "walk", settings, **{"two.map": "S(3,2) R(0,0,1) R(3,0,1) I(0,3)"})
    grade(
        {
            "A/a.rob": "\nmain = take_item &> go_forward",
            "A/b.rob": "main = drop_item &> Repeat 900 turn_right",
            "B/": "",
        }
    )
    page.goto((tmp_path / "out/feedback/A.html").as_uri())
    tick, dots = page.locator("output"), page.locator("svg").first.locator("g[fill] > circle")
    expect(tick).to_contain_text("Tick 901 of 901: where it stopped")
    page.get_by_label("Tick", exact=True).fill("0")
    expect(dots).to_have_count(3)
    page.get_by_label("One tick on").click()
    expect(tick).to_have_text("Tick 1 of 901: take_item, drop_item (a miss)")
    expect(dots).to_have_count(2)
    expect(page.locator(".now")).to_contain_text(["take_item", "drop_item"])

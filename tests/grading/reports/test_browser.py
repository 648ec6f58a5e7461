"""The pages in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.grading.classroom import ENDLESS, ONE_STEP, RIGHT, TASK, write_task
from tests.grading.reports.example_class import EVIL

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def page_of(marks, name):
    (path,) = (path for path in marks.glob("feedback/**/*.html") if name in path.name)
    return path


def names_in(page):
    return [name.split()[0] for name in page.locator("#students tbody th").all_inner_texts()]


def test_a_shared_mistake_is_explained_and_played(visit, marks):
    mistake = visit(marks / "report.html").locator(".mistake").first
    expect(mistake.locator("summary").first).to_contain_text("3 students The robot carries 1 item")
    expect(mistake.locator("summary").first).to_contain_text("Mended by: While in place of IfThen")
    expect(mistake.locator(".why")).to_contain_text("IfThen asks only once")
    expect(mistake.locator(".one-edit ins")).to_contain_text("While field_has_item take_item")
    robot, tick = mistake.locator(".robot").first, mistake.locator("output")
    mistake.get_by_label("Tick", exact=True).fill("0")
    expect(tick).to_have_text(re.compile(r"Tick 0 of \d+: the start"))
    start = robot.bounding_box()
    mistake.get_by_role("button", name="Play").click()
    expect(tick).to_have_text(re.compile(r"Tick (\d+) of \1: take_item"))
    expect(mistake.locator(".now")).to_contain_text("take_item")
    expect(mistake.get_by_role("button", name="Play")).to_be_visible()
    assert robot.bounding_box() != start


def test_present_shows_no_name_no_comment_and_not_the_edit(visit, marks):
    page = visit(marks / "report.html", viewport={"width": 1280, "height": 720})
    page.get_by_role("link", name="Present").first.click()
    expect(page.get_by_role("link", name="Example")).to_have_count(2)  # and not the one with `annas_walk`
    programs = set()
    for example in ("Example 2", "Example 1"):
        page.get_by_role("link", name=example).click()
        expect(page.get_by_role("link", name=example)).to_have_attribute("aria-current", "true")
        page.locator("#view").get_by_text("Why?").click()
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        programs.add(page.locator("#view .listing").inner_text())
        shown = page.locator("body").inner_text() + page.locator("#view").inner_html() + page.title()
        assert not re.search("Zo[eë]|(?i:anna)|ukasz|Sample|secret|words|in place of|While field_has_item", shown)
    assert len(programs) == 2
    page.keyboard.press("Escape")
    page.keyboard.press("PageDown")
    expect(page.locator("#view h1")).to_contain_text("The robot stands on field 1")
    page.go_back()
    expect(page.locator("#students")).to_be_visible()


def test_present_keeps_a_hidden_world_folded_and_shows_only_the_sign_of_a_foreign_comment(visit, marked, tmp_path):
    write_task(tmp_path / "walk", TASK.replace('name = "long"', "hidden = true"))
    marked(
        {f"{name}.rob": ONE_STEP for name in "ABC"} | {f"{name}.rob": f"# by {name}\n{RIGHT}" for name in ("Di", "Ed")}
    )
    page = visit(tmp_path / "out/report.html", "#present-1-1")
    expect(page.locator("#view svg").first).to_be_hidden()
    page.locator("#view").get_by_text("Show the world").click()
    expect(page.locator("#view svg").first).to_be_visible()
    page.get_by_role("link", name="Next mistake").click()
    expect(page.locator("#view li.error")).to_have_text("#…")


@pytest.mark.parametrize(
    ("sought", "found"),
    [("zoe", "Zoë"), ("ANGSTRÖM zo\u00eb", "Zoë"), ("oneill, lukasz", "Łukasz"), ("go_foward", "Lee")],
)
def test_search_ignores_accents_and_order(visit, marks, sought, found):
    page = visit(marks / "report.html")
    page.get_by_role("searchbox").fill(sought)
    assert [name[:2] for name in names_in(page)] == [found[:2]]


def test_need_your_eye_says_what_it_means_and_clears_the_search(visit, marks):
    page = visit(marks / "report.html")
    page.get_by_role("searchbox").fill("zoe")
    page.get_by_label("Class", exact=True).select_option("9a")
    link = page.get_by_role("link", name="Need your eye")
    link.click()
    expect(page.get_by_role("searchbox")).to_have_value("")
    assert {"Nobody", "Absent"} < set(names_in(page))  # an empty folder, and a row of the sheet
    assert "Ned" not in names_in(page)
    assert link.inner_text().split()[0] == str(len(names_in(page)))
    expect(page.locator("#students > .message")).to_contain_text("2 handed in nothing")
    expect(page.locator("#students > .message")).to_contain_text("may not be what the student deserves")


def test_back_closes_a_student_and_returns_to_their_row(visit, marks):
    page = visit(marks / "report.html")
    page.get_by_role("searchbox").fill("sample 9b")
    link = page.locator("#students").get_by_role("link", name="Kim Sample")
    link.scroll_into_view_if_needed()
    top = page.evaluate("scrollY")
    link.click()
    expect(page.locator("#view h1")).to_be_focused()
    expect(page.get_by_role("link", name="Previous student")).to_be_hidden()
    page.get_by_role("link", name="Next student").click()
    expect(page.locator("#view h1")).to_have_text("Lee Sample")
    page.go_back()
    expect(link).to_be_focused()
    assert page.evaluate("scrollY") == top > 0
    page.go_forward()
    page.reload()
    page.get_by_role("link", name="Back to the class").click()
    expect(page.locator("#students")).to_be_visible()


def test_similar_programs_stand_side_by_side(visit, marks):
    page = visit(marks / "report.html")
    page.locator("#students").get_by_role("link", name="Pat Sample").click()
    page.locator("#view").get_by_role("link", name="is like another's").click()
    one, other = (page.locator(".side-by-side > div").nth(place) for place in (0, 1))
    expect(one).to_be_in_viewport()
    expect(page.locator("#similar")).to_contain_text("the same needless detour")
    assert page.locator(".side-by-side h3").all_inner_texts() == ["9a/Pat Sample", "9b/Kim Sample"]
    assert one.bounding_box()["y"] == other.bounding_box()["y"]
    for side in (one, other):
        assert side.locator("mark").all_inner_texts() == ["Repeat 4 turn_right"]


def test_the_mark_is_accounted_for(visit, marks):
    report = visit(marks / "report.html")
    expect(report.locator("tbody", has_text="Max Sample")).to_contain_text("not begun")
    expect(report.locator("tbody", has_text="Nobody Sample").locator(".sum")).to_have_text("no mark")
    report.locator("#students").get_by_role("link", name="Lee Sample").click()
    with report.expect_popup() as opened:
        report.get_by_role("link", name="Their feedback page").click()
    for page in (report.locator("#view"), opened.value.locator("main")):
        expect(page.locator(".total")).to_have_text("9 of 20 points B")
        expect(page).to_contain_text("The teacher has set this score. Haski's own was 0.")
        expect(page).to_contain_text("The teacher has set the total to 9.")
        expect(page.locator("blockquote p")).to_have_text(f"Only a slip. {EVIL}")
    expect(visit(page_of(marks, "Max")).locator("h2", has_text="Gold")).to_contain_text("Not begun")
    expect(visit(page_of(marks, "Nobody")).locator("main")).to_contain_text("No mark yet")


def test_a_student_gets_the_cause_on_asking_and_never_the_edit(visit, marks):
    page = visit(page_of(marks, "ukasz"))
    gold = page.locator("section", has_text="gold.rob")
    expect(gold.get_by_text("asks only once")).to_be_hidden()
    gold.get_by_label("Tick", exact=True).fill("0")
    gold.get_by_text("Why?").click()
    tick = re.search(r"after tick (\d+)", gold.locator(".why").inner_text())[1]
    expect(gold.locator("output")).to_contain_text(f"Tick {tick} of")
    expect(gold.locator("mark").first).to_contain_text("IfThen")
    assert "in place of" not in page.content()


def test_a_task_can_keep_the_cause_from_students(marked, tmp_path):
    write_task(tmp_path / "walk", "why = false" + TASK)
    marked({"A.rob": "main = IfThen front_free go_forward"})
    for file, is_told in {"report.html": True, "feedback/A.html": False, "results.json": False}.items():
        assert ("asks only once" in (tmp_path / "out" / file).read_text(encoding="utf-8")) == is_told


def test_without_scripts_a_feedback_page_shows_its_worlds_and_marks_the_fields_named(visit, marks):
    page = visit(page_of(marks, "Anna"), java_script_enabled=False, **PHONE)
    walk = page.locator("section", has_text="walk.rob")
    expect(walk).to_contain_text("stands on field 1, but should stand on field 59")
    for board, field in zip(walk.locator(".board").all(), (1, 59), strict=True):
        assert {"1", "59"} <= set(board.locator(".callout").all_text_contents())
        assert all(callout.bounding_box()["height"] >= 10 for callout in board.locator(".callout").all())
        robot, mark = (board.locator(part).bounding_box() for part in (".body", f"[data-marked='{field}']"))
        assert robot["x"] + robot["width"] / 2 == pytest.approx(mark["x"] + mark["width"] / 2, abs=1.5)
    expect(walk.locator("i.command")).to_have_text("go_forward")


def test_a_long_table_sorts_and_names_stay_text(visit, marked, tmp_path):
    files = {f"Student {number:03}.rob": RIGHT for number in range(220)}
    files |= {
        "One.rob": ONE_STEP,
        "Zero.rob": ENDLESS,
        "Nothing/": "",
        f"{EVIL}<#0>.rob": f"-- <#0><!--<script>{EVIL}\n{RIGHT}",
    }
    marked(files)
    page = visit(tmp_path / "out/report.html")
    assert len(names_in(page)) == 200
    page.get_by_role("button", name="Total").click()
    assert names_in(page)[:4] == ["Nothing", "Zero", "One", "<img"]  # 2.5 before 10
    page.get_by_role("button", name="Total").click()
    page.get_by_role("button", name="Show more").click()
    assert names_in(page)[-2:] == ["Zero", "Nothing"]
    page.get_by_role("searchbox").fill("IMG")
    page.locator("tbody th a").click()
    expect(page.locator("#view h1")).to_have_text(f"{EVIL}<#0>")
    expect(page.locator("#view .listing")).to_contain_text(f"-- <#0><!--<script>{EVIL}")
    assert page.title() == "Walk to the wall: the class"


def test_a_replay_of_items_and_several_robots_ends_as_it_was_drawn(visit, marked, tmp_path):
    settings = 'files = ["a.rob", "b.rob"]\n[[worlds]]\nmap = "two.map"'
    write_task(tmp_path / "walk", settings, **{"two.map": "S(3,2) R(0,0,1) R(3,0,1) I(0,10)"})
    programs = {"a.rob": "\nmain = take_item &> go_forward", "b.rob": "main = drop_item &> Repeat 900 turn_right"}
    marked({f"A/{name}": text for name, text in programs.items()} | {"B/": ""})
    page, drawn = (visit(tmp_path / "out/feedback/A.html", java_script_enabled=runs) for runs in (True, False))
    tick, pile = page.locator("output"), page.locator("[data-pile='0']").first
    expect(tick).to_contain_text("Tick 901 of 901: where it stopped")
    page.get_by_label("Tick", exact=True).fill("0")
    expect(pile).to_have_text("10")
    page.get_by_label("One tick on").click()
    expect(tick).to_have_text("Tick 1 of 901: take_item, drop_item (a miss)")
    expect(page.locator(".robot").first.locator(".beneath")).to_have_text("9")
    expect(page.locator(".now")).to_contain_text(["take_item", "drop_item"])
    page.get_by_label("Tick", exact=True).press("End")
    pieces = """svg => [...svg.querySelectorAll('.body, [data-pile] *, .carried, .beneath')].map((piece) => {
        const {a, b, e, f} = piece.getCTM();
        const place = [a * 100, b * 100, e, f].map((n) => Math.round(n) + 0);
        return [place, piece.getAttribute('d'), getComputedStyle(piece).visibility];
    })"""
    assert page.locator("svg").first.evaluate(pieces) == drawn.locator("svg").first.evaluate(pieces)

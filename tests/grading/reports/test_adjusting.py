"""From the fields beside a student's work, through the saved file, into the marks."""

import csv

import pytest
from playwright.sync_api import expect

from tests.grading.classroom import ONE_STEP, RIGHT

COMMENT = '=1+1; "nearly", Zoë\n- see me'


@pytest.fixture
def download():
    names = ["Sam Sample_11", "Sam Sample_12", "=Odd, Name_13"]
    return {f"{name}_assignsubmission_file/walk.rob": ONE_STEP for name in names}


def open_student(page, number):
    page.evaluate(f"location.hash = 'student-{number}'")
    expect(page.locator("#view .adjust")).to_have_count(2)
    return page.locator("#view")


def save(page, path):
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save the adjustments").click()
    saving.value.save_as(path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_what_is_typed_survives_a_reload_and_reaches_the_marks(visit, marked, download, tmp_path):
    order = [student.who.id for student in marked(download).students.values()]
    page = visit(tmp_path / "out/report.html")
    expect(page.locator("#saving")).to_be_hidden()
    view = open_student(page, order.index("12") + 1)
    view.get_by_label("Your score").fill("7,5")
    view.get_by_label("Your comment").first.fill(COMMENT)
    page.reload()
    expect(view.get_by_label("Your comment").first).to_have_value(COMMENT)
    other_tab = page.context.new_page()
    other_tab.goto(page.url.split("#")[0])
    open_student(other_tab, order.index("13") + 1).get_by_label("Your total").fill("9")
    expect(page.locator("#typed")).to_have_text("Adjustments typed, but not yet in the marks: 2")

    rows = save(page, tmp_path / "adjustments.csv")
    assert not [cell for row in rows for cell in row.values() if cell.startswith("=")]
    students = marked(download, "--adjust", "adjustments.csv").students.values()
    assert {student.who.id: student.total for student in students} == {"11": 2.5, "12": 7.5, "13": 9}
    page.reload()
    expect(page.locator("#saving")).to_be_hidden()
    assert view.locator("blockquote p").inner_text() == COMMENT

    view.get_by_label("Your score").fill("")  # the next file holds the other adjustments too
    assert sorted(row["score"] for row in save(page, tmp_path / "adjustments.csv")) == ["", "9"]
    view.get_by_role("button", name="Take it back").click()
    expect(view.get_by_label("Your score")).to_have_value("7.5")
    expect(page.locator("#saving")).to_be_hidden()


def test_a_wrong_score_is_shown_and_not_saved(visit, marked, download, tmp_path):
    marked(download)
    page = visit(tmp_path / "out/report.html")
    open_student(page, 2).get_by_label("Your score").fill("11")
    page.get_by_role("link", name="Back to the class").click()
    page.on("download", lambda _: pytest.fail("saved"))
    page.get_by_role("button", name="Save the adjustments").click()
    expect(page.get_by_label("Your score")).to_be_focused()
    expect(page.get_by_role("alert")).to_have_text("A score is a number from 0 to 10.")


def test_what_was_typed_for_another_class_stays_out(visit, marked, download, tmp_path):
    marked(download)
    page = visit(tmp_path / "out/report.html")
    open_student(page, 1).get_by_label("Your score").fill("3")
    marked({"Other.rob": RIGHT, "Another.rob": RIGHT})
    page.reload()
    expect(page.locator("#saving")).to_be_hidden()


def test_a_browser_that_keeps_nothing_says_so_and_still_saves(visit, marked, download, tmp_path):
    marked(download)
    page = visit(tmp_path / "out/report.html")
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('refused'); } })")
    page.reload()
    open_student(page, 1).get_by_label("Your score").fill("3")
    expect(page.get_by_text("This browser does not keep what you type")).to_be_visible()
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")
    assert [row["score"] for row in save(page, tmp_path / "adjustments.csv")] == ["3"]

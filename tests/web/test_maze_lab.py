from playwright.sync_api import expect

from tests.web.stage import Stage


def test_a_maze_is_made_solved_and_taken_to_the_playground(student):
    stage, page = Stage(student.go("mazes")), student.page
    stage.press("6 × 4")
    stage.press("End")
    stage.press("Solve")
    stage.press("BFS")
    expect(page.get_by_role("heading", name="Breadth-first search")).to_be_visible()
    stage.press("Reset")
    stage.press("Step")
    student.until("view.mazes.lab.playback.moment === 1")
    stage.is_announced("Step 1. " + page.locator(".maze-sentence").inner_text())
    expect(page.get_by_role("table", name="The queue")).to_be_visible()
    expect(page.locator(".maze-legend svg")).to_have_count(5)

    stage.tap(2.5, 3.5)
    expect(stage.caption).to_contain_text("· goal")
    stage.press("End")
    expect(stage.board.locator(".trail")).to_be_attached()
    stage.press("Solve it with a program")
    page.get_by_text("maze.map").click()
    student.until("view.route === 'playground' && !view.writing.is_program")
    assert "S(6,4)" in student.text and "I(20,1)" in student.text

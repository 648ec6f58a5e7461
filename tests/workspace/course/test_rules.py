"""A task's rules on the page where it is solved."""

from tests.workspace.course.student import RIGHT, Student

CORRIDORS = '[[worlds]]\nfamily = "corridor"\nlength = "5..6"\n'


def at_work(task, settings, files=None):
    student = Student(task(files={"task.toml": settings, "task.md": "Walk.", "solution.rob": RIGHT} | (files or {})))
    assert student.page.task
    return student


def notes(student):
    return {note.code: (note.tone, str(note.text)) for note in student.workbench.view().notes}


def test_words_are_counted_only_where_they_matter(task):
    assert "word-count" not in notes(at_work(task, CORRIDORS))
    student = at_work(task, "par = 3\nmax_words = 4\n" + CORRIDORS)
    student.write(RIGHT)
    assert notes(student)["word-count"] == ("info", "3 words. At most 4 are allowed.")
    student.write(RIGHT + " &> do_nothing &> go_forw")
    assert notes(student)["word-count"] == ("warning", "5 words. At most 4 are allowed. It can be done in 3.")
    assert student.check(RIGHT + " &> do_nothing").passed
    assert "Can you do it in 3?" in str(student.view.verdict.text)


def test_the_dots_go_as_the_robot_comes_to_them(task):
    student = at_work(task, 'compare = ["visited"]\n' + CORRIDORS)
    assert student.view.statement.goal.to_visit == ({0, 1, 2, 3, 4},)
    student.write("main = Repeat 2 go_forward")
    assert student.workbench.scene().to_visit == [{1, 2, 3, 4}]
    assert not student.check().passed
    scene = student.workbench.scene()
    assert (scene.to_visit, scene.marked) == ([{3, 4}], (3, 4))
    assert "goal-missed" in notes(student)


def test_the_board_shows_the_nearest_goal(task):
    student = at_work(task, 'accept = ["b.rob"]\n' + CORRIDORS, {"b.rob": "main = go_forward"})
    for steps, field, is_reached in [(1, 1, True), (2, 1, False), (3, 4, False), (4, 4, True)]:
        student.write(f"main = Repeat {steps} go_forward")
        student.workbench.debugger.to_end()
        student.wait()
        assert student.workbench.scene().goal.robots[0].field == field
        assert ("goal-reached" in notes(student)) == is_reached


def test_a_world_is_played_by_its_groups_rules(task):
    student = at_work(task, CORRIDORS + CORRIDORS + 'strict = true\nweight = 0\nname = "care"')
    assert student.check("main = Repeat 9 go_forward").score == 10
    assert student.workbench.debugger.result.outcome == "crashed"
    assert str(student.view.verdict.headline) == "Nearly all done"
    assert str(student.view.verdict.text).startswith("You have 10 of 10 points. Only `care`")


def test_a_groups_broken_rule_is_told_and_marked(task):
    student = at_work(task, CORRIDORS + CORRIDORS + 'forbid = ["Repeat"]\nname = "style"')
    assert student.check("main = Repeat 9 go_forward").score == 5
    text = str(student.view.verdict.text)
    assert "breaks a rule of `style`" in text and "hidden" not in text
    assert notes(student)["forbidden-word"][0] == "warning"
    assert [button.name for button in student.view.verdict.buttons] == ["show-me"]

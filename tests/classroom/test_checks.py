from haski.tasks.course import COURSE


def test_the_server_judges_a_check_for_itself(lesson):
    ada = lesson.join("Ada")
    wrong = lesson.check(ada, "gold", "main = go_forward")
    right = lesson.check(ada, "gold", (COURSE / "gold/solution.rob").read_text(encoding="utf-8"))
    assert (wrong.passed, right.passed, right.score) == (False, True, 10)
    assert wrong.mistake and not right.mistake
    assert lesson.stranger.get("/").status_code == 200 and lesson.teacher.cookies

"""Someone who clicks everything twice, and types straight on."""

import pygame

from haski.workspace.documents import new_program


def test_a_second_click_on_a_dialogs_answer_draws_nothing_below_it(studio):
    user = studio("main = go_forward", world="S(6,6) R(0,0,1)", size=(1366, 768))
    user.press("Ctrl+E", "3", "S")
    assert user.screen.board.view.field_at(user.spot("Cancel").box.center) is not None
    user.click("Cancel", times=2)
    assert not user.dialog and not user.screen.model.project.map.modified


def test_a_second_click_does_not_take_back_the_first(studio):
    user = studio("main = Repeat 8 turn_right")
    user.click("Play", times=2)
    assert user.screen.model.debugger.at_end
    user.click("File", times=2)
    assert user.dialog


def test_each_click_counts_on_a_button_that_stays(studio):
    user = studio("main = Repeat 8 turn_right")
    user.click("Step", times=3)
    assert user.screen.model.debugger.tick == 3


def test_after_a_double_click_on_start_one_can_type(student):
    me = student()
    me.until(lambda: me.course.tasks.lessons[0].task)
    me.click("Start task 1", times=2)
    me.type(" &> turn_right")
    assert me.text.endswith("main = go_forward &> turn_right\n")


def test_the_button_for_the_next_task_stays_under_the_mouse(student, home):
    me = student(folder=home)
    first = me.course.tasks.lessons[0]
    (home / first.outline.files[0]).write_bytes((first.folder / "solution.rob").read_bytes())
    me.until(lambda: me.course.progress.solved)
    me.press("Enter")
    place = me.spot("Task after").box
    for _ in range(10):
        me.click("Task after")
        assert me.spot("Task after").box == place


def test_the_boards_buttons_leave_the_keys_with_the_text_except_while_drawing(studio):
    user = studio("main = go_forward")
    user.click("Numbers")
    assert user.screen.model.typing
    user.click("Board")
    assert not user.screen.model.typing
    user.click("Draw the world")
    user.click("Text")
    user.click("Items")
    assert not user.screen.model.typing


def test_typing_in_a_new_program_goes_on_after_its_last_command(studio):
    user = studio(None)
    user.type(" &> turn_right")
    assert user.screen.model.tabs.document.buffer.text == new_program().rstrip() + " &> turn_right\n"


def test_an_enter_that_is_held_too_long_opens_the_task_and_writes_nothing_into_it(student):
    me = student()
    me.until(lambda: me.course.tasks.lessons[0].task)
    for _ in range(3):
        me.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="")
    assert me.text == me.page.task.starters[0]

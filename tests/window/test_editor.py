import pygame
import pytest

from haski.drawing.themes import mixed
from haski.window import disk
from haski.workspace.editing.tokens import brackets_at
from haski.workspace.settings import Settings


def buffer_of(user):
    return user.screen.model.tabs.document.buffer


def pixel_of(user, row, column):
    grid = user.screen.panel.grid
    return grid.left + column * grid.cell + 1, grid.top + (row + 0.5) * grid.leading


def test_typing_indents_and_completes(studio):
    user = studio("")
    user.type("main =\nwhi")
    user.press("Tab")
    user.type(" fr")
    user.click("front_free")
    user.type(" go_forward &>\ntu")
    user.press("Ctrl+Space", "Enter")
    assert buffer_of(user).text == "main =\n  While front_free go_forward &>\n  turn_right"
    assert user.screen.model.debugger.result.ticks == 6


@pytest.mark.parametrize(("key", "line"), [("Enter", 3), ("Down", 3), ("Up", 1)])
def test_a_list_that_came_up_by_itself_takes_neither_enter_nor_the_arrows(studio, key, line):
    user = studio("\nmain = \n")
    user.press("Down", "End")
    user.type("take")
    assert user.spot("take_item")
    user.press(key)
    assert (
        buffer_of(user).text.split() == ["main", "=", "take"]
        and buffer_of(user).line_at(buffer_of(user).cursor) == line
    )


def test_a_program_can_be_written_by_mouse_alone(studio):
    user = studio("main =")
    for button in ("Words", "IfThenElse", "front_free", "go_forward", "turn_right"):
        user.click(button)
    assert buffer_of(user).text == "main = IfThenElse front_free go_forward turn_right"
    user.click(pixel_of(user, 0, 32))
    user.click("drop_item")
    assert buffer_of(user).text == "main = IfThenElse front_free (go_forward &> drop_item) turn_right"


def test_no_word_of_the_palette_moves_while_a_program_is_built(studio):
    user = studio("main = go_forward")
    user.click("Words")
    place = user.spot("turn_right").box
    for word in ("take_item", "Repeat", "3", "While", "Not", "front_free", "turn_right"):
        user.click(word)
    assert user.spot("turn_right").box == place


def test_a_click_on_a_gap_selects_it_for_typing(studio):
    user = studio("main = Repeat ___ turn_right")
    user.click(pixel_of(user, 0, 15))
    user.type("12")
    assert user.screen.model.debugger.result.ticks == 12


def test_what_a_loop_covers_is_shaded_while_the_cursor_is_in_it(studio):
    user = studio("main = Repeat 3 turn_right &>\n  go_forward")
    shade = mixed(user.theme.panel, user.theme.form, 0.13)
    user.click(pixel_of(user, 0, 9))
    user.click("End")
    assert user.pixels_of(shade, user.spot("Text").box) > 500
    user.click(pixel_of(user, 1, 5))
    assert user.pixels_of(shade, user.spot("Text").box) < 20


def test_a_mistake_is_underlined_and_explained_until_it_is_mended(studio):
    user = studio("main = go_foward")
    (note,) = user.screen.model.all_notes()
    assert user.pixels_of(user.theme.error, user.spot("Text").box) > 40
    user.click(f"Line 1: {note.text}")
    assert buffer_of(user).selected == "go_foward"
    user.type("go_forward")
    assert user.pixels_of(user.theme.error) == 0


def test_a_button_mends_a_mistake_and_undo_takes_it_back(studio):
    user = studio("main = go_foward")
    user.click(str(user.screen.model.all_notes()[0].fixes[0].action.label))
    assert buffer_of(user).text == "main = go_forward" and user.pixels_of(user.theme.error) == 0
    user.click("Undo")
    assert buffer_of(user).text == "main = go_foward"


def test_tidy_up_has_a_button(studio):
    user = studio("main=go_forward&>turn_right")
    user.click("Tidy up")
    assert buffer_of(user).text == "main = go_forward &> turn_right\n"


def test_f2_goes_through_the_mistakes(studio):
    user = studio("main = one &> two")
    for word in ("one", "two", "one"):
        user.press("F2")
        assert buffer_of(user).selected == word


def test_words_are_coloured_by_kind(studio):
    user = studio("main = Repeat 3 (IfThen front_free go_forward) -- note", size=(1920, 1080))
    for kind in ("command", "sensor", "form", "number", "comment"):
        assert user.pixels_of(getattr(user.theme, kind), user.spot("Text").box), kind


def test_the_bracket_at_the_cursor_is_marked_with_its_partner(studio):
    user = studio("main = ((go_forward) {- ) -})")
    assert brackets_at(user.screen.model.document, 7) == (7, 28)
    before = user.pixels_of(user.theme.outline, user.spot("Text").box)
    user.press("End")
    assert user.pixels_of(user.theme.outline, user.spot("Text").box) > before + 200


def test_the_mouse_selects(studio):
    user = studio("main = walk\nwalk = go_forward\n")
    user.drag(pixel_of(user, 0, 7), pixel_of(user, 1, 4))
    assert buffer_of(user).selected == "walk\nwalk"
    user.click(pixel_of(user, 1, 10), times=2)
    assert buffer_of(user).selected == "go_forward"
    user.click(pixel_of(user, 0, 3), times=3)
    assert buffer_of(user).selected == "main = walk\n"


@pytest.mark.parametrize("ctrl", ["Ctrl", "Cmd"])
def test_clipboard_undo_and_redo(studio, ctrl):
    user = studio("main = go_forward")
    user.press("End", f"{ctrl}+Shift+Left", f"{ctrl}+X", f"{ctrl}+V", "Space", f"{ctrl}+V")
    assert buffer_of(user).text == "main = go_forward go_forward"
    user.press(*[f"{ctrl}+Z"] * 3, f"{ctrl}+Y")
    assert buffer_of(user).text == "main = go_forward"


def test_the_context_menu_edits_too(studio):
    user = studio("main = go_forward")
    user.click("Text", pygame.BUTTON_RIGHT)
    user.click("Comment out, or back in")
    assert buffer_of(user).text == "-- main = go_forward"
    user.press("Ctrl+K")
    assert buffer_of(user).text == "main = go_forward"


def test_other_keyboards_type_and_use_shortcuts(studio):
    user = studio("")
    altgr = pygame.KMOD_LCTRL | pygame.KMOD_RALT  # as Windows reports it
    user.post(pygame.KEYDOWN, key=pygame.K_q, mod=altgr, unicode="@")
    user.post(pygame.TEXTINPUT, text="@")
    assert buffer_of(user).text == "@" and not user.dialog
    user.post(pygame.KEYDOWN, key=ord("я"), scancode=pygame.KSCAN_Z, mod=pygame.KMOD_LCTRL, unicode="")
    assert buffer_of(user).text == ""


def test_the_view_follows_the_cursor_the_wheel_and_the_running_command(studio):
    user = studio("main = far\n" + "\n" * 200 + "far = go_forward &> near\n" + "\n" * 200 + "near = turn_right")
    panel, text = user.screen.panel, user.spot("Text").box
    assert panel.scroller.offset == 0
    user.press("F7")
    assert text.collidepoint(pixel_of(user, 402, 0))
    user.press("Down")
    assert text.collidepoint(pixel_of(user, 1, 0))
    user.wheel("Text", -5)
    assert not text.collidepoint(pixel_of(user, 1, 0))


def test_typing_far_from_the_first_command_does_not_scroll(studio):
    user = studio("main = go_forward\n" + "\n" * 200)
    user.press("F7", "Ctrl+End", *["Up"] * 5)
    offset = user.screen.panel.scroller.offset
    user.type("-- note")
    assert user.screen.panel.scroller.offset == offset > 0


def test_the_text_size_changes_and_is_remembered(studio, own_folder):
    user = studio("main = go_forward")
    cell = user.screen.panel.grid.cell
    user.press(*["Ctrl++"] * 5, "Ctrl+-")
    assert user.screen.panel.grid.cell > cell
    assert Settings(disk.DISK, own_folder).code_size == 15 + 4


def test_the_preview_follows_the_text(studio):
    user = studio("main = go_forward")

    def marked(field):
        box = user.screen.board.view.field_box(field).inflate(-20, -20)
        return user.pixels_of(user.theme.floor, box) < box.width * box.height

    assert marked(1) and not marked(2)
    user.press("End")
    user.type(" &> go_forward")
    assert marked(2) and user.screen.model.debugger.tick == 0
    user.click("Preview")
    assert not marked(2)


def test_a_long_text_is_checked_when_the_typing_pauses(studio):
    user = studio("-- " + "long " * 8000 + "\nmain = go_forward")
    user.press("Ctrl+End")
    user.type("x")
    assert user.screen.model.project.run
    user.idle(0.6)
    assert user.screen.model.all_notes()[0].span.text == "go_forwardx"

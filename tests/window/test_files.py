"""Saving, opening, and all that can go wrong with files. No text may ever be lost."""

import errno
import os

import pygame
import pytest

PROGRAM = "main = go_forward\n"


@pytest.fixture
def user(studio):
    """Has an unsaved change."""
    user = studio(PROGRAM)
    user.type("-- mine\n")
    return user


def text_of(user):
    return user.screen.model.project.programs[0].buffer.text


def test_saving_writes_only_what_has_changed(user, tmp_path):
    os.utime(tmp_path / "a.map", (0, 0))
    assert "•" in user.shell.display.window.title
    user.click("Save")
    assert (tmp_path / "a.rob").read_text() == "-- mine\n" + PROGRAM
    assert (tmp_path / "a.map").stat().st_mtime == 0 and "•" not in user.shell.display.window.title


def test_files_that_do_not_exist_are_created_at_the_first_save(studio, tmp_path):
    user = studio(None, world=None)
    assert user.screen.model.building and not list(tmp_path.iterdir())
    user.press("Ctrl+S")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.map", "a.rob"]


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_line_ends_are_kept(studio, tmp_path, encoding, end):
    user = studio(f"main = go_forward -- é{end}".encode(encoding))
    user.press("Enter", "Ctrl+S")
    assert (tmp_path / "a.rob").read_bytes() == f"{end}main = go_forward -- é{end}".encode()


@pytest.mark.parametrize(
    ("answer", "closed", "saved"), [("Save", True, True), ("Don't save", True, False), ("Cancel", False, False)]
)
def test_closing_with_unsaved_changes_asks(user, tmp_path, answer, closed, saved):
    user.post(pygame.QUIT)
    assert not user.shell.closed
    user.click(answer)
    assert (user.shell.closed, "mine" in (tmp_path / "a.rob").read_text()) == (closed, saved)


def test_closing_without_changes_does_not_ask(user):
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Q")
    assert user.shell.closed


@pytest.mark.parametrize(("call", "number"), [("os.fsync", errno.ENOSPC), ("pathlib.Path.replace", errno.EACCES)])
def test_a_failed_save_says_why_keeps_both_texts_and_offers_another_place(user, tmp_path, call, number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(call, fail)
        user.press("Ctrl+Q", "Enter")
    assert os.strerror(number) in user.dialog.text and not user.shell.closed
    assert (tmp_path / "a.rob").read_text() == PROGRAM and len(list(tmp_path.iterdir())) == 2
    (tmp_path / "stick").mkdir()
    user.click("Save elsewhere…")
    user.click("stick")
    user.click("Save here")
    assert (tmp_path / "stick/a.rob").read_text() == "-- mine\n" + PROGRAM and user.shell.closed


def test_saving_over_undecoded_bytes_asks(studio, tmp_path):
    old = "main = go_forward -- für".encode("cp1252")
    user = studio(old)
    user.press("Enter", "Ctrl+S", "Esc")
    assert (tmp_path / "a.rob").read_bytes() == old
    user.press("Ctrl+S")
    user.click("Save anyway")
    assert (tmp_path / "a.rob").read_bytes().startswith(b"\nmain")


def test_files_saved_elsewhere_reload_by_themselves(studio, tmp_path):
    user = studio(PROGRAM)
    (tmp_path / "a.rob").write_text("main = While front_free go_forward")
    (tmp_path / "a.map").write_text("S(9,1) R(0,0,1)")
    user.idle(1.3)
    assert user.screen.model.debugger.result.ticks == 8 and not user.dialog
    user.press("Ctrl+Z")
    assert text_of(user) == PROGRAM


@pytest.mark.parametrize(("answer", "copy"), [("Mine", "a-theirs.rob"), ("The file's", "a-mine.rob")])
@pytest.mark.parametrize("noticed", ["in time", "when saving"])
def test_changes_on_both_sides_ask_and_neither_is_dropped(user, tmp_path, answer, copy, noticed):
    mine, theirs = text_of(user), "main = turn_right"
    (tmp_path / "a.rob").write_text(theirs)
    if noticed == "in time":
        user.idle(0.6)
    else:
        user.press("Ctrl+S")
    user.click(answer)
    user.press("Ctrl+S")
    kept = [(tmp_path / name).read_text() for name in ("a.rob", copy)]
    assert kept == ([mine, theirs] if answer == "Mine" else [theirs, mine]) and not user.dialog


def test_a_deleted_file_is_noticed_and_its_text_counts_as_unsaved(studio, tmp_path):
    user = studio(PROGRAM)
    (tmp_path / "a.rob").unlink()
    user.idle(0.6)
    assert "deleted" in user.shell.notice
    user.press("Ctrl+Q", "Enter")
    assert (tmp_path / "a.rob").read_text() == PROGRAM


def test_a_file_that_vanishes_while_another_editor_saves_it_just_reloads(studio, tmp_path):
    user = studio(PROGRAM)
    (tmp_path / "a.rob").unlink()
    user.idle(0.6)
    (tmp_path / "a.rob").write_text("main = turn_right")
    user.idle(0.6)
    assert text_of(user) == "main = turn_right" and not user.dialog


def test_a_file_that_becomes_unreadable_leaves_the_text_and_is_not_overwritten_unasked(studio, tmp_path):
    user = studio(PROGRAM)
    (tmp_path / "a.rob").write_bytes(b"{\\rtf1 main}")
    user.idle(0.6)
    assert "RTF" in user.shell.notice and text_of(user) == PROGRAM
    user.press("Ctrl+S")
    assert user.dialog and (tmp_path / "a.rob").read_bytes() == b"{\\rtf1 main}"


def test_dropped_files_open_once_unsaved_work_is_settled(user, tmp_path):
    (tmp_path / "new.MAP").write_text("S(4,1) R(0,0,1)")
    (tmp_path / "new.hs").write_text("main = While front_free go_forward")
    user.drop(tmp_path / "new.MAP")
    user.drop(tmp_path / "new.hs")
    assert "mine" in text_of(user)
    user.click("Save")
    assert user.screen.model.debugger.result.ticks == 3 and "mine" in (tmp_path / "a.rob").read_text()


def test_a_dropped_file_that_is_no_text_is_explained(user, tmp_path):
    (tmp_path / "work.docx").write_bytes(b"PK\x03\x04")
    user.drop(tmp_path / "work.docx")
    assert "Word" in user.dialog.text and "mine" in text_of(user)


def test_files_are_opened_through_the_menu(studio, tmp_path):
    user = studio(PROGRAM, world="R(0,0,1) R(5,0,1)")
    (tmp_path / "more").mkdir()
    (tmp_path / "more/second.rob").write_text("main = Repeat 4 turn_right")
    user.click("File")
    user.click("Open one for another robot…")
    user.type("nothing\n")
    assert user.dialog
    user.click("more", times=2)
    user.click("second.rob", times=2)
    assert [robot.steps for robot in user.screen.model.debugger.result.robots] == [1, 4]
    user.press("Ctrl+W")
    assert [robot.steps for robot in user.screen.model.debugger.result.robots] == [1, 1]


def test_a_new_program_asks_for_its_name_and_replaces_nothing_unasked(studio, tmp_path):
    user = studio(PROGRAM)
    user.press("Ctrl+N", "Enter", "Ctrl+S")
    user.type("a\n")
    assert "Replace" in user.dialog.title
    user.press("Esc", "Ctrl+S")
    user.type("walk\n")
    assert (tmp_path / "a.rob").read_text() == PROGRAM and (tmp_path / "walk.rob").read_text() == text_of(user)


def test_a_text_past_the_limit_is_not_saved_as_a_file_that_would_be_refused(user, tmp_path):
    user.screen.model.tabs.document.buffer.insert("-- more\n" * 33_000)
    user.press("Ctrl+S")
    assert "256 KB" in user.dialog.text and (tmp_path / "a.rob").read_text() == PROGRAM

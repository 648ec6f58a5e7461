import os
import subprocess
import sys
from itertools import combinations

import pygame
import pytest

import haski
from haski.language.vocabulary import WORDS
from haski.messages import Text
from haski.tasks.goals import Goal
from haski.window import disk, opening
from haski.window.kit.display import SMALLEST, Display
from haski.window.kit.shell import Shell
from haski.workspace.help import language_help
from haski.workspace.settings import Settings
from tests.window.user import User

PROGRAM = "main = While front_free go_forward\n"


@pytest.mark.parametrize("size", [SMALLEST, (1024, 640), (1366, 768), (1920, 1080)])
@pytest.mark.parametrize("mode", ["Program", "Draw the world"])
def test_every_button_is_in_view_apart_from_the_others_and_has_a_tooltip(studio, size, mode):
    user = studio(PROGRAM, PROGRAM, world="R(0,0,1) R(1,0,1)", size=size)
    user.click(mode)
    buttons = [spot for spot in user.shell.mouse.spots if spot.click]
    assert len(buttons) > 15 and all(spot.tip and min(spot.box.size) >= 24 for spot in buttons)
    assert not [(one.name, other.name) for one, other in combinations(buttons, 2) if one.box.colliderect(other.box)]


def test_a_tooltip_comes_after_a_moment_and_names_the_key(studio):
    user = studio(PROGRAM)
    user.point("Over")
    assert not user.shell.mouse.tip
    user.idle(0.6)
    assert "F8" in user.shell.mouse.tip


def test_an_idle_window_draws_nothing(studio):
    user = studio(PROGRAM)
    assert not any(user.shell.step(0.1) for _ in range(30))
    assert not pygame.mixer.get_init()


def test_help_has_the_whole_language_with_examples_and_the_keys(studio, monkeypatch):
    examples = {topic.code.split()[0]: topic.example for topics in language_help().values() for topic in topics}
    assert all(word in examples[word] and haski.parse_program(f"main = {examples[word]}") for word in WORDS)
    user = studio(PROGRAM)
    user.press("F1")
    assert examples["go_forward"] in user.words(monkeypatch)
    user.click("Keys")
    user.type("x")
    assert str(user.dialog.page) == "Keys"
    user.press("Esc")
    assert not user.dialog and not user.screen.model.tabs.document.modified


def test_no_key_has_two_meanings(studio):
    groups = studio(PROGRAM).shell.actions()
    del groups[Text("Drawing the world")]  # these come first while drawing
    keys = [key for group in groups.values() for action in group for key in action.keys]
    assert len(keys) == len(set(keys))


def test_the_theme_switches_and_is_remembered(studio, own_folder):
    user = studio(PROGRAM)
    dark = user.theme
    user.click("Theme")
    assert user.pixels_of(user.theme.panel) > 100_000 > user.pixels_of(dark.panel)
    assert Settings(disk.DISK, own_folder).theme == "light"


@pytest.mark.parametrize("content", ["", "{", '{"theme": "pink"}', '{"code_size": 0}', "[]"])
def test_broken_settings_are_ignored(own_folder, content):
    own_folder.mkdir()
    (own_folder / "settings.json").write_text(content)
    settings = Settings(disk.DISK, own_folder)
    assert (settings.theme, settings.code_size, settings.text_size) == ("dark", 15, 100)


def test_on_a_dense_screen_all_is_drawn_twice_as_large_and_clicks_still_land(studio, monkeypatch):
    retina = pygame.Surface((2048, 1280))
    monkeypatch.setattr(Display, "surface", retina)
    monkeypatch.setattr(Display, "show", lambda *_: None)
    user = studio(PROGRAM)
    step = user.spot("Step").box
    assert step.width == 2 * 46
    user.click((step.centerx / 2, step.centery / 2))
    assert user.screen.model.debugger.tick == 1


def key(code):
    return pygame.Event(pygame.KEYDOWN, key=code, mod=0, unicode="")


@pytest.fixture
def scripted(monkeypatch):
    """Runs the real loop, with one event each time that it has nothing else to do."""

    def script(*events):
        waiting, step = list(events), Shell.step

        def stepping(shell, seconds):
            if not (busy := step(shell, 0.1)) and not shell.closed:
                if not waiting:
                    pytest.fail("The window is still open.")
                pygame.event.post(waiting.pop(0))
            return busy

        monkeypatch.setattr(Shell, "step", stepping)

    monkeypatch.setattr("haski.window.kit.shell.calm_the_collector", lambda: None)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    return script


def test_a_fault_writes_a_recovery_copy_and_the_window_can_still_save_and_close(
    tmp_path, own_folder, monkeypatch, scripted
):
    def draw(panel, ui, room, notes, shown, gap):
        assert "!" not in shown.text

    monkeypatch.setattr("haski.window.message_panel.MessagePanel.draw", draw)
    (tmp_path / "a.rob").write_text(PROGRAM)
    scripted(
        pygame.Event(pygame.TEXTINPUT, text="--!\n"), enter := key(pygame.K_RETURN), pygame.Event(pygame.KEYUP), enter
    )
    (tmp_path / "a.map").write_text("R(0,0,1)")
    opening.open_files(tmp_path / "a.map", [])
    assert (tmp_path / "a-recovered.rob").read_text() == (tmp_path / "a.rob").read_text() == "--!\n" + PROGRAM
    assert "AssertionError" in (own_folder / "haski-error.txt").read_text()


def test_opening_gives_the_result_and_opens_a_file_named_twice_once(tmp_path, scripted):
    (tmp_path / "a.map").write_text("S(4,2) R(0,0,1) R(5,0,1)")
    (tmp_path / "a.rob").write_text(PROGRAM)
    typing = pygame.Event(pygame.TEXTINPUT, text="go = do_nothing\n")
    scripted(key(pygame.K_ESCAPE), pygame.Event(pygame.KEYUP), typing, pygame.Event(pygame.QUIT), key(pygame.K_RETURN))
    result = opening.open_files(tmp_path / "a.map", [tmp_path / "a.rob"] * 2, playing=True)
    assert [robot.field for robot in result.robots] == [3, 7]
    assert (tmp_path / "a.rob").read_text() == "go = do_nothing\n" + PROGRAM


def test_a_world_without_a_file_shows_its_goal_and_cannot_be_drawn_on(tmp_path, monkeypatch):
    def run(shell, screen):
        user = User(shell, screen)
        user.press("Ctrl+E")
        assert screen.model.debugger.at_end and not screen.model.building
        goal = screen.board.view.field_box(5).inflate(-20, -20)
        assert user.pixels_of(user.theme.accent, goal)
        shell.display.close()

    monkeypatch.setattr(Shell, "run", run)
    (tmp_path / "a.rob").write_text(PROGRAM)
    world, goal = haski.parse_map("S(3,2) R(0,0,1)"), haski.parse_map("S(3,2) R(0,0,1) I(5,1)")
    assert opening.open_world(world, [tmp_path / "a.rob"], goal=Goal(goal, ("items",))).ticks == 2


@pytest.mark.parametrize(("name", "words"), [("a.map", "no display"), ("a.rob", "I need a map")])
def test_edit_refuses_clearly(cli, name, words):
    done = cli("edit", name, env={"DISPLAY": ":0"})  # the tests' dummy driver is no display either
    assert done.returncode == 2 and words in done.stderr and not done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="only there does the environment tell")
def test_no_display_is_noticed_without_pygame():
    code = "import sys, haski.window.opening as o; print(o.has_display(), 'pygame' in sys.modules)"
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    assert subprocess.run([sys.executable, "-c", code], env=env, capture_output=True).stdout == b"False False\n"

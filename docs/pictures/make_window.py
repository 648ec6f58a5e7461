"""Makes the pictures of the window again: `python docs/pictures/make_window.py`. It needs no display."""

import os
from contextlib import contextmanager
from pathlib import Path

import pygame

from haski.drawing.pictures import save_png
from haski.window.disk import DISK
from haski.window.kit.shell import Shell
from haski.window.studio import StudioScreen
from haski.workspace.documents import open_map, open_program
from haski.workspace.project import Project
from haski.workspace.studio import Studio

HERE = Path(__file__).parent.absolute()
ROOT = HERE.parents[1]


@contextmanager
def picture(name, map_name, program_name, theme, text=None):
    """Gives a studio to set up, and then saves what its window shows."""
    shell = Shell((1280, 720))
    shell.settings.theme, shell.settings.code_size, shell.settings.text_size = theme, 15, 100
    program = open_program(DISK, ROOT / "programs" / program_name)
    if text:
        program.buffer.set_text(text)
    studio = Studio(shell.saver, Project([program], open_map(DISK, ROOT / "maps" / map_name)))
    shell.screen = StudioScreen(shell, studio)
    settle(shell)
    yield studio
    settle(shell)
    save_png(HERE / name, shell.display.surface)
    shell.display.close()


def settle(shell):
    pygame.event.post(pygame.Event(pygame.WINDOWEXPOSED))
    while shell.step(0.1):
        pass


def main():
    with picture("window.png", "race.map", "hurdles.rob", "dark") as studio:
        studio.debugger.stops_at_conditions = True
        studio.debugger.seek(studio.debugger.length * 2 // 5)
    with picture("window-palette.png", "corridor.map", "walk.rob", "light", "main = take_item") as studio:
        studio.shows_palette = True
        studio.tabs.palette.put("Repeat")
        studio.tabs.palette.put_number(4)
        for word in ("go_forward", "IfThen"):
            studio.tabs.palette.put(word)
    mistakes = "main = walk &> turn_rihgt\n\nwalk = While front_free (go_forward &> take_item &> turn_right\n"
    with picture("window-fixes.png", "corridor.map", "walk.rob", "dark", mistakes):
        pass
    with picture("window-memory.png", "corridor.map", "fetch.rob", "light") as studio:
        studio.debugger.seek(9)
    with picture("window-endless.png", "islands.map", "circles.rob", "dark") as studio:
        studio.debugger.seek(studio.debugger.length - 3)
    with picture("window-world.png", "orchard.map", "harvest.rob", "light") as studio:
        studio.set_building(True)
        studio.choose(studio.project.map)
        studio.world_editor.tool, studio.world_editor.draft.cursor = "items", 32


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    main()

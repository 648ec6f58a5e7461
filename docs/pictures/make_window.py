"""Makes the pictures of the window again: `python docs/pictures/make_window.py`. It needs no display."""

import os
from pathlib import Path

import pygame

from haski.drawing.pictures import save_png
from haski.window.documents import open_map, open_program
from haski.window.kit.shell import Shell
from haski.window.studio import Studio
from haski.workspace.project import Project

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


def window(map_name, program_name, theme):
    shell = Shell((1280, 720))
    shell.settings.theme, shell.settings.code_size, shell.settings.text_size = theme, 15, 100
    project = Project([open_program(ROOT / "programs" / program_name)], open_map(ROOT / "maps" / map_name))
    shell.screen = Studio(shell, project)
    settle(shell)
    return shell.screen


def settle(shell):
    pygame.event.post(pygame.Event(pygame.WINDOWEXPOSED))
    while shell.step(0.1):
        pass


def save(studio, name):
    settle(studio.shell)
    save_png(HERE / name, studio.shell.display.surface)
    studio.shell.display.close()


def debugging():
    studio = window("race.map", "hurdles.rob", "dark")
    studio.debugger.seek(studio.debugger.length * 2 // 5)
    save(studio, "window.png")


def recursion():
    studio = window("corridor.map", "fetch.rob", "light")
    studio.debugger.seek(9)
    save(studio, "window-memory.png")


def endless():
    studio = window("islands.map", "circles.rob", "dark")
    studio.debugger.seek(studio.debugger.length - 3)
    save(studio, "window-endless.png")


def drawing():
    studio = window("orchard.map", "harvest.rob", "light")
    studio.set_building(True)
    studio.tabs.choose(studio.project.map)
    studio.builder.tool, studio.builder.cursor = "Items", 32
    save(studio, "window-world.png")


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    for make in (debugging, recursion, endless, drawing):
        make()

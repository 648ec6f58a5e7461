"""Makes course.png: the list of tasks, above a task whose check has found a failing world."""

import os
import tempfile
import time
from pathlib import Path

import pygame

from haski.drawing.pictures import save_png
from haski.window.course.screen import CourseScreen
from haski.window.kit.shell import Shell

os.environ["SDL_VIDEODRIVER"] = "dummy"
SIZE = (1280, 640)
ONLY_LEFT = """main = walk &> turn_left &>
       walk &> dig

dig = While field_has_item take_item

walk = While front_free go_forward

turn_left = Repeat 3 turn_right
"""


def wait_for(condition):
    while not condition():
        shell.step(0.1)
        time.sleep(0.01)
    for _ in range(30):
        shell.step(0.1)


with tempfile.TemporaryDirectory() as folder:
    shell, picture = Shell(SIZE), pygame.Surface((SIZE[0], 316 + SIZE[1]))
    shell.settings.theme, shell.settings.code_size = "dark", 15
    shell.screen = course = CourseScreen(shell, Path(folder))
    for lesson in course.shelf.lessons[:3]:
        Path(folder, lesson.outline.files[0]).write_bytes((lesson.folder / "solution.rob").read_bytes())
    Path(folder, "gold.rob").write_text(ONLY_LEFT)
    wait_for(lambda: course.progress.known)
    picture.blit(shell.display.surface)

    course.enter(next(lesson for lesson in course.shelf.lessons if lesson.folder.name == "gold"))
    course.page.check()
    wait_for(lambda: course.page.verdict)
    next(spot for spot in shell.mouse.spots if spot.name == "Show me").click()
    wait_for(lambda: course.page.bench.debugger.at_end)
    picture.blit(shell.display.surface, (0, 316))
    save_png(Path(__file__).with_name("course.png"), picture)

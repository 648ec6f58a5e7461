"""Makes course.png: the list of tasks, above a task in which Why? has marked the place."""

import os
import tempfile
from pathlib import Path

import pygame

from haski.drawing.pictures import save_png
from haski.window.course.screen import CourseScreen
from haski.window.kit.shell import Shell

os.environ["SDL_VIDEODRIVER"] = "dummy"
SIZE, LIST_HEIGHT = (1280, 720), 316
ONE_TOO_FEW = """main = Repeat 4 side

side = Repeat 4 post &> turn_right

post = drop_item &> go_forward
"""


def wait_for(condition):
    while not condition():
        shell.step(0.1)
    for _ in range(30):
        shell.step(0.1)


with tempfile.TemporaryDirectory() as folder:
    shell, picture = Shell(SIZE), pygame.Surface((SIZE[0], LIST_HEIGHT + SIZE[1]))
    shell.settings.theme, shell.settings.code_size, shell.settings.text_size = "dark", 15, 100
    shell.screen = CourseScreen(shell, Path(folder))
    course = shell.screen.course
    for lesson in course.tasks.lessons[:3]:
        Path(folder, lesson.outline.files[0]).write_bytes((lesson.folder / "solution.rob").read_bytes())
    Path(folder, "fence.rob").write_text(ONE_TOO_FEW)
    wait_for(lambda: course.tasks.lessons[-1].task)
    picture.blit(shell.display.surface)

    course.enter(next(lesson for lesson in course.tasks.lessons if lesson.folder.name == "fence"))
    course.page.checker.check()
    wait_for(lambda: not course.page.checker.busy)
    next(spot for spot in shell.mouse.spots if spot.name == "Why?").click()
    wait_for(lambda: course.page.workbench.view().marks.pointed)
    picture.blit(shell.display.surface, (0, LIST_HEIGHT))
    save_png(Path(__file__).with_name("course.png"), picture)

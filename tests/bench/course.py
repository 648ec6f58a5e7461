"""Frames in the course: `python -m tests.bench.course [WIDTHxHEIGHT]`. See window.py for what a frame is."""

import os
import sys
import tempfile
from pathlib import Path

import pygame

from haski.window.course.screen import CourseScreen
from haski.window.kit.shell import Shell, calm_the_collector
from haski.window.opening import has_display
from haski.workspace.course.task_page import TaskPage
from tests.bench.window import frame, report

REDRAW = pygame.Event(pygame.WINDOWEXPOSED)


def frames_until(shell, done):
    frames = [frame(shell, REDRAW)]
    while not done():
        frames.append(frame(shell))
    return frames


def measure(shell, course):
    lessons = course.tasks.lessons
    for lesson in lessons:
        solutions = sorted(lesson.folder.glob("solution*.rob"))
        for name, solution in zip(lesson.outline.files, solutions, strict=True):
            Path(course.folder.path, name).write_bytes(solution.read_bytes())
    ticks = frames_until(shell, lambda: course.progress.solved == len(lessons))
    report(f"The list, while a solved course is judged ({sum(ticks):.1f} s)", ticks, 16)
    report("The list, drawn again", [frame(shell, REDRAW) for _ in range(50)], 16)
    opening, typing, checking, explaining = [], [], [], []
    for lesson in lessons:
        course.enter(lesson)
        opening += frames_until(shell, lambda: isinstance(course.page, TaskPage))
        course.page.versions.start_again_action().run()
        course.page.workbench.document.buffer.move(len(lesson.outline.starters[0].rstrip()))
        for char in " &> turn_right":
            typing.append(frame(shell, pygame.Event(pygame.TEXTINPUT, text=char)))
            frame(shell)  # nobody types sixty letters a second
        (checker := course.page.checker).check()
        checking += frames_until(shell, lambda checker=checker: checker.verdict)
        checker.help_actions()[1].run()
        explaining += frames_until(shell, lambda checker=checker: not checker.busy)
    report("The first frame of a task", opening, 16)
    report("A keystroke in a task", typing, 16)
    report("A frame during Check", checking, 16)
    report("A frame while Why? looks", explaining, 16)


def main():
    width, height = map(int, sys.argv[1].split("x")) if sys.argv[1:] else (1366, 768)
    with tempfile.TemporaryDirectory() as folder:
        if not has_display():
            pygame.display.quit()
            os.environ["SDL_VIDEODRIVER"] = "dummy"
        os.environ["XDG_CONFIG_HOME"] = os.environ["APPDATA"] = folder  # not the user's own settings
        shell = Shell((width, height))
        shell.screen = CourseScreen(shell, Path(folder))
        calm_the_collector()
        print(f"{f'{width} × {height}; in ms':<62}  median     95%   worst  target")
        measure(shell, shell.screen.course)


if __name__ == "__main__":
    main()

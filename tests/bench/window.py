"""How quick and how frugal the window is: `python tests/bench/window.py`.

It uses the real display if there is one, so that showing each frame counts too. A frame is one turn of the shell's
loop: events, checking, computing ahead, drawing and showing.
"""

import os
import random
import re
import sys
import tempfile
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path
from statistics import median

import pygame

from haski.engine.run import Run
from haski.engine.timeline import Timeline
from haski.language.loading import load_program
from haski.mazes.generate import new_maze
from haski.messages import Source
from haski.window.disk import DISK
from haski.window.kit.shell import Shell, calm_the_collector
from haski.window.opening import has_display
from haski.window.studio import StudioScreen
from haski.workspace.documents import open_program
from haski.workspace.playback import SPEEDS
from haski.workspace.project import Project
from haski.workspace.studio import Studio
from haski.world.model import RIGHT, Robot, World

PROGRAMS = Path(__file__).parents[2] / "programs"
MAZE = new_maze(20, 15, seed=1, carry=1000)
HUGE_MAZE = new_maze(256, 256, seed=1, carry=1_000_000)
BACKTRACK = (PROGRAMS / "backtrack.rob").read_text(encoding="utf-8")
LONG_RUNS = {
    "a loop": (MAZE, "main = Repeat 500000 (go_forward &> turn_right)"),
    "recursion 500,000 deep": (
        World(robots=(Robot(0, RIGHT, 500_000),)),
        "main = IfThen is_carrying (drop_item &> main &> turn_right)",
    ),
    "a 256 × 256 maze with breadcrumbs": (replace(HUGE_MAZE, items={}), BACKTRACK),
}


def ordinary_program(lines):
    """The example programs one after another, each with its own names."""
    texts = [path.read_text(encoding="utf-8") for path in sorted(PROGRAMS.glob("*.rob"))]
    parts, mains = [], []
    while len(parts) < lines - 1:
        number = len(mains)
        text = texts[number % len(texts)]
        names = "|".join(load_program(Source("", text)).definitions)
        parts += re.sub(rf"\b({names})\b", rf"\1_{number}", text).split("\n")
        mains.append(f"main_{number}")
    return "\n".join([*parts, f"main = {' &> '.join(mains)}"])


def dense_program(lines):
    """Twice as many words, with no comment and no empty line."""
    steps = [
        f"step_{number} = IfThenElse front_free (go_forward &> step_{number + 1}) (turn_right &> step_{number + 1})"
        for number in range(lines - 2)
    ]
    return "\n".join(["main = step_0", *steps, f"step_{lines - 2} = do_nothing"])


def show(shell, world, text, palette=False):
    program = open_program(DISK, Path("bench.rob").absolute(), named=False)
    program.buffer.set_text(text)
    studio = Studio(shell.saver, Project([program], world=world))
    studio.shows_palette = palette
    shell.screen = StudioScreen(shell, studio)
    shell.step(0)
    return studio


def frame(shell, *events):
    for event in events:
        pygame.event.post(event)
    start = time.perf_counter()
    shell.step(1 / 60)
    return time.perf_counter() - start


def compute(shell):
    """The frames until the whole run is known."""
    frames = [frame(shell)]
    while not shell.screen.model.debugger.complete:
        frames.append(frame(shell))
    return frames


def until_shown(shell):
    """The frames until the debugger has come to rest, and shows the tick that it is at."""
    debugger, frames = shell.screen.model.debugger, [frame(shell, pygame.Event(pygame.WINDOWEXPOSED))]
    while debugger.playing or debugger.snapshot().tick != debugger.tick:
        frames.append(frame(shell))
    return frames


def report(job, seconds, target):
    ordered = sorted(seconds)
    figures = (1000 * figure for figure in (median(ordered), ordered[len(ordered) * 95 // 100], ordered[-1]))
    print("{:<62}{:8.1f}{:8.1f}{:8.1f}{:>8}".format(job, *figures, target))


def playing(shell):
    debugger = show(shell, MAZE, BACKTRACK).debugger
    compute(shell)
    for speed in (4, 100):
        debugger.seek(0)
        debugger.set_speed(SPEEDS.index(speed))
        debugger.play()
        report(f"A frame, playing at {speed} ticks a second", [frame(shell) for _ in range(300)], 16)


def typing(shell):
    ordinary, dense = ordinary_program(300), dense_program(300)
    for name, text, palette in (("ordinary", ordinary, False), ("dense", dense, False), ("dense", dense, True)):
        buffer = show(shell, MAZE, text, palette).document.buffer
        buffer.move(len(text))
        valid, broken = [], []
        for letter in " &> turn_right -- once more\n" * 6:
            seconds = frame(shell, pygame.Event(pygame.TEXTINPUT, text=letter))
            (valid if shell.screen.model.project.run else broken).append(seconds)
            for _ in range(4):  # the frames until the next key, at 12 keys a second
                frame(shell)
        print(f"A keystroke in 300 {name} lines ({len(text) // 1000} KB)" + ", with the palette" * palette)
        report("  with check and preview", valid, 16)
        report("  with a mistake to explain", broken, 16)


def clicking(shell):
    studio = show(shell, MAZE, "main = go_forward", palette=True)
    frames = []
    for word in ["turn_right", "IfThen", "front_free", "go_forward"] * 8:
        start = time.perf_counter()
        studio.tabs.palette.put(word)
        frames.append(time.perf_counter() - start + frame(shell))
    report("A click on the palette, drawn", frames, 16)


def returning(shell, calls=900_000):
    """One tick returns from them all."""
    text = "main = deep &> Repeat 2 turn_right\ndeep = IfThen is_carrying (drop_item &> deep &> Repeat 0 do_nothing)"
    debugger = show(shell, World(robots=(Robot(0, RIGHT, calls),)), text).debugger
    compute(shell)
    frames = []
    for step in (debugger.step, debugger.step_out):
        debugger.seek(calls - 1)
        until_shown(shell)
        start = time.perf_counter()
        step()
        frames += [time.perf_counter() - start, *until_shown(shell)]
    report(f"A frame, stepping over a return from {calls:,} calls", frames, 16)


def jumping(shell):
    for name, (world, text) in LONG_RUNS.items():
        debugger = show(shell, world, text).debugger
        frames, jumps = compute(shell), []
        for tick in random.Random(0).sample(range(debugger.length), 40):
            debugger.seek(tick)
            jumps.append(sum(until_shown(shell)))
        print(f"{debugger.length:,} ticks of {name}")
        report("  a frame while it is computed", frames, 16)
        report("  a jump to any tick, drawn", jumps, 100)


def panning(shell):
    show(shell, HUGE_MAZE, (PROGRAMS / "left-hand.rob").read_text(encoding="utf-8"))
    board = shell.screen.board
    compute(shell)
    for zoom in (2, 6, 20):
        board.camera.zoom, board.camera.centre = zoom, (128, 128)
        x, y = (round(pixels / shell.display.density) for pixels in board.area.center)
        frame(shell, pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1))
        frames = [frame(shell, pygame.Event(pygame.MOUSEMOTION, pos=(x - 4 * n, y - 2 * n))) for n in range(100)]
        frame(shell, pygame.Event(pygame.MOUSEBUTTONUP, pos=(x, y), button=1))
        report(f"Panning a 256 × 256 maze, {board.view.cell} pixels a field", frames, 16)


def idling(shell, seconds=5):
    studio = show(shell, MAZE, BACKTRACK)
    compute(shell)
    studio.documents = list  # nothing to ask about at the end
    pygame.time.set_timer(pygame.QUIT, seconds * 1000)
    start = time.process_time()
    shell.run(shell.screen)
    print(f"An idle window: {(time.process_time() - start) / seconds:.1%} of a core (target 5%)")


def memory():
    for name, (world, text) in LONG_RUNS.items():
        tracemalloc.start()
        Timeline(Run(world, [load_program(Source("bench.rob", text))])).compute_all()
        print(f"The timeline of {name}: {tracemalloc.get_traced_memory()[1] / 2**20:.0f} MB at most (target 300)")
        tracemalloc.stop()


def main():
    width, height = map(int, sys.argv[1].split("x")) if sys.argv[1:] else (1366, 768)
    with tempfile.TemporaryDirectory() as folder:
        if not has_display():
            pygame.display.quit()
            os.environ["SDL_VIDEODRIVER"] = "dummy"  # and not `offscreen`, which spends 8 ms on showing nothing
        os.environ["XDG_CONFIG_HOME"] = os.environ["APPDATA"] = folder  # not the user's own settings
        shell = Shell((width, height))
        calm_the_collector()  # as `Shell.run` does
        print(
            f"{f'{width} × {height}, {pygame.display.get_driver()} driver; in ms':<62}  median     95%   worst  target"
        )
        for job in (playing, typing, clicking, jumping, returning, panning, idling):
            job(shell)
    memory()


if __name__ == "__main__":
    main()

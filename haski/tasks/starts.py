"""The worlds that the entries of a task start from."""

import os
from collections.abc import Iterator
from dataclasses import replace
from glob import escape, glob
from pathlib import Path
from typing import NamedTuple

from haski.diagnostics import Diagnostic, HaskiError, counted, error, warning
from haski.files import MAP, read_source
from haski.tasks.families import FAMILIES
from haski.tasks.named_files import named_file
from haski.tasks.recipes import FamilyVariety
from haski.tasks.sampling import MapVariety, Sized, Variety, choose_worlds
from haski.tasks.settings import MOST_WORLDS, EntrySettings, Settings, listed
from haski.world.model import World
from haski.world.reading import read_plan

GOAL_ENDING = ".goal.map"
MOST_FIELDS = 3_000_000  # of all the worlds of a task together


class Start(NamedTuple):
    world: World
    origin: str  # the map or the family, for the teacher's messages
    goal: World | None = None  # if a goal file gives it


class StartFinder:
    """Goes through the entries of one task. `warnings` gathers those of its maps."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self._folder = folder
        self._only_items = set(listed(settings.keys.compare)) == {"items"}
        self._hidden = [entry.keys.map for entry in settings.entries if entry.keys.hidden and entry.keys.map]
        self._used: set[Path] = set()
        self._worlds = self._fields = 0
        self.warnings: list[Diagnostic] = []

    def starts(self, entry: EntrySettings) -> tuple[list[Start], bool]:
        """From small to large, and whether they are all that the entry allows."""
        if entry.keys.family:
            worlds, exhaustive = self._chosen(FamilyVariety(FAMILIES[entry.keys.family], entry.allowed), entry)
            return [Start(world, f"the family `{entry.keys.family}`") for _, world in worlds], exhaustive
        maps = [self._of_map(path, entry) for path in self._paths(entry)]
        starts = [start for starts, _ in maps for start in starts]
        if len(maps) > 1 and not entry.keys.exported:
            starts.sort(key=lambda start: _bulk(start.world))
        return starts, entry.keys.exported != "sample" and all(exhaustive for _, exhaustive in maps)

    def unused(self) -> Iterator[Diagnostic]:
        """For the maps beside the used ones that no entry has taken, as a misnamed goal file would be."""
        for folder in sorted({path.parent for path in self._used}):
            for path in sorted(folder.glob("[!.]*")):
                if ".map" in path.name.lower() and path not in self._used:
                    hint = "Check its name. The goal of `X.map` is `X.goal.map`, and Notepad may have added `.txt`."
                    yield warning(str(path), "No `[[worlds]]` uses this file.", hint)

    def _paths(self, entry: EntrySettings) -> list[Path]:
        name, place = entry.keys.map, entry.table.place("map")
        if not self._is_pattern(name):
            return [named_file(self._folder, name, place)]
        paths = self._matching(name)
        for other in () if entry.keys.hidden else self._hidden:
            # A pattern must not give hidden maps away. But it may pick some to show from a hidden pattern.
            secret = set(self._matching(other))
            if not (self._is_pattern(other) and secret.issuperset(self._matching(name))):
                paths = [path for path in paths if path not in secret]
        if not paths:
            hint = "A pattern counts from the task's folder, and leaves out goal files and hidden maps."
            raise HaskiError(error(place, f"No map matches `{name}`.", f"{hint} Notepad may have added `.txt`."))
        return paths

    def _is_pattern(self, name: str) -> bool:
        return any(sign in name for sign in "*?[") and not os.path.isfile(self._folder / name.replace("\\", "/"))

    def _matching(self, name: str) -> list[Path]:
        pattern = (name if self._is_pattern(name) else escape(name)).replace("\\", "/")
        names = glob(pattern, root_dir=self._folder, recursive=True)  # noqa: PTH207  (skips macOS's `._` files)
        paths = [self._folder / name for name in sorted(name.replace("\\", "/") for name in names)]
        return [path for path in paths if path.is_file() and not path.name.lower().endswith(GOAL_ENDING)]

    def _of_map(self, path: Path, entry: EntrySettings) -> tuple[list[Start], bool]:
        plan = read_plan(read_source(path, MAP))
        worlds, exhaustive = self._chosen(MapVariety(plan), entry, most=None if plan.varies else 1)
        first = worlds[0].world
        self.warnings += first.warnings
        if not first.robots:
            raise HaskiError(error(str(path), "This map has no robot.", "Add one, such as `R(0,0,1)`."))
        goal_path = path.with_name(path.stem + GOAL_ENDING)
        self._used |= {path, goal_path}
        if plan.varies and goal_path.exists():
            message = f"`{path.name}` allows many worlds, so it can't have a goal file."
            raise HaskiError(error(str(goal_path), message, "Remove this file: the solution gives each world's goal."))
        goal = self._goal(goal_path, first) if goal_path.exists() else None
        return [Start(replace(world, name=None, warnings=()), f"`{path}`", goal) for _, world in worlds], exhaustive

    def _goal(self, path: Path, start: World) -> World:
        """Walls never change, so a goal file need not repeat them; nor the robots, if only items are compared."""
        plan = read_plan(read_source(path, MAP))
        goal = plan.world(plan.smallest())
        self.warnings += goal.warnings
        robots = goal.robots or (start.robots if self._only_items else ())
        if plan.varies:
            problem = "has ranges or optional entries, but it must be one world"
        elif (goal.width, goal.height) != (start.width, start.height):
            problem = f"is {goal.width} by {goal.height} fields, but its map has `S({start.width},{start.height})`"
        elif len(robots) != len(start.robots):
            problem = f"has {counted(len(robots), 'robot')}, but its map has {len(start.robots)}"
        else:
            return World(start.width, start.height, start.walls, goal.items, robots)
        raise HaskiError(error(str(path), f"This goal {problem}."))

    def _chosen(self, variety: Variety, entry: EntrySettings, most: int | None = None) -> tuple[list[Sized], bool]:
        count = most or entry.keys.count
        if count * len(variety.largest().world.fields) <= MOST_FIELDS:
            # Hidden worlds are drawn anew, or they would be those of a shown entry with the same settings.
            worlds, exhaustive = choose_worlds(variety, count, seed=int(entry.keys.hidden))
            self._worlds += len(worlds)
            self._fields += sum(len(world.fields) for _, world in worlds)
            if self._worlds <= MOST_WORLDS and self._fields <= MOST_FIELDS:
                return worlds, exhaustive
        message = f"This is too much: a task may have {MOST_WORLDS:,} worlds, with {MOST_FIELDS:,} fields in all."
        raise HaskiError(error(entry.table.place("count"), message, "Lower `count`, or make the worlds smaller."))


def _bulk(world: World) -> tuple[int, int]:
    """What orders the worlds of different maps."""
    return len(world.fields), len(world.walls) + sum(world.items.values()) + len(world.robots)

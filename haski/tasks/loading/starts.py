"""The worlds that the entries of a task start from."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from glob import escape, glob
from pathlib import Path
from typing import NamedTuple

from haski.files import MAP, read_source
from haski.messages import Diagnostic, HaskiError, Text, error, sentences, warning
from haski.tasks.families import FAMILIES
from haski.tasks.families.recipes import FamilyVariety
from haski.tasks.families.sampling import MapVariety, Sized, Variety, choosing_worlds
from haski.tasks.loading.ends import GoalFiles, goal_paths, read_end
from haski.tasks.loading.settings import MOST_WORLDS, EntrySettings, TaskSettings, named_file
from haski.tasks.slices import Sliced
from haski.world.model import World
from haski.world.reading import read_plan

MOST_FIELDS = 3_000_000  # of all the worlds of a task together
_GOAL_FILE = re.compile(r"\.goal(-[0-9]+)?\.(map|visited)$", re.I)


class Start(NamedTuple):
    world: World
    origin: str  # the map or the family, for the teacher's messages
    goals: GoalFiles


class StartFinder:
    """Goes through the entries of one task. `warnings` gathers those of its maps."""

    def __init__(self, folder: Path, settings: TaskSettings, seed: int = 0) -> None:
        self._folder, self._seed = folder, seed
        self._hidden = [entry.worlds.map for entry in settings.entries if entry.keys.hidden and entry.worlds.map]
        self._used: set[Path] = set()
        self._worlds = self._fields = 0
        self.warnings: list[Diagnostic] = []

    def finding(self, entry: EntrySettings) -> Sliced[tuple[list[Start], bool]]:
        """From small to large, and whether they are all that the entry allows."""
        if family := entry.worlds.family:
            worlds, exhaustive = yield from self._choosing(FamilyVariety(FAMILIES[family], entry.allowed), entry)
            return [Start(world, family, {}) for _, world in worlds], exhaustive
        maps = []
        for path in self._paths(entry):
            maps.append((yield from self._of_map(path, entry)))
        starts = [start for starts, _ in maps for start in starts]
        if len(maps) > 1 and not entry.worlds.exported:
            starts.sort(key=lambda start: _bulk(start.world))
        return starts, entry.worlds.exported != "sample" and all(exhaustive for _, exhaustive in maps)

    def unused(self) -> Iterator[Diagnostic]:
        """For the maps beside the used ones that no entry has taken, as a misnamed goal file would be."""
        advice = Text("Check its name. The goal of `X.map` is `X.goal.map`, and Notepad may have added `.txt`.")
        for folder in sorted({path.parent for path in self._used}):
            for path in sorted(folder.glob("[!.]*")):
                if ".map" in path.name.lower() and path not in self._used:
                    yield warning("unused-map", str(path), Text("No `[[worlds]]` uses this file."), advice)

    def _paths(self, entry: EntrySettings) -> list[Path]:
        name, place = entry.worlds.map, entry.section.place("map")
        if not self._is_pattern(name):
            return [named_file(self._folder, name, place)]
        paths = self._matching(name)
        for other in () if entry.keys.hidden else self._hidden:
            # A pattern must not give hidden maps away. But it may pick some to show from a hidden pattern.
            secret = set(self._matching(other))
            if not (self._is_pattern(other) and secret.issuperset(self._matching(name))):
                paths = [path for path in paths if path not in secret]
        if not paths:
            advice = sentences(
                Text("A pattern counts from the task's folder, and leaves out goal files and hidden maps."),
                Text("Notepad may have added `.txt`."),
            )
            raise HaskiError(error("missing-file", place, Text("No map matches `{name}`.", name=name), advice))
        return paths

    def _is_pattern(self, name: str) -> bool:
        return any(sign in name for sign in "*?[") and not os.path.isfile(self._folder / name.replace("\\", "/"))

    def _matching(self, name: str) -> list[Path]:
        pattern = (name if self._is_pattern(name) else escape(name)).replace("\\", "/")
        names = glob(pattern, root_dir=self._folder, recursive=True)  # noqa: PTH207  (skips macOS's `._` files)
        paths = [self._folder / name for name in sorted(name.replace("\\", "/") for name in names)]
        return [path for path in paths if path.is_file() and not _GOAL_FILE.search(path.name)]

    def _of_map(self, path: Path, entry: EntrySettings) -> Sliced[tuple[list[Start], bool]]:
        plan = read_plan(read_source(path, MAP))
        worlds, exhaustive = yield from self._choosing(MapVariety(plan), entry, most=None if plan.varies else 1)
        first = worlds[0].world
        self.warnings += first.warnings
        if not first.robots:
            advice = Text("Add one, such as `R(0,0,1)`.")
            raise HaskiError(error("no-robot", str(path), Text("This map has no robot."), advice))
        paths = [*goal_paths(path)]
        self._used |= {path, *paths}
        if plan.varies and paths:
            problem = Text("`{map}` allows many worlds, so it can't have a goal file.", map=path.name)
            advice = Text("Remove this file: the solution gives each world's goal.")
            raise HaskiError(error("bad-goal", str(paths[0]), problem, advice))
        goals = {goal_path: read_end(goal_path, first, entry.rules, self.warnings) for goal_path in paths}
        yield
        return [Start(replace(world, name=None, warnings=()), str(path), goals) for _, world in worlds], exhaustive

    def _choosing(
        self, variety: Variety, entry: EntrySettings, most: int | None = None
    ) -> Sliced[tuple[list[Sized], bool]]:
        count = most or entry.worlds.count
        if count * len(variety.largest().world.fields) <= MOST_FIELDS:
            # Hidden worlds are drawn anew, or they would be those of a shown entry with the same settings.
            worlds, exhaustive = yield from choosing_worlds(variety, count, seed=self._seed + entry.keys.hidden)
            self._worlds += len(worlds)
            self._fields += sum(len(world.fields) for _, world in worlds)
            if self._worlds <= MOST_WORLDS and self._fields <= MOST_FIELDS:
                return worlds, exhaustive
        problem = Text(
            "This is too much: a task may have {worlds:,} worlds, with {fields:,} fields in all.",
            worlds=MOST_WORLDS,
            fields=MOST_FIELDS,
        )
        advice = Text("Lower `count`, or make the worlds smaller.")
        raise HaskiError(error("too-large", entry.section.place("count"), problem, advice))


def _bulk(world: World) -> tuple[int, int]:
    """What orders the worlds of different maps."""
    return len(world.fields), len(world.walls) + sum(world.items.values()) + len(world.robots)

"""The JSON of Reeborg's World, old and new. A place is `"x,y"`, from 1 at the bottom left."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from haski.mazes.formats.file import Fit, MazeFile
from haski.mazes.formats.lines import check_size, field_from_bottom, malformed, outside
from haski.mazes.maze import Maze
from haski.messages import Diagnostic, HaskiError, Source, Text, Where, all_of, error, warning
from haski.world.entries import MOST_OF_A_NUMBER
from haski.world.model import DOWN, LEFT, MOST_ROBOTS, RIGHT, UP, Robot, World, wall_between

_OBJECT = re.compile(r'^[ \t]*+\{\s*+"\w++"\s*+:', re.MULTILINE)
_OWN_KEY = re.compile(r'"(?:robots"\s*:\s*\[|(?:walls|objects|tokens)"\s*:\s*\{|(?:small_tiles|blank_canvas)"\s*:)')
_USUAL_SIZE = {"cols": 14, "rows": 12}
_FACINGS = {"east": RIGHT, "north": UP, "west": LEFT, "south": DOWN}  # an orientation counts in this order
_RANDOM_ORIENTATION = -1
_KEPT = {"robots", "walls", "objects", "tokens", "shapes", "goal", "rows", "cols", "small_tiles", "blank_canvas"}
_CHOICES = ("start_positions", "possible_initial_positions", "possible_positions", "possible_final_positions")
_IN_THE_WAY = {"tiles", "obstacles", "top_tiles", "solid_objects", "pushables", "onload", "pre", "pre_code"}


def is_json(file: MazeFile) -> bool:
    """An object, whose lists are no matrix, since its other keys say what they mean."""
    return bool(_OBJECT.match(file.unfenced.text.lstrip()))


def fit(file: MazeFile) -> Fit:
    return Fit.SURELY if _OBJECT.search(file.source.text) and _OWN_KEY.search(file.source.text) else Fit.NO


def read(source: Source) -> Maze:
    start = first.start() if (first := _OBJECT.search(source.text)) else 0
    try:
        data = json.loads(source.text[start:])
    except (ValueError, RecursionError) as failure:
        at = start + getattr(failure, "pos", 0)
        advice = Text("Look for a missing comma, quote or bracket, or save the world again in Reeborg's World.")
        raise malformed(source.span(at, at + 1), Text("This is not valid JSON."), advice) from None
    return _Reader(source, data).maze()


class _Reader:
    def __init__(self, source: Source, data: object) -> None:
        self._source = source
        if not isinstance(data, dict) or not _OWN_KEY.search(source.text):
            raise malformed(source.name, Text("This JSON has no `robots` and no `walls`, as Reeborg's worlds do."))
        self._data = data
        width, height = (self._number(data.get(key) or usual, key, least=1) for key, usual in _USUAL_SIZE.items())
        check_size(source.name, width, height)
        self._empty = World(width, height)
        self._kinds: set[str] = set()
        self._has_chance = self._has_walls_outside = False

    def maze(self) -> Maze:
        robots = [self._robot(robot) for robot in self._part(self._data, "robots", list) if robot is not None]
        if len(robots) > MOST_ROBOTS:
            problem = Text("These are too many robots: a world holds up to {most}.", most=MOST_ROBOTS)
            raise HaskiError(error("map-limit", self._where("robots"), problem))
        walls, items, home = frozenset(self._walls()), self._items(), self._home()
        notes = tuple(self._losses(home if items and set(items) != {home} else None))
        if home is not None and not items:
            items = {home: 1}
        world = World(self._empty.width, self._empty.height, walls, items, tuple(robots), warnings=notes)
        return Maze(world, "reeborg")

    def _robot(self, robot: object) -> Robot:
        if not isinstance(robot, dict):
            raise self._unreadable("robots")
        key = "orientation" if "orientation" in robot else "_orientation"  # the older key counts, as in Reeborg
        orientation = self._number(robot.get(key, 0), key, least=_RANDOM_ORIENTATION, most=3)
        self._has_chance |= orientation == _RANDOM_ORIENTATION
        self._note_choices(robot)
        bag = self._part(robot, "objects", dict) or {"token": robot.get("tokens", 0)}
        facing = list(_FACINGS.values())[max(0, orientation)]
        return Robot(self._position(robot, "robots"), facing, self._count(bag, "robots"))

    def _walls(self) -> Iterator[tuple[int, int]]:
        for place, sides in self._part(self._data, "walls", dict).items():
            if not isinstance(sides, list) or not (names := {str(side).strip().lower() for side in sides}) <= set(
                _FACINGS
            ):
                raise self._unreadable(place)
            if (field := field_from_bottom(self._empty, *self._place(place))) is None:  # left over from a larger size
                self._has_walls_outside = True
                continue
            for side in names:
                if (other := self._empty.beside(field, _FACINGS[side])) is not None:
                    yield wall_between(field, other)

    def _items(self) -> dict[int, int]:
        """Old worlds have `tokens` and `shapes` in place of `objects`."""
        piles = [
            *self._part(self._data, "objects", dict).items(),
            *((place, {"token": count}) for place, count in self._part(self._data, "tokens", dict).items()),
            *((place, {str(shape): 1}) for place, shape in self._part(self._data, "shapes", dict).items()),
        ]
        items = Counter[int]()
        for place, pile in piles:
            field = self._inside(*self._place(place), place)
            items[field] = min(items[field] + self._count(pile, place), MOST_OF_A_NUMBER)
        return dict(+items)

    def _home(self) -> int | None:
        """Where the robot should end."""
        goal = self._part(self._data, "goal", dict)
        self._note_choices(goal)
        return self._position(position, "position") if (position := self._part(goal, "position", dict)) else None

    def _losses(self, home: int | None) -> Iterator[Diagnostic]:
        def loss(problem: Text, advice: Text | None = None) -> Diagnostic:
            return warning("maze-loss", self._source.name, problem, advice)

        dropped = [key for key, value in self._data.items() if value and key not in _KEPT]
        dropped += [f"goal.{key}" for key in self._part(self._data, "goal", dict) if key not in ("position", *_CHOICES)]
        if dropped:
            keys = all_of(f"`{key[:30]}`" for key in dropped[:20])
            risk = Text("So a path may lead through water, a fence, or a wall that the world's code would build.")
            problem = Text("A map has no place for these parts of the world, so I dropped them: {keys}.", keys=keys)
            yield loss(problem, risk if _IN_THE_WAY.intersection(dropped) else None)
        if home is not None:
            place = Maze(self._empty).place(home)
            problem = Text("A map's goals are its items, so I dropped the goal at {place}.", place=place)
            yield loss(problem, Text("Solve it with `{option} {place}`.", option="--goal", place=place))
        if len(self._kinds) > 1:
            yield loss(Text("This world has several kinds of object, and all of them became items."))
        if self._has_chance:
            yield loss(Text("This world leaves something to chance. I took its saved places and its largest numbers."))
        if self._has_walls_outside:
            yield loss(Text("Some walls lie outside the world, so I dropped them."))

    def _note_choices(self, owner: dict[str, Any]) -> None:
        self._has_chance |= any(len(self._part(owner, key, list)) > 1 for key in _CHOICES)

    def _count(self, pile: object, key: str) -> int:
        """Of all kinds together. A number may be `"infinite"`, or a range such as `"1-5"`."""
        if not isinstance(pile, dict):
            raise self._unreadable(key)
        total = 0
        for kind, amount in pile.items():
            if isinstance(amount, str) and (chance := re.fullmatch(r"[0-9]+ *- *([0-9]+)", amount)):
                amount, self._has_chance = chance[1], True
            if count := MOST_OF_A_NUMBER if amount in ("infinite", "Infinity") else self._number(amount, key):
                self._kinds.add(kind)
                total += count
        return min(total, MOST_OF_A_NUMBER)

    def _position(self, owner: dict[str, Any], key: str) -> int:
        return self._inside(self._number(owner.get("x"), key), self._number(owner.get("y"), key), key)

    def _place(self, place: str) -> tuple[int, int]:
        if not (pair := re.fullmatch(r" *(-?[0-9]{1,9}) *, *(-?[0-9]{1,9}) *", place)):
            raise self._unreadable(place)
        return int(pair[1]), int(pair[2])

    def _inside(self, x: int, y: int, key: str) -> int:
        if (field := field_from_bottom(self._empty, x, y)) is None:
            raise outside(self._empty, self._where(key))
        return field

    def _number(self, value: object, key: str, least: int = 0, most: int = MOST_OF_A_NUMBER) -> int:
        """Reeborg's editor saves some numbers as text."""
        if (
            not re.fullmatch("-?[0-9]{1,10}", digits := str(value).removesuffix(".0"))
            or not least <= int(digits) <= most
        ):
            raise self._unreadable(key)
        return int(digits)

    def _part(self, owner: dict[str, Any], key: str, kind: type) -> Any:
        if not isinstance(part := owner.get(key) or kind(), kind):
            raise self._unreadable(key)
        return part

    def _unreadable(self, key: str) -> HaskiError:
        return malformed(self._where(key), Text("I can't read what this world says about `{key}`.", key=key[:30]))

    def _where(self, key: str) -> Where:
        """JSON's values know no places, so only a key that stands once in the file can be shown."""
        text, quoted = self._source.text, f'"{key}"'
        at = text.find(quoted)
        return self._source.span(at, at + len(quoted)) if text.count(quoted) == 1 else self._source.name

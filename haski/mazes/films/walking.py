"""Films of the methods that walk: along a wall, or by backtracking."""

from typing import NamedTuple

from haski.mazes.events import ENTER, TURN, Event
from haski.mazes.films.film import Frontier
from haski.mazes.films.replay import Mark
from haski.mazes.films.solving import Recording, SolvingFilm
from haski.mazes.maze import Maze
from haski.mazes.solve import HANDS, Method
from haski.mazes.walking import LEFT_HAND, RIGHT_HAND, TRY_ORDER
from haski.messages import Plural, Text, sentences
from haski.world.model import Robot
from haski.world.words import DIRECTIONS, FACING_PHRASES


class WalkingFilm(SolvingFilm):
    def robot_at(self, step: int) -> Robot:
        _, field, facing, _ = self.events[max(1, min(step, self.search_steps)) - 1]
        return Robot(field, facing)

    def figures(self) -> dict[Text, int]:
        marks, path = self.replay.marks, max(0, len(self.replay.stack) - 1)
        explored = marks.count(Mark.ON_STACK) + marks.count(Mark.DEAD_END)
        return {Text("moves walked"): self.replay.walked, Text("explored"): explored, Text("way so far"): path}


class HandWords(NamedTuple):
    title: Text
    rule: Text
    hand: Text
    turns_towards: Text
    turns_away: Text
    steps_along: Text


_HAND_WORDS = {
    LEFT_HAND: HandWords(
        Text("The left-hand rule"),
        Text(
            "Keep the left hand on the wall. If the left side is open, turn left and step. "
            "Otherwise turn right until the front is open, and step."
        ),
        Text("its left hand"),
        Text("The left side is open, so it turns left."),
        Text("There are walls on the left and in front, so it turns right."),
        Text("A wall is on the left and the front is open, so it steps."),
    ),
    RIGHT_HAND: HandWords(
        Text("The right-hand rule"),
        Text(
            "Keep the right hand on the wall. If the right side is open, turn right and step. "
            "Otherwise turn left until the front is open, and step."
        ),
        Text("its right hand"),
        Text("The right side is open, so it turns right."),
        Text("There are walls on the right and in front, so it turns left."),
        Text("A wall is on the right and the front is open, so it steps."),
    ),
}


class WallFilm(WalkingFilm):
    def __init__(self, maze: Maze, method: Method, search: Recording) -> None:
        super().__init__(maze, method, search)
        self.hand = HANDS[method]
        self._words = _HAND_WORDS[self.hand]
        self.title, self.rule = self._words.title, self._words.rule
        self.legend = {
            "hand": self._words.hand,
            "goal": Text("goal"),
            Mark.ON_STACK: Text("the way so far"),
            Mark.DEAD_END: Text("dead end, wiped from the way"),
            "path": Text("the path, retraced"),
        }

    def _explain(self, event: Event) -> Text:
        action, field, facing, _ = event
        if self.step == 1:
            return Text("It starts at {place}, {facing}.", place=self.maze.place(field), facing=FACING_PHRASES[facing])
        last_action, _, last_facing, _ = self.events[self.step - 2]
        if action == TURN:
            return self._words.turns_towards if facing == (last_facing + self.hand) % 4 else self._words.turns_away
        steps = Text("The front is open now, so it steps.") if last_action == TURN else self._words.steps_along
        return sentences(steps, None if action == ENTER else Text("It has been here before: that was a dead end."))


class BacktrackingFilm(WalkingFilm):
    title = Text("Backtracking")
    rule = Text(
        "Try 1 right, 2 up, 3 left, 4 down, and step to the first field that is new. Where there is none, "
        "back out. The stack remembers the way."
    )

    def __init__(self, maze: Maze, search: Recording) -> None:
        super().__init__(maze, "backtrack", search)
        self.legend = {
            "goal": Text("goal"),
            Mark.ON_STACK: Text("on the stack"),
            Mark.DEAD_END: Text("backed out of"),
            "path": Text("the path, retraced"),
        }

    def waiting(self) -> Frontier:
        return self._top_of_stack(Text("x (row)"), Text("y (column)"), Text("c (way)"))

    def _explain(self, event: Event) -> Text:
        action, field, facing, _ = event
        place = self.maze.place(field)
        if self.step == 1:
            return Text("It puts the start, {place}, on the stack.", place=place)
        if action == ENTER:
            way = Text(
                "The first way that it can try is {number}, {direction}.",
                number=TRY_ORDER.index(facing) + 1,
                direction=DIRECTIONS[facing],
            )
            return sentences(way, Text("It steps to {place}, and puts that on the stack.", place=place))
        return Text(
            "No way is left to try here. It takes its field off the stack, and backs out to {place}.", place=place
        )


class AllPathsFilm(BacktrackingFilm):
    title = Text("Backtracking: all paths")
    rule = Text(
        "Try 1 right, 2 up, 3 left, 4 down, wherever the goal can still be reached. At the goal, note the path. "
        "Then back out, and try the ways that are left."
    )

    def __init__(self, maze: Maze, search: Recording, paths: int, has_more: bool) -> None:
        super().__init__(maze, search)
        self._paths, self._has_more = paths, has_more
        self.legend["path"] = Text("the first path, retraced")

    def sentence(self) -> Text:
        if self.event and self.event[0] == ENTER and self.event[1] in self.maze.world.items:
            return Plural(
                "At the goal. This is path {number}, with {count:,} move.",
                "At the goal. This is path {number}, with {count:,} moves.",
                count=len(self.replay.stack) - 1,
                number=self.replay.arrivals,
            )
        return super().sentence()

    def figures(self) -> dict[Text, int]:
        replay = self.replay
        return {
            Text("moves walked"): replay.walked,
            Text("on the stack"): len(replay.stack),
            Text("paths found"): replay.arrivals,
        }

    def _result(self) -> Text:
        if not self._paths:
            return super()._result()
        total: Text = Plural("Found {count:,} path in all.", "Found {count:,} paths in all.", count=self._paths)
        if self._has_more:
            total = Text("There are more paths than these {paths}.", paths=self._paths)
        first = Plural("The first has {count:,} move.", "The first has {count:,} moves.", count=self.solution.moves)
        return sentences(total, first)

"""A run as scenes, for a screen and for saved pictures."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from operator import itemgetter

from haski.engine.timeline import Timeline
from haski.world.model import DOWN, RIGHT
from haski.world.scene import TRAIL_COLOURS, Scene, Trail, pose_between

KEEP_EVERY = 4096


class RunScenes:
    """Shows a timeline at any moment. That costs little, however long the trails are."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        start = timeline.front.start
        blank: Sequence[Trail] = [bytes(len(start.fields))] * min(len(start.robots), TRAIL_COLOURS)
        self._kept = [blank]  # the trails after every `KEEP_EVERY` moves
        self._trails_after = lru_cache(maxsize=2)(self._trails_anew)  # a window asks for now, and for the end

    def scene_at(self, moment: float) -> Scene:
        """Between two ticks, the robots are on their way."""
        tick, share = int(moment), moment % 1
        _, world, steps, *_ = self.timeline.look(tick)
        scene = Scene(world, trails=self.trails_at(tick))
        if not share:
            return scene
        poses = [
            pose_between(world, robot, step.after, share, step.missed)
            if (step := steps.get(index))
            else pose_between(world, robot, robot, share)
            for index, robot in enumerate(world.robots)
        ]
        return replace(scene, poses=poses)

    def trails_at(self, tick: int) -> Sequence[Trail]:
        return self._trails_after(bisect_right(self.timeline.moves, tick, key=itemgetter(0)))

    def _trails_anew(self, moves: int) -> Sequence[Trail]:
        stretch = moves // KEEP_EVERY
        while len(self._kept) <= stretch:
            self._kept.append(self._walked(len(self._kept) - 1, KEEP_EVERY))
        return self._walked(stretch, moves % KEEP_EVERY)

    def _walked(self, stretch: int, moves: int) -> Sequence[Trail]:
        """Kept trails, with that many more moves."""
        trails, width = [*map(bytearray, self._kept[stretch])], self.timeline.front.start.width
        for _, robot, start, end in self.timeline.moves[stretch * KEEP_EVERY : stretch * KEEP_EVERY + moves]:
            trails[robot % len(trails)][min(start, end)] |= 1 << (DOWN if abs(start - end) == width else RIGHT)
        return trails

"""A run as scenes, for the window and for saved pictures."""

from bisect import bisect_right
from dataclasses import replace
from operator import itemgetter

from haski.drawing.pictures import Frame, check_picture_name, save_picture
from haski.drawing.scene import Scene, Trail, pose_between
from haski.drawing.themes import ROBOT_COLOURS
from haski.engine.timeline import Timeline
from haski.files import FilePath
from haski.world.model import DOWN, RIGHT


class Film:
    """Shows a timeline at any moment. Moving a little way costs little, however long the trails are."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        start = timeline.front.start
        self._trails = [bytearray(len(start.fields)) for _ in start.robots[: len(ROBOT_COLOURS)]]  # one a colour
        self._moves_seen = 0
        self._marks: list[tuple[int, bytearray, int, int]] = []  # a move's number, and the bit that it set

    def scene_at(self, moment: float) -> Scene:
        """Between two ticks, the robots are on their way. The trails are only lent, until the next call."""
        tick, share = int(moment), moment % 1
        _, world, steps, _ = self.timeline.look(tick)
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

    def trails_at(self, tick: int) -> list[Trail]:
        moves, width = self.timeline.moves, self.timeline.front.start.width
        wanted = bisect_right(moves, tick, key=itemgetter(0))
        while self._marks and self._marks[-1][0] >= wanted:
            _, trail, field, bit = self._marks.pop()
            trail[field] ^= bit
        for number in range(self._moves_seen, wanted):
            _, robot, start, end = moves[number]
            trail, field = self._trails[robot % len(self._trails)], min(start, end)
            bit = 1 << (DOWN if abs(start - end) == width else RIGHT)
            if not trail[field] & bit:
                trail[field] |= bit
                self._marks.append((number, trail, field, bit))
        self._moves_seen = wanted
        return list(self._trails)


def save_run_picture(path: FilePath, timeline: Timeline) -> None:
    """As a `.png`, the final world with trails; as a `.gif`, the whole run, thinned."""
    check_picture_name(path)
    ticks, film = timeline.compute_all().ticks, Film(timeline)

    def frame_at(moment: float) -> Frame:
        return Frame(film.scene_at(moment), f"Tick {int(moment):,} of {ticks:,}")

    save_picture(path, frame_at, ticks, glide=True)

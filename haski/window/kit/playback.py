"""A place in something that goes step by step, and how it moves as time passes."""

from math import ceil, inf

SPEEDS = (1, 2, 4, 8, 16, 40, 100, 1_000, 10_000, inf)  # ticks a second
GLIDE = 7  # ticks a second, for a single step


class Playback:
    """Its owner keeps `length` and `complete` up to date while the steps are being computed."""

    def __init__(self, length: int = 0, complete: bool = True) -> None:
        self.length, self.complete = length, complete
        self.tick = 0  # how many steps are done
        self.moment = 0.0  # what to show: `tick`, or somewhere on the way to or from it
        self.playing = False
        self.speed = SPEEDS.index(4)
        self.rushing = False  # playing as fast as it goes, whatever the speed

    @property
    def at_end(self) -> bool:
        return self.complete and self.tick >= self.length

    def play(self) -> None:
        if self.at_end:
            self.seek(0)
        self.playing, self.rushing = True, False

    def pause(self) -> None:
        if self.playing:
            self.tick = min(ceil(self.moment), self.length)
        self.playing = self.rushing = False

    def seek(self, tick: int) -> None:
        self.pause()
        self.moment = self.tick = max(0, min(tick, self.length))

    def step(self, by: int = 1) -> None:
        start = self.tick
        self.seek(start + by)
        self.moment = start

    def to_end(self) -> None:
        self.seek(self.length)
        self.playing = self.rushing = not self.complete

    def set_speed(self, speed: int) -> None:
        self.speed = max(0, min(speed, len(SPEEDS) - 1))

    def update(self, seconds: float) -> bool:
        """Returns whether anything moves."""
        if self.playing:
            speed = inf if self.rushing else SPEEDS[self.speed]
            limit, final = self.limit()
            self.moment = min(limit, inf if speed == inf else self.moment + speed * seconds)
            self.tick = int(self.moment)
            if final and self.tick == limit:
                self.arrive()
        elif self.moment < self.tick:
            self.moment = min(self.tick, self.moment + GLIDE * seconds)
        elif self.moment > self.tick:
            self.moment = max(self.tick, self.moment - GLIDE * seconds)
        else:
            return False
        return True

    def limit(self) -> tuple[int, bool]:
        """How far playing may go for now, and whether it is to stop there."""
        return self.length, self.complete

    def arrive(self) -> None:
        self.pause()

"""What the teacher's routes keep between requests."""

from functools import lru_cache
from typing import NamedTuple

from haski.classroom.room import Room
from haski.classroom.teacher.marks import Marks
from haski.classroom.teacher.watching import Watch


class Desk(NamedTuple):
    watch: Watch
    marks: Marks


@lru_cache(maxsize=4)  # a process serves one class
def desk_of(room: Room) -> Desk:
    return Desk(Watch(room), Marks(room.folder))

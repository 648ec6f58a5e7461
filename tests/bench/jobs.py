"""The jobs that Haski and its peers are timed on, each written three times.

Karel turns left where Haski turns right. So the peers get each world upside down, and all perform the same commands.
"""

from dataclasses import replace
from typing import NamedTuple

from haski.mazes.generate import new_maze
from haski.world.model import RIGHT, Robot, World


class Job(NamedTuple):
    world: World
    haski: str
    stanford: object  # a function of a KarelProgram
    rekarel: str
    target: int | None  # times stanfordkarel


def turn(karel, times):
    for _ in range(times):
        karel.turn_left()


FERRY = """
main  = While field_has_item (take_item &> cross &> drop_item &> cross)
cross = While front_free go_forward &> Repeat 2 turn_right
"""
FERRY_REKAREL = """
void cross() { while (frontIsClear) move(); turnleft(); turnleft(); }
program() { while (nextToABeeper) { pickbeeper(); cross(); putbeeper(); cross(); } }
"""


def ferry(karel):
    def cross():
        while karel.front_is_clear():
            karel.move()
        turn(karel, 2)

    while karel.beepers_present():
        karel.pick_beeper()
        cross()
        karel.put_beeper()
        cross()


FOLLOW = """
main = While is_carrying (DoWhile step (Not field_has_item) &> drop_item)
step = IfThenElse right_free (turn_right &> go_forward) (IfThenElse front_free go_forward (Repeat 3 turn_right))
"""
FOLLOW_REKAREL = """
void step() {
  if (leftIsClear) { turnleft(); move(); } else if (frontIsClear) move(); else { turnleft(); turnleft(); turnleft(); }
}
program() { while (anyBeepersInBeeperBag) { step(); while (notNextToABeeper) step(); putbeeper(); } }
"""


def follow(karel):
    def step():
        if karel.left_is_clear():
            karel.turn_left()
            karel.move()
        elif karel.front_is_clear():
            karel.move()
        else:
            turn(karel, 3)

    while karel.beepers_in_bag():
        step()
        while karel.no_beepers_present():
            step()
        karel.put_beeper()


RETURN = """
main = Repeat 25 (walk &> Repeat 2 turn_right)
walk = IfThenElse front_free (go_forward &> walk &> go_forward) (
       IfThenElse right_free (turn_right &> walk &> turn_left) (
       IfThenElse left_free (turn_left &> walk &> turn_right) (Repeat 2 turn_right)))
turn_left = Repeat 3 turn_right
"""
RETURN_REKAREL = """
void walk() {
  if (frontIsClear) { move(); walk(); move(); }
  else if (leftIsClear) { turnleft(); walk(); turnleft(); turnleft(); turnleft(); }
  else if (rightIsClear) { turnleft(); turnleft(); turnleft(); walk(); turnleft(); }
  else { turnleft(); turnleft(); }
}
program() { iterate (25) { walk(); turnleft(); turnleft(); } }
"""


def there_and_back(karel):
    def walk():
        if karel.front_is_clear():
            karel.move()
            walk()
            karel.move()
        elif karel.left_is_clear():
            karel.turn_left()
            walk()
            turn(karel, 3)
        elif karel.right_is_clear():
            turn(karel, 3)
            walk()
            karel.turn_left()
        else:
            turn(karel, 2)

    for _ in range(25):
        walk()
        turn(karel, 2)


COUNT = "main = IfThen field_has_item (take_item &> main &> drop_item)"
COUNT_REKAREL = """
void count() { if (nextToABeeper) { pickbeeper(); count(); putbeeper(); } }
program() { count(); }
"""


def count(karel):
    if karel.beepers_present():
        karel.pick_beeper()
        count(karel)
        karel.put_beeper()


def ferries(robots, heap):
    starts = [20 * row for row in range(robots)]
    return World(items=dict.fromkeys(starts, heap), robots=tuple(Robot(start, RIGHT) for start in starts))


def serpentine(side):
    """One corridor that winds through every field."""
    gaps = {side * row + (0 if row % 2 else side - 1) for row in range(side)}
    walls = frozenset((field, field + side) for field in range(side * (side - 1)) if field not in gaps)
    return World(side, side, walls, robots=(Robot(0, RIGHT),))


MAZE = replace(new_maze(20, 15, seed=1), robots=(Robot(0, RIGHT, carrying=900),))
HEAP = World(items={0: 250_000}, robots=(Robot(0, RIGHT),))

JOBS = {
    "ferrying items": Job(ferries(1, 12_000), FERRY, ferry, FERRY_REKAREL, 25),
    "wall following": Job(MAZE, FOLLOW, follow, FOLLOW_REKAREL, 25),
    "deep recursion": Job(serpentine(100), RETURN, there_and_back, RETURN_REKAREL, 8),
    "ten robots": Job(ferries(10, 1_200), FERRY, ferry, FERRY_REKAREL, 8),
    "recursion on the spot": Job(HEAP, COUNT, count, COUNT_REKAREL, None),
}

from haski.workspace.maze_maker import MazeMaker
from haski.world.model import DOWN, RIGHT


def act(maker, name):
    next(action for group in maker.actions().values() for action in group if action.name == name).run()


def finished(maker):
    act(maker, "result")
    return maker.view().lab.scene


def ways(openings):
    return [sides & (1 << RIGHT | 1 << DOWN) for sides in openings]


def test_the_maze_that_was_carved_is_the_one_that_is_solved():
    maker = MazeMaker(seed=1)
    act(maker, "loops")
    carved = ways(finished(maker).faint_openings)
    act(maker, "solve")
    act(maker, "bfs")
    assert ways(finished(maker).openings) == carved
    assert [stage.name for stage in maker.view().stages if stage.on] == ["solve"]


def test_a_new_maze_keeps_its_size_and_is_another():
    maker = MazeMaker(seed=1)
    act(maker, "size-20")
    first = bytes(finished(maker).faint_openings)
    act(maker, "new-maze")
    second = finished(maker)
    assert (second.width, second.height) == (20, 15) and bytes(second.faint_openings) != first

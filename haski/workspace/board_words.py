"""A board for someone who does not see it: as a whole, field by field, and step by step."""

from haski.mazes.films.replay import Mark
from haski.mazes.films.scene import MazeScene
from haski.messages import Plural, Text, joined, sentences
from haski.workspace.maze_lab import MazeLabView
from haski.workspace.workbench import WorkbenchView
from haski.world.model import FACINGS
from haski.world.scene import Scene
from haski.world.words import DIRECTIONS, field_in_words, robot_in_words

_APART = "  ·  "


def board_in_words(scene: Scene | MazeScene) -> Text:
    if isinstance(scene, MazeScene):
        return Text("A maze of {width} by {height} fields.", width=scene.width, height=scene.height)
    world = scene.world
    return sentences(
        Text("A world of {width} by {height} fields.", width=world.width, height=world.height),
        robot_in_words(world, scene.selected or 0) if world.robots else None,
        Plural("{count:,} field has items.", "{count:,} fields have items.", count=len(world.items)),
    )


def field_of_scene(scene: Scene, field: int) -> Text:
    parts = [field_in_words(scene.world, field), _walls(scene.world.openings[field])]
    if goal := scene.goal:
        facings = [robot.facing for robot in goal.robots if robot.field == field and "field" in scene.compare]
        if facings and "facing" in scene.compare:
            parts.append(Text("goal: a robot ends here and faces {direction}", direction=DIRECTIONS[facings[0]]))
        elif facings:
            parts.append(Text("goal: a robot ends here"))
        if "items" in scene.compare and (wanted := goal.items.get(field, 0)) != scene.world.items.get(field, 0):
            parts.append(Plural("goal: {count:,} item here", "goal: {count:,} items here", count=wanted))
    for number, fields in enumerate(scene.to_visit, 1):
        if field in fields:
            several = Text("goal: robot {robot} has yet to stand here", robot=number)
            parts.append(several if scene.to_visit[1:] else Text("goal: the robot has yet to stand here"))
    if any(miss.field == field for miss in scene.misses):
        parts.append(Text("a command missed here"))
    return joined(_APART, parts)


def field_of_maze(lab: MazeLabView, field: int) -> Text:
    scene, legend = lab.scene, lab.legend
    row, column = divmod(field, scene.width)
    walker, cost = scene.walker, scene.costs[field]
    parts = [
        Text("Row {row}, column {column}", row=row, column=column),
        _walls((scene.faint_openings or scene.openings)[field]),
        Text("goal") if field in scene.goals else None,
        Text("start") if any(robot.field == field for robot in scene.robots) else None,
        Text("the robot is here") if walker and (int(walker.y), int(walker.x)) == (row, column) else None,
        legend.get(Mark(scene.marks[field])),
        None if walker or cost is None else Text("number {cost}", cost=cost),
        legend.get("path") if scene.is_on_path(field) else None,
    ]
    return joined(_APART, filter(None, parts))


def step_in_words(shown: WorkbenchView | MazeLabView) -> Text | None:
    """None while it plays, and on the way to a step."""
    playback = shown.playback
    if playback.playing or playback.moment != playback.tick:
        return None
    if isinstance(shown, MazeLabView):
        return sentences(Text("Step {step:,}.", step=playback.tick), shown.sentence)
    world, coming = shown.scene.world, shown.marks.next
    return sentences(
        Text("Tick {tick:,}.", tick=playback.tick),
        Text("A command missed.") if playback.tick in playback.misses else None,
        robot_in_words(world, shown.scene.selected or 0) if world.robots else None,
        Text("Next is `{code}`, in line {line}.", code=" ".join(coming.text.split()), line=coming.line)
        if coming
        else None,
    )


def _walls(openings: int) -> Text:
    sides = [DIRECTIONS[facing] for facing in FACINGS if not openings >> facing & 1]
    return Text("walls: {sides}", sides=joined(", ", sides)) if sides else Text("no walls")

"""What a debugger can do beyond playing."""

from functools import partial

from haski.messages import Text
from haski.workspace.actions import Action
from haski.workspace.controls import Controls
from haski.workspace.debugger.debugger import Debugger


def stepping_actions(debugger: Debugger, controls: Controls) -> list[Action]:
    more, actions = not debugger.at_end, []
    if controls.calls:
        over, out = Text("Step over: do a whole call at once"), Text("Step out: finish this call")
        actions.append(Action(Text("Over"), debugger.step_over, ("F8", "Down"), "over", over, more, name="over"))
        actions.append(Action(Text("Out"), debugger.step_out, ("Shift+F8", "Up"), "out", out, more, name="out"))
    if controls.conditions:
        on, tip = debugger.stops_at_conditions, Text("Let Step stop at each condition, and show its answer")
        switch = partial(setattr, debugger, "stops_at_conditions", not on)
        actions.append(Action(Text("Decisions"), switch, ("Shift+F7",), "branch", tip, on=on, name="conditions"))
    return actions


def next_robot_action(debugger: Debugger, robots: int) -> Action:
    watch = partial(setattr, debugger, "robot", (debugger.robot + 1) % max(1, robots))
    return Action(Text("Watch the next robot"), watch, ("Ctrl+R", "Tab"), enabled=robots > 1, name="next-robot")


def preview_action(debugger: Debugger) -> Action:
    on, tip = debugger.preview, Text("Show faintly where the robot will go")
    switch = partial(setattr, debugger, "preview", not on)
    return Action(Text("Preview"), switch, ("Ctrl+P",), "eye", tip, on=on, name="preview")

"""What the message panel says: the mistakes in the texts, with their fixes, and how the run goes."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from math import inf
from typing import Literal, NamedTuple

from haski.engine.result import Result, summary
from haski.language.repair.mistakes import choice_between
from haski.language.vocabulary import WORDS
from haski.messages import Diagnostic, Fix, Plural, Span, Text, lines, sentences
from haski.tasks.course import within_taught
from haski.tasks.differences import told
from haski.tasks.goals import Goal
from haski.tasks.visits import Visited, visited_by
from haski.workspace.actions import Action, nothing
from haski.workspace.buffer import Buffer
from haski.workspace.debugger.debugger import Debugger

MOST_DIFFERENCES = 3
MOST_LINES, LONGEST_LINE = 4, 120  # shown of what a fix would write

Tone = Literal["error", "warning", "endless", "good", "info"]


class FixButton(NamedTuple):
    action: Action
    outcome: str | None  # the changed lines as they would become, unless the fix is sure or its title shows them


class Note(NamedTuple):
    tone: Tone
    text: Text
    advice: Text | None = None
    span: Span | None = None  # is marked in the text, and a click on the note goes there
    code: str = ""
    fixes: Sequence[FixButton] = ()


INVITATION = Text("Press Play to watch it, or Step to go tick by tick.")


def note_of(diagnostic: Diagnostic) -> Note:
    return Note(diagnostic.severity, diagnostic.problem, diagnostic.advice, diagnostic.span, diagnostic.code)


def problem_notes(
    problems: Sequence[Diagnostic], apply: Callable[[Fix], object], taught: Collection[str] = WORDS
) -> list[Note]:
    """Gaps are no mistakes, so all of them get one calm note."""
    mistakes = (within_taught(problem, taught) for problem in problems if problem.code != "gap")
    notes = [_with_buttons(problem, number, apply) for number, problem in enumerate(mistakes)]
    if gaps := [problem for problem in problems if problem.code == "gap"]:
        left = Plural("{count:,} gap is left to fill.", "{count:,} gaps are left to fill.", count=len(gaps))
        notes.append(Note("info", left, Text("Click a gap, then click or type what belongs there."), code="gap"))
    return notes


def note_actions(notes: Sequence[Note], buffer: Buffer, go_to: Callable[[Span], object]) -> list[Action]:
    """The keys for what the mouse does in the message panel."""
    spans, fixes = [note.span for note in notes if note.span], [fix.action for note in notes for fix in note.fixes]
    here = [number for number, span in enumerate(spans) if (span.source, span.start) == (buffer.source, buffer.anchor)]

    def go() -> None:
        go_to(spans[(here[-1] + 1) % len(spans) if here else 0])

    fix = fixes[0].run if fixes else nothing
    return [
        Action(Text("Go to the next mistake"), go, ("F2",), enabled=bool(spans), name="next-mistake"),
        Action(Text("Use the first fix"), fix, ("Ctrl+.",), enabled=bool(fixes), name="first-fix"),
    ]


def run_notes(debugger: Debugger, goal: Goal | None, taught: Collection[str] = WORDS) -> list[Note]:
    notes = []
    if debugger.stopped_by:
        paused = Text("Paused at the breakpoint in line {line}.", line=debugger.stopped_by[1])
        notes.append(Note("info", paused, code="breakpoint"))
    if result := debugger.result:
        notes += (
            [_finish(debugger, result, goal)] if result.outcome == "finished" else _failure(debugger, result, taught)
        )
    elif debugger.timeline:
        going = Plural("Still going after {count:,} tick…", "Still going after {count:,} ticks…", count=debugger.length)
        notes.append(Note("info", going, Text("You can play it meanwhile."), code="still-going"))
    return notes


def visited_in(debugger: Debugger, goal: Goal | None, tick: float = inf) -> Visited:
    """Up to that tick, if the goal asks for it."""
    if not (goal and goal.visited and (timeline := debugger.timeline)):
        return ()
    return visited_by(timeline.front.start, ((robot, to) for at, robot, _, to in timeline.moves if at <= tick))


def _with_buttons(problem: Diagnostic, number: int, apply: Callable[[Fix], object]) -> Note:
    """Where there is a choice, the advice may list the fixes and their titles quote the code. Each is shown once."""
    fixes, advice, buttons = problem.fixes, problem.advice, []
    for place, fix in enumerate(fixes):
        is_clear = fix.sure or (len(fixes) > 1 and "code" in fix.title.values)
        action = Action(fix.title, partial(apply, fix), name=f"fix-{number}-{place}")
        buttons.append(FixButton(action, None if is_clear else _outcome_of(fix)))
    if fixes[1:] and advice == choice_between(fixes):
        advice = Text("I can read this in more than one way. Which did you mean?")
    return note_of(problem)._replace(advice=advice, fixes=buttons)


def _finish(debugger: Debugger, result: Result, goal: Goal | None) -> Note:
    visited = visited_in(debugger, goal)
    if not debugger.at_end:
        reach = None
        if goal:
            reach = (
                Text("It will reach the goal.")
                if goal.is_reached(result.world, visited)
                else Text("It will not reach the goal.")
            )
        advice = None if debugger.begun or debugger.playing else INVITATION
        return Note("info", sentences(_forecast(result), reach), advice, code="will-finish")
    if not goal:
        return Note("good", summary(result), code="finished")
    if differences := goal.differences(result.world, visited):
        advice = lines(*told(differences, MOST_DIFFERENCES))
        return Note("warning", Text("Finished, but the goal is not reached."), advice, code="goal-missed")
    return Note("good", Text("The goal is reached on this world."), summary(result), code="goal-reached")


def _forecast(result: Result) -> Text:
    if misses := sum(robot.misses for robot in result.robots):
        return Plural(
            "This run will finish after {count:,} tick, with {misses}.",
            "This run will finish after {count:,} ticks, with {misses}.",
            count=result.ticks,
            misses=Plural("{count:,} miss", "{count:,} misses", count=misses),
        )
    return Plural(
        "This run will finish after {count:,} tick.", "This run will finish after {count:,} ticks.", count=result.ticks
    )


def _failure(debugger: Debugger, result: Result, taught: Collection[str]) -> list[Note]:
    """A crash is red only once it has happened."""
    reasons = [note_of(within_taught(found, taught)) for found in result.diagnostics if found.severity == "error"]
    if result.outcome == "crashed" and not debugger.at_end:
        coming = Text("This run will crash in tick {tick:,}.", tick=result.ticks)
        return [Note("warning", coming, Text("Press Play to see how."), reasons[0].span, "will-crash")]
    if result.outcome == "endless":
        reasons = [reason._replace(tone="endless") for reason in reasons]
    return [*reasons, Note("info", summary(result), code=result.outcome)]


def _outcome_of(fix: Fix) -> str:
    """Only the lines that change, and of a long one the part around the change."""
    changed, growth = fix.edits[0].span.source.edited(fix.edits), 0
    rows: dict[int, str] = {}
    for span, text in sorted(fix.edits, key=lambda edit: edit.span[1:]):
        written = changed.span(span.start + growth, span.start + growth + len(text))
        for line in range(written.line, written.after.line + 1):
            rows.setdefault(line, _excerpt(changed.lines[line - 1], written.column if line == written.line else 0))
        growth += len(text) - (span.end - span.start)
    shown = [row for row in rows.values() if row.strip()]
    return "\n".join(shown[:MOST_LINES] + ["…"] * (len(shown) > MOST_LINES))


def _excerpt(line: str, column: int) -> str:
    start = max(0, min(column - LONGEST_LINE // 2, len(line) - LONGEST_LINE))
    return "…" * bool(start) + line[start : start + LONGEST_LINE] + "…" * (len(line) > start + LONGEST_LINE)

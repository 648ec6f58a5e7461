"""What happened at a place in a failing run. Each function gives None if that never happened.

The sentences say what the robot did, and may ask a question. They never say what to write.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from haski.advice.traces import Moment, Trace
from haski.language.nodes import Form, steps_of, word_of
from haski.language.program import Choice, Command, Condition, Loop, Node, Repeat
from haski.language.quoting import one_line, shortened
from haski.language.readings import Truths, holds
from haski.language.tree import code_in
from haski.language.vocabulary import COMMANDS
from haski.messages import Plural, Span, Text, sentences
from haski.tasks.verdict import Cause
from haski.world.words import DIRECTIONS, FACING_PHRASES

_LONGEST_QUOTE = 50
_WANTED = Text("Is that what should happen there?")
_MISSING = Text("Is something missing at this point?")


class Evidence(NamedTuple):
    code: str
    span: Span
    moment: Moment
    what: Callable[[], Text]  # is put together only for the one that is shown
    at_end: bool = False

    def cause(self, trace: Trace) -> Cause:
        _, tick, robot, state, _ = self.moment
        facts = {"who": trace.names[robot], "field": state.field, "facing": FACING_PHRASES[state.facing]}
        where = Text("{who} stood on field {field} after tick {tick:,}, {facing}.", tick=tick, **facts)
        if not tick:
            where = Text("{who} stood on field {field} at the start, {facing}.", **facts)
        return Cause(self.code, self.span, tick, robot, sentences(where, self.what()), (state.field,), self.at_end)


def asked_once(choice: Choice, trace: Trace) -> Evidence | None:
    def what() -> Text:
        done = Text("This `IfThen` had done its command, and `{condition}` was still true.", condition=_code(condition))
        return sentences(done, Text("`IfThen` asks only once."))

    condition = choice.condition
    moment = _first(trace.ends[choice.then], condition.truths, True)
    return moment and Evidence("asked-once", _head(choice), moment, what)


def acted_first(loop: Loop, trace: Trace) -> Evidence | None:
    def what() -> Text:
        began = Text("`{condition}` was false, but this loop began anyway.", condition=_code(loop.condition))
        return sentences(began, Text("`DoWhile` acts before it asks."))

    moment = _first(trace.starts[loop], loop.condition.truths, False)
    return moment and Evidence("acted-first", _head(loop), moment, what)


def never_began(loop: Loop, trace: Trace) -> Evidence | None:
    def what() -> Text:
        return sentences(_answer(loop, moment, trace), Text("`While` asks before it acts."))

    moment = _first(trace.starts[loop], loop.condition.truths, False)
    return moment and Evidence("never-began", _head(loop), moment, what)


def went_round_again(loop: Loop, trace: Trace) -> Evidence | None:
    moment = _first(trace.ends[loop.body], loop.condition.truths, True)
    return moment and Evidence("went-on", _head(loop), moment, lambda: sentences(_answer(loop, moment, trace), _WANTED))


def answered(
    asked: Node | Condition, doubtful: Iterable[tuple[Choice | Loop, Truths]], trace: Trace
) -> Evidence | None:
    """The first test of one of these forms with one of the readings that go with it. `asked` is what to mark."""

    def what() -> Text:
        assert moment
        part = None
        if isinstance(asked, Condition) and asked is not form.condition:
            true, false = Text("`{part}` was true.", part=_code(asked)), Text("`{part}` was false.", part=_code(asked))
            part = true if holds(asked.truths, moment.reading) else false
        return sentences(part, _answer(form, moment, trace), _WANTED)

    tests = [(moment, form) for form, truths in doubtful if (moment := _first(trace.tests(form), truths, True))]
    if not tests:
        return None
    moment, form = min(tests, key=lambda test: test[0])
    return Evidence("wrong-answer", asked.span, moment, what)


def counted_short(repeat: Repeat, trace: Trace) -> Evidence | None:
    done = Plural(
        "This `Repeat` had done its {count:,} round, and stopped there.",
        "This `Repeat` had done its {count:,} rounds, and stopped there.",
        count=repeat.times,
    )
    moment = next(iter(trace.ends[repeat]), None)
    return moment and Evidence("stopped-early", _count(repeat), moment, lambda: sentences(done, _WANTED))


def counted_on(repeat: Repeat, rounds: int, trace: Trace) -> Evidence | None:
    def what() -> Text:
        began = Text("There this `Repeat` began round {round:,} of {rounds:,}.", round=rounds + 1, rounds=repeat.times)
        return sentences(began, _WANTED)

    moment = _round(repeat, rounds, trace)
    return moment and Evidence("went-on", _count(repeat), moment, what)


def counted_blindly(repeat: Repeat, condition: Condition, trace: Trace) -> Evidence | None:
    """Where it stops or goes on, and a loop with this condition would not."""
    going_on = _first(trace.starts[repeat.body], condition.truths, False)
    stopping = _first(trace.ends[repeat], condition.truths, True)
    moment = min(filter(None, [going_on, stopping]), default=None)
    what = Text("There this `Repeat` stopped.") if moment == stopping else Text("There this `Repeat` began a round.")
    blind = Text("It counts the same on every world, and never looks at one.")
    return moment and Evidence("fixed-count", _count(repeat), moment, lambda: sentences(what, blind))


def left_out(form: Form, branch: Node, step: Node, trace: Trace) -> Evidence | None:
    """`step` follows the form, of which `branch` is the last part."""

    def what() -> Text:
        ends = Text("This `{last}` is the last thing that `{form}` covers.", last=_code(last), form=word_of(form))
        if isinstance(form, Choice):
            return sentences(ends, Text("So `{step}` is done whatever the answer was.", step=_code(step)))
        return sentences(ends, Text("So `{step}` is not repeated with it.", step=_code(step)))

    last = steps_of(branch)[-1]
    if isinstance(form, Choice):
        skipped = _first(trace.starts[form], form.condition.truths, branch is not form.then)
        moment = skipped and next((start for start in trace.starts[step] if start > skipped), None)
    else:
        moment = min([*trace.ends[branch][:1], *trace.ends[form][:1]], default=None)
    return moment and Evidence("covers-less", last.span, moment, what)


def went_on_after(choice: Choice, step: Node, trace: Trace) -> Evidence | None:
    def what() -> Text:
        done = Text("The `IfThen` had just done `{step}`.", step=_code(choice.then))
        return sentences(done, Text("Then it went on with `{step}` as well.", step=_code(step)), _WANTED)

    moment = next(iter(trace.ends[choice.then]), None)
    return moment and Evidence("did-both", step.span, moment, what)


def covered(form: Form, step: Node, trace: Trace) -> Evidence | None:
    def what() -> Text:
        if isinstance(form, Choice):
            inside = Text("This `{step}` is inside the choice, so it depends on the answer.", step=_code(step))
            return sentences(_answer(form, moment, trace), inside)
        return Text("This `{step}` is inside the loop, so it is done once in each round.", step=_code(step))

    moments = trace.starts[form]
    if isinstance(form, Choice):
        is_first_branch = step.span.start < form.then.span.end
        moment = _first(moments, form.condition.truths, not is_first_branch)
    else:
        moment = next(iter(trace.starts[step] or trace.ends[form]), None)
    return moment and Evidence("covers-more", step.span, moment, what)


def began(step: Node, trace: Trace) -> Evidence | None:
    """Nothing came before this step of its block."""

    def what() -> Text:
        return sentences(Text("The first thing it came to here was `{step}`.", step=_code(step)), _MISSING)

    moment = next(iter(trace.starts[step]), None)
    return moment and Evidence("missing-step", step.span, moment, what)


def ended(step: Node, following: Node | Text, trace: Trace) -> Evidence | None:
    """`following` is the next step, or says what ends with this one."""

    def what() -> Text:
        done = (
            _answer(step, moment, trace)
            if isinstance(step, Loop)
            else Text("It had just done `{step}`.", step=_code(step))
        )
        then = following if isinstance(following, Text) else Text("Next came `{step}`.", step=_code(following))
        return sentences(done, then, _MISSING)

    moment = next(iter(trace.ends[step]), None)
    return moment and Evidence("missing-step", step.span, moment, what, at_end=True)


def end_of(holder: Node | str) -> Text:
    """Of the steps of a definition, by its name, or of those inside another node."""
    if isinstance(holder, str):
        return Text("That is the end of `{name}`.", name=shortened(holder))
    if isinstance(holder, Choice):
        return Text("That is the end of this branch.")
    return Text("That is the end of a round.") if isinstance(holder, Form) else Text("That is the end of the brackets.")


def performed(step: Node, trace: Trace) -> Evidence | None:
    moment = next(iter(trace.starts[step]), None)
    return moment and Evidence("wrong-step", step.span, moment, lambda: sentences(_deed(step, moment, trace), _WANTED))


def came_first(step: Node, later: Node, trace: Trace) -> Evidence | None:
    def what() -> Text:
        order = Text("`{later}` comes only afterwards.", later=_code(later))
        return sentences(_deed(step, moment, trace), order, Text("Is that the right order?"))

    moment = next(iter(trace.starts[step]), None)
    return moment and Evidence("wrong-order", step.span, moment, what)


def unasked(step: Node, condition: Condition, trace: Trace) -> Evidence | None:
    def what() -> Text:
        blindly = Text("It went on with `{step}`, and asked nothing first.", step=_code(step))
        return sentences(blindly, _WANTED)

    moment = _first(trace.starts[step], condition.truths, False)
    return moment and Evidence("not-asked", step.span, moment, what)


def done_once(first: Node, last: Node, condition: Condition, trace: Trace) -> Evidence | None:
    """Where a loop with this condition would do these steps again, or not at all."""

    def what() -> Text:
        return sentences(Text("It had done `{step}` just once, and went on.", step=_code(last)), _MISSING)

    moment = _first(trace.ends[last], condition.truths, True)
    return Evidence("done-once", last.span, moment, what) if moment else unasked(first, condition, trace)


def _first(moments: Iterable[Moment], truths: Truths, answer: bool) -> Moment | None:
    return next((moment for moment in moments if holds(truths, moment.reading) == answer), None)


def _round(repeat: Repeat, done: int, trace: Trace) -> Moment | None:
    """When it first begins another round after that many. Each call of a recursion counts for itself."""
    events = [(moment, 0) for moment in trace.starts[repeat]] + [(moment, 1) for moment in trace.starts[repeat.body]]
    counts: dict[int, list[int]] = {}
    for moment, event in sorted(events + [(moment, 2) for moment in trace.ends[repeat]]):
        stack = counts.setdefault(moment.robot, [])
        if event == 0:
            stack.append(0)
        elif event == 2:
            stack.pop()
        elif stack[-1] == done:
            return moment
        else:
            stack[-1] += 1
    return None


def _answer(form: Choice | Loop, moment: Moment | None, trace: Trace) -> Text:
    assert moment
    code, answer = _code(form.condition), holds(form.condition.truths, moment.reading)
    if isinstance(form, Loop) and answer:
        return Text("`{condition}` was true, so the loop began a round.", condition=code)
    if isinstance(form, Loop) and form.tests_first and any(start[1:] == moment[1:] for start in trace.starts[form]):
        return Text("`{condition}` was false, so the loop never began.", condition=code)
    if isinstance(form, Loop):
        return Text("`{condition}` was false, so the loop stopped.", condition=code)
    if answer:
        return Text("`{condition}` was true, so it did `{step}`.", condition=code, step=_code(form.then))
    if form.otherwise:
        return Text("`{condition}` was false, so it did `{step}`.", condition=code, step=_code(form.otherwise))
    return Text("`{condition}` was false, so it skipped `{step}`.", condition=code, step=_code(form.then))


def _deed(step: Node, start: Moment | None, trace: Trace) -> Text:
    assert start
    code, end = _code(step), trace.end_of(step, start)
    before, after = start.state, (end or start).state
    if after.field != before.field:
        return Text("Then `{step}` took it to field {field}.", step=code, field=after.field)
    if after.facing != before.facing:
        return Text("After `{step}` it faced {direction}.", step=code, direction=DIRECTIONS[after.facing])
    if (taken := after.carrying - before.carrying) > 0:
        return Plural(
            "Then `{step}` took {count:,} item.", "Then `{step}` took {count:,} items.", count=taken, step=code
        )
    if taken:
        return Plural(
            "Then `{step}` put {count:,} item down.", "Then `{step}` put {count:,} items down.", count=-taken, step=code
        )
    if isinstance(step, Command) and COMMANDS[step.name].needs:
        return Text("Then `{step}` missed.", step=code)
    if end and end.tick == start.tick:
        return Text("There `{step}` did nothing.", step=code)
    return Text("Then it came to `{step}`.", step=code)


def _code(part: Node | Condition) -> str:
    """On one line, without comments, and cut short if it is long."""
    words = code_in(part.span)
    while len(words) > 1 and len(one_line(words)) > _LONGEST_QUOTE:
        words[-2:] = ["..."]
    return one_line(words)


def _head(form: Form) -> Span:
    return Span(form.span.source, form.span.start, form.span.start + len(word_of(form)))


def _count(repeat: Repeat) -> Span:
    return Span(repeat.span.source, repeat.span.start, repeat.times_span.end)

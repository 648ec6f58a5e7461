"""Whether a required form does any of the work. It does unless the programs get as far without it."""

from collections.abc import Callable, Iterator, Sequence

from haski.language import graphs
from haski.language.nodes import Form, walk, with_bodies, with_parts, word_of
from haski.language.program import Call, Choice, Command, Loop, Node, Program, Repeat
from haski.language.readings import ALWAYS
from haski.messages import Diagnostic, Span, Text, error
from haski.tasks.rules import RECURSION, costing_only, uses
from haski.tasks.slices import Sliced
from haski.tasks.verdict import Tried

_SPARE_WORK = 20_000  # beyond twice the programs' own. Once that is spent, the form counts as needed


def finding_idle(word: str, programs: Sequence[Program], tried: Sequence[Tried]) -> Sliced[Diagnostic | None]:
    """An error if `word` is a form or recursion, and is there only for show."""
    places = [span for program in programs if (span := uses(program).get(word))]
    for simpler, exactly in _without(word, programs):
        if (yield from _doing_as_well(simpler, tried, exactly or not all(one.passed for one in tried))):
            return _idle(word, places[0])
    return None


def idle_in_group(group: Text, word: str, idle: Diagnostic) -> Diagnostic:
    problem = Text("You must use `{word}`, but the program does as well without it.", word=word)
    if word == RECURSION:
        problem = Text("You must use recursion, but the program does as well without it.")
    return costing_only(group, problem, idle)


def _without(word: str, programs: Sequence[Program]) -> Iterator[tuple[list[Program], bool]]:
    """With every use taken out; then with every use done just once, which tells only if each run stays as long."""
    if word == RECURSION:
        yield [_changed(program, _recursive_calls(program), _nothing) for program in programs], False
        return
    forms = [{node for node in _nodes(each) if isinstance(node, Form) and word_of(node) == word} for each in programs]
    if not any(forms):
        return
    yield [_changed(*pair, _nothing) for pair in zip(programs, forms, strict=True)], False
    if all(form.condition.truths in (0, ALWAYS) for form in set().union(*forms) if isinstance(form, Choice)):
        yield [_changed(*pair, _once) for pair in zip(programs, forms, strict=True)], True


def _doing_as_well(programs: Sequence[Program], tried: Sequence[Tried], exactly: bool) -> Sliced[bool]:
    work_left = _SPARE_WORK + 2 * sum(one.work for one in tried)
    for case, passed, outcome, ticks, _ in reversed(tried):  # a large world tells soonest
        run = case.run(programs)
        while not run.ending:
            run.advance_slice(run.max_ticks + 1)
            if run.work > work_left:
                return False
            yield
        work_left -= run.work
        if case.is_passed(run) != passed or (exactly and (run.outcome, run.tick) != (outcome, ticks)):
            return False
    return True


def _nodes(program: Program) -> Iterator[Node]:
    return (node for body in program.bodies.values() for node in walk(body))


def _recursive_calls(program: Program) -> set[Node]:
    """Only those that close a circle, so that all which `main` reaches is still reached."""
    calls = {name: [node for node in walk(body) if isinstance(node, Call)] for name, body in program.bodies.items()}
    circles = set(graphs.walk(["main"], {name: [call.name for call in calls[name]] for name in calls}).circles)
    return {call for name in calls for call in calls[name] if (name, call.name) in circles}


def _changed(program: Program, nodes: set[Node] | set[Form], change: Callable[[Node], Node]) -> Program:
    def changed(node: Node) -> Node:
        rebuilt = with_parts(node, [*map(changed, node.parts)])
        return change(rebuilt) if node in nodes else rebuilt

    return with_bodies(program, changed)


def _nothing(node: Node) -> Node:
    """Unlike `do_nothing`, it takes no tick."""
    return Repeat(node.span, 0, Command(node.span, "do_nothing"), node.span)


def _once(form: Node) -> Node:
    match form:
        case Choice() if not form.condition.truths:
            return form.otherwise or _nothing(form)
        case Loop(tests_first=True):
            return Choice(form.span, form.condition, form.body)
        case Repeat(times=0):
            return form
    return form.parts[0]


def _idle(word: str, place: Span) -> Diagnostic:
    if word == RECURSION:
        problem = Text("This task must be solved with recursion, but the program does as well without it.")
        return error("idle-form", place, problem, Text("Let the recursion do some of the work."))
    problem = Text("This task must be solved with `{word}`, but the program does as well without it.", word=word)
    return error("idle-form", place, problem, Text("Let `{word}` do some of the work.", word=word))

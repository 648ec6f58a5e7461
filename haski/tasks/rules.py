"""What a task demands. A rule is one field of `Rules`, with the functions that word it and judge it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, get_args

from msgspec import Meta

from haski.engine.run import MOST_TICKS, Run
from haski.language.program import Program
from haski.language.usage import usage_of
from haski.language.vocabulary import COMMANDS, FORMS, OPERATORS, SENSORS
from haski.messages import Diagnostic, Plural, Span, Text, all_of, error, one_of, sentences, verbatim
from haski.tasks.goals import Part
from haski.tasks.keys import Key, Mistake, a_switch, did_you_mean, key, keys_of, listed
from haski.world.model import World

if TYPE_CHECKING:
    from haski.tasks.task import Task

RECURSION = "recursion"  # what rules can name besides the words of the language
_RULE_WORDS = [*COMMANDS, *SENSORS, *FORMS, *OPERATORS, RECURSION]
_RECURSION_IS = Text("Recursion is a definition that calls itself, directly or through others.")
_COMPARED = {  # with one robot, and with several
    "items": (Text("the items on the fields"),) * 2,
    "field": (Text("where the robot stands"), Text("where each robot stands")),
    "facing": (Text("which way the robot faces"), Text("which way each robot faces")),
    "carrying": (Text("what the robot carries"), Text("what each robot carries")),
}


def _compare_must_be(key: str) -> Text:
    parts = all_of(f'`"{part}"`' for part in get_args(Part))
    return Text("`{key}` must be a list of one or more of {parts}.", key=key, parts=parts)


def _compare_told(task: "Task") -> Text:
    several = any(len(case.start.robots) > 1 for entry in task.entries for case in entry.cases)
    return Text("What counts at the end: {parts}.", parts=all_of(_COMPARED[part][several] for part in task.compare))


def _words_must_be(key: str) -> Text:
    return Text('`{key}` must be a list of words, such as `["Repeat"]`.', key=key)


def _unknown_words(words: Sequence[str]) -> Iterator[Mistake]:
    for word in words:
        if word not in _RULE_WORDS:
            advice = did_you_mean(word, _RULE_WORDS) or Text("The words are {words}.", words=listed(_RULE_WORDS))
            yield Mistake(Text("`{word}` is not a word of the language.", word=word), advice)


def _require_mistakes(rules: "Rules") -> Iterator[Mistake]:
    yield from _unknown_words(rules.require)
    for word in rules.require:
        if word in rules.forbid and word in _RULE_WORDS:
            yield Mistake(Text("`{word}` is both forbidden and required.", word=word))


def _require_told(task: "Task") -> Text:
    return Text("You must use {words}.", words=all_of(map(_named, task.require)))


def _require_broken(rules: "Rules", programs: Sequence[Program]) -> Iterator[Diagnostic]:
    """Of several programs, one that uses a required word is enough."""
    used = {word for program in programs for word in _uses(program)}
    out_of_reach = Text("Only what `main` can reach counts.")
    for word in (word for word in rules.require if word not in used):
        if word == RECURSION:
            problem, advice = Text("This task must be solved with recursion."), sentences(_RECURSION_IS, out_of_reach)
        else:
            is_there = any(word in found.words for program in programs for found in program.definitions.values())
            problem = Text("This task must be solved with `{word}`.", word=word)
            advice = out_of_reach if is_there else Text("Find a way with it.")
        yield error("required-word", programs[0].source.name, problem, advice)


def _forbid_told(task: "Task") -> Text:
    return Text("You may not use {words}.", words=one_of(map(_named, task.forbid)))


def _forbid_broken(rules: "Rules", programs: Sequence[Program]) -> Iterator[Diagnostic]:
    uses = [_uses(program) for program in programs]
    for word, span in ((word, used[word]) for word in rules.forbid for used in uses if word in used):
        if word == RECURSION:
            yield error("forbidden-word", span, Text("This task does not allow recursion."), _RECURSION_IS)
        else:
            problem = Text("This task does not allow `{word}`.", word=word)
            yield error("forbidden-word", span, problem, Text("Find a way without it."))


def _ticks_must_be(key: str) -> Text:
    return Text("`{key}` must be a whole number up to {most:,}.", key=key, most=MOST_TICKS)


def _ticks_told(task: "Task") -> Text | None:
    told = Plural(
        "A run may take {count:,} tick at most.", "A run may take {count:,} ticks at most.", count=task.max_ticks
    )
    return told if task.max_ticks < 1000 else None  # a limit that a right program might meet


@dataclass(frozen=True, kw_only=True)
class Rules:
    """In the order in which students are told. A key that is false or empty is neither told nor judged."""

    compare: Annotated[tuple[Part, ...], Meta(min_length=1)] = key(
        get_args(Part), _compare_must_be, any_case=True, told=_compare_told
    )
    require: tuple[str, ...] = key(
        (), _words_must_be, mistakes=_require_mistakes, told=_require_told, broken=_require_broken
    )
    forbid: tuple[str, ...] = key(
        (),
        _words_must_be,
        mistakes=lambda rules: _unknown_words(rules.forbid),
        told=_forbid_told,
        broken=_forbid_broken,
    )
    strict: bool = key(False, a_switch, told=lambda task: Text("A miss, such as walking into a wall, is a crash."))
    max_ticks: Annotated[int, Meta(ge=0, le=MOST_TICKS)] = key(100_000, _ticks_must_be, told=_ticks_told)

    def run(self, world: World, programs: Sequence[Program]) -> Run:
        return Run(world, programs, strict=self.strict, max_ticks=self.max_ticks)


def demands(task: "Task") -> list[Text]:
    """Sentences that tell a student what is compared, and what else counts."""
    return [told for rule in _in_force(task) if (told := rule.told(task))]


def broken_rules(task: Rules, programs: Sequence[Program]) -> list[Diagnostic]:
    """Judged on what `main` can reach. What can be marked in the text comes first."""
    broken = [note for rule in _in_force(task) for note in rule.broken(task, programs)]
    return sorted(broken, key=lambda note: not note.span)


def _in_force(rules: Rules) -> list[Key]:
    values = vars(rules)
    return [rule for name, rule in keys_of(Rules).items() if values[name] is not False and values[name] != ()]


def _uses(program: Program) -> dict[str, Span]:
    words, recursion = usage_of(program)
    words.pop(RECURSION, None)  # just the name of a definition
    return words | ({RECURSION: recursion} if recursion else {})


def _named(word: str) -> Text:
    return Text("recursion") if word == RECURSION else verbatim(f"`{word}`")

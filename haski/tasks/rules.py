"""What a task demands. A rule is one field of `Rules`, with the functions that word it and judge it."""

# ruff: noqa: RUF009  (`key` makes a field)

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, get_args

from msgspec import Meta

from haski.engine.run import MOST_TICKS
from haski.language.program import Program
from haski.language.usage import count_words, reached_definitions, usage_of
from haski.language.vocabulary import COMMANDS, FORMS, OPERATORS, SENSORS, WORDS
from haski.messages import Diagnostic, Plural, Span, Text, all_of, error, none_of, sentences, verbatim
from haski.tasks.differences import Part
from haski.tasks.keys import Count, Key, ValueMistake, a_count, a_switch, did_you_mean, key, keys_of, listed
from haski.tasks.visits import TaskRun
from haski.world.model import World

OF_RUNS = ("compare", "strict", "max_ticks")  # a group's own take the place of the task's; its other rules come on top
_USUAL_TICKS = 100_000
RECURSION = "recursion"  # what rules can name besides the words of the language
_RULE_WORDS = [*COMMANDS, *SENSORS, *FORMS, *OPERATORS, RECURSION]
_RECURSION_IS = Text("Recursion is a definition that calls itself, directly or through others.")
_IN_REACH = Text("Only what `main` can reach counts.")
_WORDS_ARE = Text("Names, capitalised words and numbers count, but not signs, nor the name before `=`.")
_COMPARED = {  # with one robot, and with several
    "items": (Text("the items on the fields"),) * 2,
    "field": (Text("where the robot stands"), Text("where each robot stands")),
    "facing": (Text("which way the robot faces"), Text("which way each robot faces")),
    "carrying": (Text("what the robot carries"), Text("what each robot carries")),
}


def _compare_must_be(key: str) -> Text:
    parts = all_of(f'`"{part}"`' for part in get_args(Part))
    return Text("`{key}` must be a list of one or more of {parts}.", key=key, parts=parts)


def _compare_told(rules: "Rules", several: bool) -> Text:
    parts = [_COMPARED[part][several] for part in rules.compare if part != "visited"]
    visited = Text("The robot must stand on every marked field at some time.")
    if several:
        visited = Text("Each robot must stand on all of its marked fields at some time.")
    return sentences(
        Text("What counts at the end: {parts}.", parts=all_of(parts)) if parts else None,
        visited if "visited" in rules.compare else None,
    )


def _words_must_be(key: str) -> Text:
    return Text('`{key}` must be a list of words, such as `["Repeat"]`.', key=key)


def _unknown_words(words: Sequence[str]) -> Iterator[ValueMistake]:
    for word in words:
        if word not in _RULE_WORDS:
            advice = did_you_mean(word, _RULE_WORDS) or Text("The words are {words}.", words=listed(_RULE_WORDS))
            yield ValueMistake(Text("`{word}` is not a word of the language.", word=word), advice)


def _require_mistakes(rules: "Rules") -> Iterator[ValueMistake]:
    yield from _unknown_words(rules.require)
    for word in rules.require:
        if word in rules.forbid and word in _RULE_WORDS:
            yield ValueMistake(
                Text("`{word}` is both forbidden and required.", word=word), Text("Remove it from one list.")
            )


def _require_told(rules: "Rules", several: bool) -> Text:
    return Text("You must use {words}.", words=all_of(map(_named, rules.require)))


def _require_broken(rules: "Rules", programs: Sequence[Program]) -> Iterator[Diagnostic]:
    """Of several programs, one that uses a required word is enough."""
    used = {word for program in programs for word in uses(program)}
    for word in (word for word in rules.require if word not in used):
        if word == RECURSION:
            problem, advice = Text("This task must be solved with recursion."), sentences(_RECURSION_IS, _IN_REACH)
        else:
            is_there = any(word in found.words for program in programs for found in program.definitions.values())
            problem = Text("This task must be solved with `{word}`.", word=word)
            advice = _IN_REACH if is_there else Text("Find a way with it.")
        yield error("required-word", programs[0].source.name, problem, advice)


def _forbid_told(rules: "Rules", several: bool) -> Text:
    return Text("You may not use {words}.", words=none_of(map(_named, rules.forbid)))


def _forbid_broken(rules: "Rules", programs: Sequence[Program]) -> Iterator[Diagnostic]:
    all_uses = [uses(program) for program in programs]
    for word, span in ((word, used[word]) for word in rules.forbid for used in all_uses if word in used):
        if word == RECURSION:
            yield error("forbidden-word", span, Text("This task does not allow recursion."), _RECURSION_IS)
        else:
            problem = Text("This task does not allow `{word}`.", word=word)
            yield error("forbidden-word", span, problem, Text("Find a way without it."))


def _max_words_told(rules: "Rules", several: bool) -> Text:
    told = Plural("You may use {count:,} word at most.", "You may use {count:,} words at most.", count=rules.max_words)
    return sentences(told, _WORDS_ARE)


def _max_words_broken(rules: "Rules", programs: Sequence[Program]) -> Iterator[Diagnostic]:
    if (words := words_in(programs)) > rules.max_words:
        problem = Plural(
            "This task allows {count:,} word at most.",
            "This task allows {count:,} words at most.",
            count=rules.max_words,
        )
        has = Plural("I count {count:,} word.", "I count {count:,} words.", count=words)
        advice = sentences(has, Text("Look for steps that come more than once, or that are not needed."))
        yield error("too-many-words", programs[0].source.name, problem, advice)


def _min_definitions_told(rules: "Rules", several: bool) -> Text:
    return Plural(
        "You must write and use at least {count:,} definition, `main` included.",
        "You must write and use at least {count:,} definitions, `main` included.",
        count=rules.min_definitions,
    )


def _min_definitions_broken(rules: "Rules", programs: Sequence[Program]) -> Iterator[Diagnostic]:
    if (count := sum(len(reached_definitions(program)) for program in programs)) < rules.min_definitions:
        problem = Text(
            "This task asks for at least {least:,} definitions, `main` included.", least=rules.min_definitions
        )
        has = Plural("I count {count:,} definition.", "I count {count:,} definitions.", count=count)
        advice = sentences(has, _IN_REACH, Text("Give a name to steps that belong together."))
        yield error("too-few-definitions", programs[0].source.name, problem, advice)


def _names_must_be(key: str) -> Text:
    return Text('`{key}` must be a list of names, such as `["turn_left"]`.', key=key)


def _names_mistakes(rules: "Rules") -> Iterator[ValueMistake]:
    for name in rules.require_definitions:
        if name in WORDS:
            yield ValueMistake(Text("`{name}` is a word of the language.", name=name), Text("Put it into `require`."))
        elif not re.fullmatch(r"[^\W\d][\w']*", name) or name[0].isupper():
            advice = Text("A name begins with a small letter, and has `_` in the place of a space.")
            yield ValueMistake(Text("No definition can be called `{name}`.", name=name), advice)


def _names_told(rules: "Rules", several: bool) -> Text:
    return Text("You must define and use {names}.", names=all_of(f"`{name}`" for name in rules.require_definitions))


def _names_broken(rules: "Rules", programs: Sequence[Program]) -> Iterator[Diagnostic]:
    reached = {name for program in programs for name in reached_definitions(program)}
    for name in (name for name in rules.require_definitions if name not in reached):
        problem = Text("This task asks you to define `{name}`, and to use it.", name=name)
        unused = next((program.definitions[name].span for program in programs if name in program.definitions), None)
        advice = _IN_REACH if unused else Text("Begin a line with `{name} =`.", name=name)
        yield error("required-definition", unused or programs[0].source.name, problem, advice)


def _ticks_must_be(key: str) -> Text:
    return Text("`{key}` must be a whole number up to {most:,}.", key=key, most=MOST_TICKS)


def _ticks_told(rules: "Rules", several: bool) -> Text | None:
    told = Plural(
        "A run may take {count:,} tick at most.", "A run may take {count:,} ticks at most.", count=rules.max_ticks
    )
    return told if rules.max_ticks < _USUAL_TICKS else None


@dataclass(frozen=True, kw_only=True)
class Rules:
    """In the order in which students are told. A key that is false or empty is neither told nor judged.

    Words and definitions are counted over all of a student's programs together.
    """

    compare: Annotated[tuple[Part, ...], Meta(min_length=1)] = key(
        ("items", "field", "facing", "carrying"), _compare_must_be, any_case=True, told=_compare_told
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
    require_definitions: tuple[str, ...] = key(
        (), _names_must_be, mistakes=_names_mistakes, told=_names_told, broken=_names_broken
    )
    min_definitions: Count = key(0, a_count, told=_min_definitions_told, broken=_min_definitions_broken)
    max_words: Count = key(0, a_count, told=_max_words_told, broken=_max_words_broken)
    strict: bool = key(False, a_switch, told=lambda *_: Text("A miss, such as walking into a wall, is a crash."))
    max_ticks: Annotated[int, Meta(ge=0, le=MOST_TICKS)] = key(_USUAL_TICKS, _ticks_must_be, told=_ticks_told)

    @property
    def of_runs(self) -> "Rules":
        """Without the rules about the text. A group begins with these."""
        return Rules(**{name: getattr(self, name) for name in OF_RUNS})

    def with_room_for(self, group: "Rules") -> "Rules":
        """For making a group's goals: an accepted solution need not keep to what only that group asks."""
        return Rules(
            compare=group.compare, strict=self.strict and group.strict, max_ticks=max(self.max_ticks, group.max_ticks)
        )

    def run(self, world: World, programs: Sequence[Program], most_ticks: int = MOST_TICKS) -> TaskRun:
        run = TaskRun(world, programs, strict=self.strict, max_ticks=min(self.max_ticks, most_ticks))
        if "visited" in self.compare:
            run.note_visits()
        return run


def rules_told(rules: Rules, several_robots: bool) -> list[Text]:
    return [told for rule in _in_force(rules) if (told := rule.told(rules, several_robots))]


def broken_rules(rules: Rules, programs: Sequence[Program]) -> list[Diagnostic]:
    """Judged on what `main` can reach. What can be marked in the text comes first."""
    broken = [note for rule in _in_force(rules) for note in rule.broken(rules, programs)]
    return sorted(broken, key=lambda note: not note.span)


def broken_in_group(name: Text, rules: Rules, programs: Sequence[Program]) -> list[Diagnostic]:
    return [
        costing_only(name, rule.told(rules, False), note)
        for rule in _in_force(rules)
        for note in rule.broken(rules, programs)
    ]


def costing_only(group: Text, rule: Text | None, broken: Diagnostic) -> Diagnostic:
    """A warning, since all other groups are still tried."""
    problem = sentences(Text("The program breaks a rule of `{entry}`.", entry=group), rule)
    return replace(broken, severity="warning", problem=problem)


def words_in(programs: Sequence[Program]) -> int:
    return sum(count_words(program.source) for program in programs)


def _in_force(rules: Rules) -> list[Key]:
    return [rule for name, rule in keys_of(Rules).items() if getattr(rules, name) or name == "max_ticks"]


def uses(program: Program) -> dict[str, Span]:
    words, recursion = usage_of(program)
    words.pop(RECURSION, None)  # just the name of a definition
    return words | ({RECURSION: recursion} if recursion else {})


def _named(word: str) -> Text:
    return Text("recursion") if word == RECURSION else verbatim(f"`{word}`")

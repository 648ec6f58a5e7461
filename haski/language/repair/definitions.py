"""Definitions among each other: what each was meant to be, names used wrongly or twice, circles, and no `main`."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, product

from haski.language.graphs import walk
from haski.language.quoting import one_line, shortened
from haski.language.repair.costs import POSSIBLE
from haski.language.repair.drafts import Draft
from haski.language.repair.mistakes import Mistake, appended, mended_by
from haski.language.repair.names import ANY, Names, is_typo, said
from haski.language.repair.phrasebook import ADVICE, MAINS, RECIPES, key
from haski.language.repair.words import NAMES, Word
from haski.language.tree import Section, Tree
from haski.language.vocabulary import FORMS, KINDS, OPERATORS, is_gap
from haski.messages import Text

_MOST_PAIRS = 400  # of an unknown word and an unused definition
_MOST_PARTS = 6  # of a name that is written as several words


def names_of(drafts: list[Draft], others: Collection[Section], tree: Tree) -> Names:
    kept = {section.name: section.own for section in others if section.name}
    bodies: dict[str, Sequence[str]] = {draft.name: [word.text for word in draft.body] for draft in reversed(drafts)}
    bodies |= {name: [token.text for token in own.body] for name, own in kept.items()}
    kinds: dict[str, str] = {word: ANY for draft in drafts for word in [draft.name, *draft.parameters]}
    names = Names(kinds | {name: tree.kinds[name] for name in kept} | KINDS, bodies)
    used_as = {name: kind for own in kept.values() for name, kind in own.needs} | {"main": "command"}
    for draft in sorted(drafts, key=lambda draft: len(draft.body) == 1):  # a mere other name for something comes last
        if names.kinds[draft.name] == ANY:
            names.kinds[draft.name] = used_as.get(draft.name) or _kind(draft.body, names)
    return names


def renamings(drafts: list[Draft], tree: Tree, names: Names) -> Iterator[Mistake]:
    """An unknown word and an unused definition often belong together. It may be the definition that is misspelt."""
    uses = Counter(word.text for draft in drafts for word in draft.body if word.kind in NAMES)
    unknown = [word for word in uses if word not in names.kinds and not is_gap(word) and key(word) not in ADVICE]
    for name, word in islice(product(list(names.unused), unknown), _MOST_PAIRS):
        is_the_name = (
            word[0].islower() and word != "main" and (uses[word] > 1 or (said(word) and key(word) != key(name)))
        )
        is_alike = is_typo(word, name) and re.findall(r"\d", word) == re.findall(r"\d", name)
        if is_the_name and is_alike and name in names.unused and name in tree.definitions and word not in names.kinds:
            names.kinds[word] = names.kinds[name]
            del names.unused[name]
            problem = Text(
                "This defines `{name}`, but the program uses `{other}`.", name=shortened(name), other=shortened(word)
            )
            yield _renamed(name, word, tree, "unknown-name", problem)
    unknown = [word for word in unknown if word not in names.kinds]
    unknown = [word for word in unknown if all(guess.cost >= POSSIBLE for guess in names.guesses(word))]
    if len(unknown) == len(names.unused) == 1 and "main" in names.kinds:  # a renaming that is half done
        (word,), (name,) = unknown, names.unused
        if word not in names.bodies[name] and name not in RECIPES:
            names.renamed[word] = name


def _renamed(name: str, meant: str, tree: Tree, code: str, problem: Text) -> Mistake:
    changes, advice = (
        [(*token[1:3], meant) for token in tree.occurrences(name)],
        Text("Did you mean `{code}`?", code=shortened(meant)),
    )
    return mended_by(changes, code, *tree.definitions[name].name_span[1:], problem, advice)


def _kind(body: list[Word], names: Names) -> str:
    """What a broken definition was meant to be, by the words in it."""
    if [word.kind for word in body] == ["number"]:
        return "number"
    votes: Counter[str] = Counter()
    for word in (word.text for word in body if word.kind in NAMES):
        guessed = [] if word in names.kinds else [guess.role for guess in names.guesses(word) if guess.cost < POSSIBLE]
        votes.update({KINDS.get(role, role) for role in guessed or [names.kinds.get(word, "")]})
    signs = {KINDS[word.text] for word in body if word.text in (*OPERATORS, *FORMS)}
    if votes["condition"] and (
        not votes["command"] or (signs == {"condition"} and any(word.text in OPERATORS for word in body))
    ):
        return "condition"
    return "command" if votes["command"] else ANY


def mistakes_in_heads(drafts: list[Draft], others: Collection[Section], tree: Tree) -> Iterator[Mistake]:
    firsts = {section.name: (section.start, section.own.body) for section in others}
    for draft in drafts:
        name, (_, start, end, *_) = shortened(draft.name), draft.head[0]
        first, words = firsts.setdefault(draft.name, (start, draft.body))  # type: ignore[arg-type]
        removal = [(start, (draft.body or draft.head)[-1].end, "")]
        if draft.mistake:
            yield draft.mistake
        elif name in KINDS:
            problem = Text("`{name}` is built in, so you can't define it.", name=name)
            advice = Text(
                "Remove this definition, or write a name of your own such as `my_{name}` instead.", name=name.lower()
            )
            yield mended_by(removal, "defined-twice", start, end, problem, advice, sure=False)
        elif first != start:
            problem = Text(
                "`{name}` is already defined, on line {line}.", name=name, line=tree.source.span(first, first).line
            )
            advice = Text("Remove one of the two, or write another name such as `{name}_2` instead.", name=name)
            is_copy = [word.text for word in words] == [word.text for word in draft.body]
            yield mended_by(removal, "defined-twice", start, end, problem, advice, is_copy)


def empty(draft: Draft, names: Names, earlier: list[Mistake]) -> Iterator[Mistake]:
    start, end = draft.head[0].start, draft.head[-1].end
    if not any(mistake.start >= start and mistake.code in ("comment", "unknown-name") for mistake in earlier):  # a note
        problem = Text("`{name}` is defined as nothing.", name=shortened(draft.name))
        removal = [(start, end, "")] * (draft.name in names.unused)
        yield mended_by(
            removal, "definition", start, end, problem, Text("Put a command such as `go_forward` after it."), False
        )


def circles(tree: Tree, names: Names) -> Iterator[Mistake]:
    sections = {name: section for name, section in tree.definitions.items() if names.kinds.get(name) == "condition"}
    uses = {name: sorted(section.words) for name, section in sections.items() if name not in KINDS}
    for user, used in walk(uses, uses).circles:
        name = shortened(user)
        problem = Text(
            "The condition `{name}` refers to itself, by way of `{other}`.", name=name, other=shortened(used)
        )
        problem = Text("The condition `{name}` refers to itself.", name=name) if user == used else problem
        advice = Text("A condition must come down to sensors in the end. Write one such as `front_free` instead.")
        _, start, end, _ = next(token for token in sections[user].body.tokens if token.text == used)
        yield Mistake("circular-condition", start, end, problem, advice)


def no_main(tree: Tree, names: Names) -> Mistake:
    problem = Text("This program has no `main`, which is where the robot starts.")
    commands = [name for name in names.bodies if names.kinds[name] != "condition"]
    starts = [name for name in commands if name in names.unused]
    for name in starts or commands:
        if (is_typo(name, "main") or key(name) in MAINS) and name in tree.definitions:
            return _renamed(name, "main", tree, "no-main", problem)
    lines = [f"main = {name}" for name in starts[:3] or commands[:1] or ["go_forward"]]
    readings = tuple((appended(tree.source.text, line),) for line in lines)
    advice = Text("Add this line: `{code}`", code=one_line(lines[:1]))
    return Mistake("no-main", 0, 0, problem, advice, readings, len(starts) == 1 and starts[0] not in RECIPES, "word")


def mend_uses(draft: Draft, drafts: list[Draft], text: str) -> None:
    """Make each use the plain name, and add what that takes to the draft's own mistake."""
    if len(draft.body) == 1 and draft.body[0].kind == "number" and draft.name != "main":
        _name_no_number(draft, drafts)
    if not draft.spelling or not draft.mistake:
        return
    calls: list[tuple[int, int, tuple[str, ...]]] = []
    for user in drafts:
        for place, word in enumerate(user.body):
            if length := _spelt(user.body[place : place + _MOST_PARTS], draft.spelling):
                arguments, count = _arguments(user.body[place + length :], len(draft.parameters))
                calls.append((word.start, user.body[place + length + count - 1].end, arguments))
                user.body[place : place + length + count] = [
                    word._replace(kind="name", text=draft.name, end=calls[-1][1])
                ]
    changes, variants = list(draft.mistake.readings[0]), list(dict.fromkeys(arguments for _, _, arguments in calls))
    names = {values: "_".join([draft.name, *values * (len(variants) > 1)]) for values in variants}
    changes += [(start, end, names[arguments]) for start, end, arguments in calls]
    if (
        draft.parameters
        and draft.body
        and variants
        and all(len(values) == len(draft.parameters) for values in variants)
    ):
        # One definition for each different use, with the values in the place of the parameters.
        start, end = draft.head[-1].end, draft.body[-1].end
        copies = [f"{names[values]} ={_filled(text[start:end], draft.parameters, values)}" for values in variants]
        changes[: len(draft.mistake.readings[0])] = [(draft.head[0].start, end, "\n".join(copies))]
        sure = all(
            not draft.head[0].start <= call[0] < end and set(call[2]).isdisjoint(draft.parameters) for call in calls
        )
        advice = Text("Write a definition for each use, with the number or the name that you need in it.")
        draft.mistake = draft.mistake._replace(advice=advice, readings=(tuple(changes),) * sure, sure=sure)
    else:
        draft.mistake = draft.mistake._replace(readings=(tuple(changes),), sure=not draft.parameters)


def _spelt(words: list[Word], spelling: str) -> int:
    """How many of these words spell the name, or 0."""
    lengths = range(1, len(words) + 1) if spelling.startswith(words[0].text) else ()
    return next((length for length in lengths if "".join(word.text for word in words[:length]) == spelling), 0)


def _arguments(words: list[Word], wanted: int) -> tuple[tuple[str, ...], int]:
    """The values in `walk 3` or `walk(3, 4)`, and how many words they take."""
    for count in (wanted, 2 * wanted + 1) if wanted else ():
        values = tuple(word.text for word in words[:count] if word.kind in (*NAMES, "number"))
        if len(values) == wanted and (count == wanted or (words[0].text, words[:count][-1].text) == ("(", ")")):
            return values, count
    return (), 0


def _filled(body: str, parameters: list[str], values: tuple[str, ...]) -> str:
    return re.sub(r"\w+", lambda word: dict(zip(parameters, values, strict=True)).get(word[0], word[0]), body)


def _name_no_number(draft: Draft, drafts: list[Draft]) -> None:
    start, number = draft.head[0].start, draft.body[0]
    changes = [(start, number.end, "")]
    for user in drafts:
        changes += [(word.start, word.end, number.text) for word in user.body if word.text == draft.name]
    advice = Text("Remove this definition, and write the number itself wherever you need it.")
    problem = Text("A number can't have a name.")
    draft.mistake = mended_by(changes, "definition", start, number.end, problem, advice)

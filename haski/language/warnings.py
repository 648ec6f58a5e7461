"""What is allowed, but is seldom what was meant. No fix here is sure, since the program works as it stands."""

from collections.abc import Iterator
from itertools import chain, islice, takewhile
from weakref import WeakSet

from haski.language.graphs import walk
from haski.language.quoting import one_line, shortened
from haski.language.sections import SectionText, section_text
from haski.language.tokens import ARROW, indentation
from haski.language.tree import Phrase, Section, Tree
from haski.language.vocabulary import FORMS
from haski.messages import MOST_MESSAGES, Diagnostic, Edit, Fix, Span, Text, lines, warning, warnings_or_raise

_harmless: WeakSet[SectionText] = WeakSet()  # definitions that need no second look


def warnings_of(tree: Tree) -> tuple[Diagnostic, ...]:
    """The first warnings about a valid program."""
    reached = set(walk(["main"], {name: section.words for name, section in tree.definitions.items()}).reached)
    unused = (_unused(section, tree) for name, section in tree.definitions.items() if name not in reached)
    within = chain.from_iterable(_within(section) for section in tree.sections if section.own not in _harmless)
    arrows = chain.from_iterable(_arrows(section, tree) for section in tree.sections if section.own.has_arrow)
    return warnings_or_raise([found for kind in (arrows, unused, within) for found in islice(kind, MOST_MESSAGES)])


def _within(section: Section) -> Iterator[Diagnostic]:
    may_mislead = not section.words.isdisjoint(FORMS) and "\n" in section.text.strip()
    is_harmless = True
    for phrase in section.body.walk() if may_mislead or {":&", ":|"} <= section.words else ():
        for found in _mixed_operators(phrase) if phrase.word == ":&" else _false_blocks(phrase):
            is_harmless = False
            yield found
    if is_harmless:
        _harmless.add(section.own)


def _unused(section: Section, tree: Tree) -> Diagnostic:
    name, main = shortened(section.name or ""), tree.definitions["main"].body
    fixes = []
    if not any(section.name in other.words for other in tree.sections if other is not section):
        end = section.span.end + section.source.text.startswith("\n", section.span.end)
        fixes.append(Fix(Text("Remove `{code}`", code=name), (Edit(section.span._replace(end=end), ""),), False))
        if tree.kinds[section.name or ""] == "command":
            title = Text("Use `{name}` at the end of `main`", name=name)
            fixes.insert(0, Fix(title, (Edit(main.span.after, f" &> {section.name}"),), False))
    advice = Text("The robot starts with `main`, which never gets to `{name}`. Use it there, or remove it.", name=name)
    return warning("unused-definition", section.name_span, Text("`{name}` is never used.", name=name), advice, fixes)


def _arrows(section: Section, tree: Tree) -> Iterator[Diagnostic]:
    """Comments that begin with `-->`, and would be right as further steps."""
    text, comments = section.text, (token for token in section.own.tokens if ARROW.match(token.text))
    for comment in islice(comments if section.name else (), MOST_MESSAGES):
        start, steps = section.start + comment.start, ARROW.sub("&>", comment.text)
        mended = section_text(text[: comment.start] + steps + text[comment.end :])
        if mended.is_sound and mended.name and all(tree.kinds.get(name) == kind for name, kind in mended.needs):
            arrows = (arrow.span() for arrow in ARROW.finditer(comment.text))
            edits = tuple(Edit(section.source.span(start + first, start + last), "&>") for first, last in arrows)
            problem = Text("Two dashes begin a comment, so the robot ignores the rest of this line.")
            advice = Text("Between two commands, write `&>`.")
            fix = Fix(Text("Write `{code}`", code="&>"), edits, False)
            yield warning("arrow-comment", edits[0].span, problem, advice, [fix])


def _mixed_operators(conjunction: Phrase) -> Iterator[Diagnostic]:
    if not (disjunctions := [part for part in conjunction.parts if part.word == ":|"]):
        return
    alternatives: list[list[Phrase]] = [[]]  # as most other languages would read it
    for part in conjunction.parts:
        first, *others = part.parts if part.word == ":|" else [part]
        alternatives[-1].append(first)
        alternatives += [[other] for other in others]
    as_read = _bracketing(conjunction, [(part, part) for part in disjunctions])
    otherwise = _bracketing(conjunction, [(parts[0], parts[-1]) for parts in alternatives if parts[1:]])
    advice = lines(
        Text("I read it as `{code}`.", code=as_read.title.values["code"]),
        Text("Add these brackets if you mean that, or put them where you need them."),
    )
    problem = Text("This mixes `:|` and `:&` without brackets, and `:|` comes first.")
    yield warning("mixed-operators", conjunction.span, problem, advice, [as_read, otherwise])


def _false_blocks(sequence: Phrase) -> Iterator[Diagnostic]:
    """Steps that are indented below a loop or a choice, as Python would have it, but are not part of it."""
    steps = sequence.parts if sequence.word == "&>" else []
    for place, form in enumerate(steps):
        if form.rule != "form" or not (block := _block(form, map(steps.__getitem__, range(place + 1, len(steps))))):
            continue
        problem = Text(
            "This is indented like a part of the `{form}` above, but only `{step}` belongs to that.",
            form=form.word,
            step=shortened(form.parts[-1].word),
        )
        advice = Text(
            "Put brackets around all the commands that belong to the `{form}`, or indent this line less.",
            form=form.word,
        )
        margins = dict.fromkeys(_line(step)._replace(end=_line(step).start + _margin(step)) for step in block)
        fixes = [
            _bracketing(form, [(form.parts[-1], block[-1])]),
            Fix(Text("Indent it less"), tuple(Edit(span, span.text[: _margin(form)]) for span in margins), False),
        ]
        first_word = block[0].span._replace(end=block[0].tokens[0].end)
        yield warning("misleading-indentation", first_word, problem, advice, fixes)


def _block(form: Phrase, following: Iterator[Phrase]) -> list[Phrase]:
    """The steps after a form that look like more of its last argument, if that is a word on a line of its own."""
    inside = form.parts[-1]
    depth = indentation(form.section.source, inside.start)
    if inside.rule != "word" or inside.wanted != ("command",) or depth is None or depth <= _margin(form):
        return []

    def lines_up(step: Phrase) -> bool:
        """In a line that begins with `&>`, either that or the step after it may stand below the argument."""
        line = _line(step).text
        operator = line.lstrip().startswith("&>") and _margin(step) > _margin(form)
        return _margin(step) >= depth or (operator and len(line) - len(line.lstrip()[2:].lstrip()) == depth)

    block = list(takewhile(lines_up, following))
    return block if block and block[0].span.line > inside.span.line else []


def _line(phrase: Phrase) -> Span:
    return phrase.section.source.line_span(phrase.span.line)


def _margin(phrase: Phrase) -> int:
    """How far the line is indented in which a phrase begins."""
    line = phrase.section.source.lines[phrase.span.line - 1]
    return len(line) - len(line.lstrip())


def _bracketing(whole: Phrase, stretches: list[tuple[Phrase, Phrase]]) -> Fix:
    """Put brackets around each stretch. The title shows what becomes of the whole."""
    edits = [edit for first, last in stretches for edit in (Edit(first.span.before, "("), Edit(last.span.after, ")"))]
    end = max(whole.end, stretches[-1][1].end)
    words = [(token.start, 1, token.text) for token in whole.section.code if whole.start <= token.start < end]
    words += [(edit.span.start, 0, edit.text) for edit in edits]
    return Fix(Text("Write `{code}`", code=one_line(text for _, _, text in sorted(words))), tuple(edits), False)

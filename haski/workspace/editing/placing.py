"""What a click on the palette does to a text. From a text whose only faults are gaps, each gives such a text again."""

from itertools import accumulate
from typing import NamedTuple

from haski.language.grammar import MOST_BRACKETS
from haski.language.tokens import COMMENTS
from haski.language.tree import Phrase, Tree
from haski.language.vocabulary import FORMS, GAP, KINDS, OPERATORS, Kind
from haski.messages import Edit
from haski.workspace.editing.phrases import Target, around, form_around, is_gap, kinds_for

THEN = next(sign for sign, operator in OPERATORS.items() if operator.joins == "command")
WIDTH, DEEPEST_INDENT = 35, 20  # columns: where a line is broken, and how far in its rest may begin
_FILLED = "a word"  # about as long as what will fill a gap


class Rewrite(NamedTuple):
    """Afterwards the cursor goes to the definition's first gap from `start` on, or else to `end`."""

    edits: list[Edit]
    start: int  # in the new text; -1 to pass over the gaps
    end: int


def put_command(tree: Tree, target: Target, word: str) -> Rewrite | None:
    """Into a gap, in place of a selection, or as a step beside the cursor's. A form goes around a selection."""
    phrase, outer = target.phrase, word if word in FORMS else ""
    if target.selected and "command" in kinds_for(tree, phrase) and not is_gap(tree, phrase):
        return replacing(target.phrases, with_gaps(word, target.phrases), outer)
    if gap := _gap_for(tree, phrase, "command"):
        return replacing([gap], with_gaps(word), outer)
    step = _step_at(tree, target)
    if step and is_gap(tree, step):
        return replacing([step], with_gaps(word), outer)
    return _beside(step, with_gaps(word), target.before and step.start >= phrase.start) if step else None


def put_condition(tree: Tree, target: Target, word: str) -> Rewrite | None:
    """A sensor takes a condition's place. `Not` goes around it, and an operator joins a gap to it."""
    phrase = argument_at(tree, target, "condition")
    if not phrase:
        return None
    if word not in FORMS and word not in OPERATORS:
        words = [found for found in phrase.walk() if found.rule in ("word", "missing")]
        return replacing([next((found for found in words if is_gap(tree, found)), words[0])], word)
    if word in FORMS:
        return replacing([phrase], with_gaps(word, [phrase]), word)
    if phrase.parent and phrase.parent.rule == "form" and KINDS[phrase.parent.word] == "condition":
        phrase = phrase.parent
    text = _bracketed(phrase) if phrase.rule == "chain" and phrase.word != word else phrase.span.text or GAP
    return replacing([phrase], f"{text} {word} {GAP}", word)


def put_number(tree: Tree, target: Target, number: int, stay: bool = False) -> Rewrite | None:
    phrase = argument_at(tree, target, "number")
    rewrite = replacing([phrase], str(number)) if phrase else None
    return rewrite and (rewrite._replace(start=-1) if stay else rewrite)


def put_definition(tree: Tree, name: str, body: str = GAP) -> Rewrite:
    """At the end, after an empty line."""
    source = tree.source
    kept = source.text.rstrip()
    text = "\n\n" * bool(kept) + f"{name} = {body}"
    edit = Edit(source.span(len(kept), len(source.text)), text + "\n")
    return Rewrite([edit], len(kept) + len(text) - len(body), len(kept) + len(text))


def go_on_after(form: Phrase) -> Rewrite | None:
    """A gap for the step that follows a loop or a choice."""
    return _beside(form, GAP, before=False)


def put_plainly(tree: Tree, start: int, end: int, word: str) -> Rewrite:
    """In a definition that typing has left broken, a word just goes where the cursor is."""
    token, source = tree.token_at(start - 1) if start == end and start else None, tree.source
    if token:
        start = end = tree.section_at(token.start).body.end if token.kind in COMMENTS else token.end
    needs_link = tree.kinds.get(word) == "command" and start == end and not _awaits_a_word(tree, start)
    text = " " * bool(source.text[start - 1 : start].strip(" \n(")) + f"{THEN} " * needs_link + with_gaps(word)
    apart = " " * bool(source.text[end : end + 1].strip(" \n)"))
    return Rewrite([Edit(source.span(start, end), text + apart)], start, start + len(text))


def argument_at(tree: Tree, target: Target, kind: Kind) -> Phrase | None:
    """The condition or the number that the cursor is on, or else that of the innermost form around it that has one."""
    if kind in kinds_for(tree, target.phrase):
        return target.phrase.unbracketed
    parts = (part for form in around(target.phrase) if form.rule == "form" for part in form.parts)
    return next((part.unbracketed for part in parts if part.wanted == (kind,)), None)


def _awaits_a_word(tree: Tree, place: int) -> bool:
    return bool(Tree(tree.source.edited([Edit(tree.source.span(place, place), " ")])).wanted_at(place + 1))


def _gap_for(tree: Tree, phrase: Phrase, kind: Kind) -> Phrase | None:
    """The gap at the cursor or, from a form's word, condition or number, the form's first gap for that kind."""
    inner = phrase.unbracketed
    if is_gap(tree, inner) and kind in kinds_for(tree, inner):
        return inner
    form = form_around(phrase) if phrase.rule == "form" or phrase.wanted[:1] != ("command",) else None
    parts = (part.unbracketed for part in form.parts) if form else ()
    return next((part for part in parts if part.wanted == (kind,) and is_gap(tree, part)), None)


def _step_at(tree: Tree, target: Target) -> Phrase | None:
    """The command that a new one goes beside. After a form's closing bracket, that is the whole form."""
    phrase = next((found for found in around(target.phrase) if "command" in kinds_for(tree, found)), None)
    if phrase and phrase.rule == "group" and phrase.parent and phrase.parent.rule == "form" and not target.before:
        return phrase.parent
    while phrase and phrase.rule in ("group", "chain"):
        phrase = phrase.parts[0 if target.before else -1]
    return phrase


def _beside(step: Phrase, text: str, before: bool) -> Rewrite | None:
    source, opening = step.section.source, "(" * _needs_brackets(step, THEN)
    if _is_too_deep(step):
        return None
    if before:
        edits = [Edit(step.span.before, f"{opening}{text} {THEN} "), Edit(step.span.after, ")" * len(opening))]
        return Rewrite(edits, step.start + len(opening), step.start + len(opening + text))
    chain = step.parent if step.parent and step.parent.rule == "chain" else step
    indent = chain.span.column - 1 + len(opening)
    too_long = source.span(step.end, step.end).column + len(opening + f" {THEN} " + text.replace(GAP, _FILLED)) > WIDTH
    link = f" {THEN}" + ("\n" + " " * indent if too_long and indent <= DEEPEST_INDENT else " ")
    edits = [Edit(step.span.before, opening), Edit(step.span.after, link + text + ")" * len(opening))]
    return Rewrite(edits, start := step.end + len(opening + link), start + len(text))


def replacing(phrases: list[Phrase], text: str, outer: str = "") -> Rewrite | None:
    """`outer` is the form or the operator of the new text, which decides whether it needs brackets."""
    first, source = phrases[0], phrases[0].section.source
    if outer and _is_too_deep(first):
        return None
    opening = " " * (first.rule == "missing" and source.text[first.start - 1] != "(")
    opening, closing = (f"{opening}(", ")") if _needs_brackets(first, outer) else (opening, "")
    end = phrases[-1].end + (first.rule == "missing" and source.text[first.end : first.end + 2] in (" ", " \n"))
    edit = Edit(source.span(first.start, end), opening + text + closing)
    return Rewrite([edit], first.start, first.start + len(opening + text))


def with_gaps(word: str, inside: list[Phrase] | None = None) -> str:
    """A form with its arguments, of which `inside` is the first of its kind."""
    if word not in FORMS:
        return word
    form = FORMS[word]
    arguments = [GAP] * len(form.takes)
    if inside:
        text = inside[0].section.source.text[inside[0].start : inside[-1].end]
        arguments[form.takes.index(form.gives)] = f"({text})" if inside[1:] else _bracketed(inside[0])
    return " ".join([word, *arguments])


def _bracketed(phrase: Phrase) -> str:
    return f"({phrase.span.text})" if phrase.rule in ("form", "chain") else phrase.span.text or GAP


def _needs_brackets(place: Phrase, outer: str) -> bool:
    parent = place.parent
    if not (outer and parent):
        return False
    return parent.rule == "form" or (parent.rule == "chain" and outer in OPERATORS and outer != parent.word)


def _is_too_deep(phrase: Phrase) -> bool:
    """Whether two more pairs of brackets, anywhere in its definition, could be more than the language allows."""
    depths = accumulate((token.kind == "open") - (token.kind == "close") for token in phrase.section.own.body)
    return max(depths, default=0) + 2 > MOST_BRACKETS

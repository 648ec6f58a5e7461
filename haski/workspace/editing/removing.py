"""What the palette's Remove does. Like its words, it leaves no fault but gaps."""

from collections.abc import Sequence

from haski.language.tokens import COMMENTS, Token
from haski.language.tree import Phrase, Section, Tree
from haski.language.vocabulary import GAP, KINDS
from haski.messages import Edit, Span
from haski.workspace.editing.phrases import Target, is_gap
from haski.workspace.editing.placing import THEN, Rewrite, replacing


def remove(tree: Tree, target: Target, cursor: int) -> Rewrite | None:
    """The selection, or the word before the cursor. A form goes with its gap, and leaves what it covered."""
    phrase, section = target.phrase, target.phrase.section
    if section.start <= cursor <= section.name_span.end and not target.selected:
        return _remove_definition(tree, section)
    if target.selected and not is_gap(tree, phrase):
        return _remove_phrases(target.phrases)
    while phrase.parts and not (phrase.rule == "form" and phrase.start <= cursor <= phrase.parts[0].start):
        phrase = phrase.parts[0 if target.before else -1]
    holder = _with_brackets(phrase).parent
    if phrase.rule == "form":
        return _unwrap(tree, phrase)
    if is_gap(tree, phrase) and not holder:
        return _remove_definition(tree, section)
    return (
        _unwrap(tree, holder)
        if holder and holder.rule == "form" and is_gap(tree, phrase)
        else _remove_phrases([phrase])
    )


def _remove_phrases(phrases: list[Phrase]) -> Rewrite | None:
    """Steps leave their chain. Anything else leaves a gap."""
    first, last = (phrases[0], phrases[-1]) if phrases[1:] else (_with_brackets(phrases[0]),) * 2
    chain, source = first.parent, first.section.source
    if not (chain and chain.rule == "chain"):
        return _keeping_comments(replacing([first], GAP), first.section)
    before = [part for part in chain.parts if part.end <= first.start and part is not first]
    after = [part for part in chain.parts if part.start >= last.end and part is not last]
    (kept, *others), group = before + after, _with_brackets(chain)
    if not others and kept.rule == "word" and group is not chain and not _comments_in(group.span, first.section):
        return Rewrite([Edit(group.span, kept.span.text)], -1, group.start + len(kept.span.text))
    span = source.span(before[-1].end, last.end) if before else source.span(first.start, after[0].start)
    return _keeping_comments(Rewrite([Edit(span, "")], -1, span.start), first.section)


def _unwrap(tree: Tree, form: Phrase) -> Rewrite | None:
    parts = (part.unbracketed for part in form.parts if part.wanted == (KINDS[form.word],))
    kept = [part for part in parts if not is_gap(tree, part)]
    if not kept:
        return _remove_phrases([form])
    outer = THEN if kept[1:] else kept[0].word if kept[0].parts else ""
    rewrite = replacing([_with_brackets(form)], f" {THEN} ".join(part.span.text for part in kept), outer)
    return _keeping_comments(rewrite and rewrite._replace(start=-1), form.section, [part.span for part in kept])


def _remove_definition(tree: Tree, section: Section) -> Rewrite | None:
    """Its uses become gaps. The comments below it stay, since they belong to the next one."""
    if section.name == "main":
        return None
    source = tree.source
    uses = [use for use in tree.occurrences(section.name or "") if not section.start <= use.start < section.end]
    rest = source.text[section.body.end : section.end]
    whole = source.span(section.start, section.end - len(rest.lstrip()))
    if whole.end == len(source.text):
        whole = source.span(len(source.text[: section.start].rstrip() + "\n"[: section.start]), whole.end)
    edits = [Edit(source.span(use.start, use.end), GAP) for use in uses]
    growth = sum(len(GAP) - (use.end - use.start) for use in uses if use.start < whole.start)
    return Rewrite([*edits, Edit(whole, "")], -1, max(0, whole.start + growth - 1))


def _keeping_comments(rewrite: Rewrite | None, section: Section, kept: Sequence[Span] = ()) -> Rewrite | None:
    """Those in the replaced text, other than in its `kept` parts, go after the new one."""
    if not rewrite:
        return None
    ((span, text),) = rewrite.edits
    lost = [
        found for found in _comments_in(span, section) if not any(found in _comments_in(part, section) for part in kept)
    ]
    return rewrite._replace(edits=[Edit(span, text + "".join(f" {comment.text}\n" for comment in lost))])


def _with_brackets(phrase: Phrase) -> Phrase:
    return _with_brackets(phrase.parent) if phrase.parent and phrase.parent.rule == "group" else phrase


def _comments_in(span: Span, section: Section) -> list[Token]:
    return [token for token in section.tokens if token.kind in COMMENTS and span.start <= token.start < span.end]

"""All the independent mistakes of a text that is not a program."""

from collections.abc import Iterator, Sequence
from itertools import islice

from haski.language.checking import is_right
from haski.language.repair import definitions
from haski.language.repair.abridging import abridged, kind_if_right
from haski.language.repair.body import Body
from haski.language.repair.drafts import Draft, Drafting
from haski.language.repair.mistakes import Mistake, diagnostics
from haski.language.repair.names import ANY, Names
from haski.language.repair.other_files import whole_file_mistake
from haski.language.repair.plain import plain_mistakes
from haski.language.repair.search import HopelessError, ReadingSearch
from haski.language.repair.words import words_of
from haski.language.tokens import is_unclosed
from haski.language.tree import Section, Tree
from haski.language.vocabulary import KINDS, is_gap
from haski.messages import MOST_MESSAGES, Diagnostic

# What is looked into for one text. Whatever lies beyond gets plain messages.
_WORK = 25_000  # readings tried
_MOST_TOKENS = 10_000
_MOST_STRETCHES = 2 * MOST_MESSAGES
_LONGEST_BODY = 600  # words, once abridged


def explain(tree: Tree) -> list[Diagnostic]:
    """The first mistakes of the text, in its order."""
    broken = [section for section in tree.sections if not is_right(section, tree) or _is_misnamed(section, tree)]
    if refusal := whole_file_mistake(tree, broken):
        return [refusal]
    text, mistakes = tree.source.text, list[Mistake]()
    drafts, others = _drafts(tree, set(broken), mistakes)
    for draft in drafts:
        definitions.mend_uses(draft, drafts, text)
    names, search = definitions.names_of(drafts, others, tree), ReadingSearch(_WORK)
    mistakes += definitions.mistakes_in_heads(drafts, others, tree)
    mistakes += definitions.renamings(drafts, tree, names)
    has_main = "main" in names.kinds
    names.kinds.setdefault("main", "command")  # if it is missing, that is said once
    for draft in drafts:
        mistakes += _in_body(draft, tree, names, search) if draft.body else definitions.empty(draft, names, mistakes)
    mistakes += _plain([section for section in broken if section in others], tree, names)
    mistakes += islice(definitions.circles(tree, names), MOST_MESSAGES)
    if any(map(is_unclosed, tree.sections[-1].own.tokens[-1:])):  # more definitions may hide in that comment
        mistakes = [mistake for mistake in mistakes if mistake.readings or mistake.code != "unknown-name"]
    elif not has_main:
        mistakes.append(definitions.no_main(tree, names))
    return diagnostics(mistakes or _plain(broken, tree, names), tree.source, MOST_MESSAGES)


def _is_misnamed(section: Section, tree: Tree) -> bool:
    is_main_a_condition = section.name == "main" and tree.kinds["main"] != "command"
    return is_main_a_condition or (section.name is not None and tree.definitions[section.name] is not section)


def _drafts(tree: Tree, broken: set[Section], mistakes: list[Mistake]) -> tuple[list[Draft], dict[Section, None]]:
    """The broken definitions as they were meant, and all the sections that are taken as they stand."""
    text, drafts, others, room = tree.source.text, [], dict.fromkeys(tree.sections), _MOST_TOKENS
    drafting = Drafting(tree, mistakes)
    for stretch in islice(_stretches(tree, broken), _MOST_STRETCHES):
        size = sum(len(section.own.tokens) for section in stretch)
        if size <= room and not all(_lacks_only_gaps(section, tree) for section in stretch):
            room -= size
            drafts += drafting.drafts(words_of(text, stretch[0].start, stretch[-1].end, tree.kinds, mistakes))
            for section in stretch:
                del others[section]
    return drafts, others


def _stretches(tree: Tree, broken: set[Section]) -> Iterator[list[Section]]:
    """Broken sections, with those that share a line with them or have their name just before or after them."""
    stretch: list[Section] = []
    for section in tree.sections:
        name, last = str(section.name), stretch[-1] if stretch else None
        begins_a_line = last and last.text.rstrip(" \t").endswith("\n") and name not in KINDS
        if last and begins_a_line and name.lower() != str(last.name).lower():
            yield from [stretch] * (not broken.isdisjoint(stretch))
            stretch = []
        stretch.append(section)
    yield from [stretch] * (not broken.isdisjoint(stretch))


def _lacks_only_gaps(section: Section, tree: Tree) -> bool:
    """So it is while someone builds a program by clicking. That needs no search."""
    unmet = {word for word, _ in section.own.needs - tree.kinds.items()} | (section.words - tree.kinds.keys())
    return section.own.is_sound and not _is_misnamed(section, tree) and all(map(is_gap, unmet))


def _in_body(draft: Draft, tree: Tree, names: Names, search: ReadingSearch) -> Sequence[Mistake]:
    kind, words = names.kinds[draft.name].replace(ANY, "command"), abridged(draft.body, names.kinds)
    if kind in ("number", kind_if_right(words, names.kinds)):
        return []
    try:
        if len(words) > _LONGEST_BODY or search.work < 0:
            raise HopelessError
        found = search.mistakes(Body(tree.source.text, words, names), kind)
    except HopelessError:
        return _plain([tree.section_at(words[0].start)], tree, names)
    # Beside a word of which nothing is known, no reading of the structure is sure.
    line_of = {mistake.start: tree.source.span(mistake.start, mistake.end).line for mistake in found}
    vague = {line_of[mistake.start] for mistake in found if not mistake.readings}
    return [mistake.unsure() if line_of[mistake.start] in vague else mistake for mistake in found]


def _plain(sections: list[Section], tree: Tree, names: Names) -> list[Mistake]:
    return list(
        islice((found for section in sections for found in plain_mistakes(section, tree, names)), MOST_MESSAGES)
    )

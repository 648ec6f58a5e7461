"""The small changes that might mend a program, each with how unlikely it is and the evidence that it needs."""

from collections.abc import Iterator

from haski.advice.changes import conditions, forms, steps
from haski.advice.changes.change import Change, Sites


def _slips(sites: Sites) -> Iterator[Change]:
    for form in sites.forms:
        yield from forms.other_forms(sites, form)
    yield from conditions.changes(sites, conditions.near)
    for block in sites.blocks:
        yield from forms.brackets(sites, block)
        yield from steps.moves(block, 1)
        yield from steps.removals(sites, block)
        yield from steps.insertions(sites, block, sites.stock.steps)


def _other_steps(sites: Sites) -> Iterator[Change]:
    yield from conditions.changes(sites, conditions.far)
    for block in sites.blocks:
        yield from steps.replacements(sites, block)
        yield from steps.moves(block, 2)
        yield from steps.moves(block, 3)
        yield from steps.insertions(sites, block, sites.stock.phrases)
    for form in sites.forms:
        yield from forms.other_branches(sites, form)


def _new_questions(sites: Sites) -> Iterator[Change]:
    for block in sites.blocks:
        yield from forms.guards(sites, block)


def _two_things(sites: Sites) -> Iterator[Change]:
    yield from conditions.changes(sites, conditions.extended)
    for block in sites.blocks:
        yield from forms.base_cases(sites, block)
    for body in sites.bodies:
        yield from steps.insertions(sites, body, sites.stock.pairs, only_last=True)


def _last_resorts(sites: Sites) -> Iterator[Change]:
    for body in sites.bodies:
        yield from steps.insertions(sites, body, sites.stock.guarded, only_last=True)


def shortcuts(sites: Sites) -> Iterator[Change]:
    """The other way round: how a student may come to do less than a right program does."""
    for block in sites.blocks:
        yield from steps.removals(sites, block)
    for form in sites.forms:
        yield from forms.other_forms(sites, form)
        yield from (change for change in forms.other_branches(sites, form) if change.kind != "add-branch")
    yield from conditions.changes(sites, conditions.near)
    for block in sites.blocks:
        yield from forms.brackets(sites, block)
        yield from steps.moves(block, 1)


# All changes of one round are tried before any of the next is made. Most searches end in the first.
ROUNDS = (_slips, _other_steps, _new_questions, _two_things, _last_resorts)

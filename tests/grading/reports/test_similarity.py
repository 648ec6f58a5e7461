"""Which programs are shown as similar. The classes are model-written."""

from functools import cache
from random import Random

import pytest

from haski.grading.judged import judge_attempt
from haski.grading.matching import Attempt
from haski.grading.similarity import groups
from haski.grading.similarity.groups import similar_groups
from haski.grading.similarity.traits import TraitKind
from haski.tasks.loading import load_task

RUN, LEFT, DIG = "While front_free go_forward", "Repeat 3 turn_right", "While field_has_item take_item"
GOLD = [  # as students write it by themselves: right, and with the usual mistakes
    f"main = a &> b &> a &> c\na = {RUN}\nb = IfThenElse right_free turn_right ({LEFT})\nc = {DIG}",
    f"main = {RUN} &> IfThenElse right_free turn_right ({LEFT}) &> {RUN} &> {DIG}",
    f"-- turn left\nl = {LEFT}\nmain = go &> IfThenElse left_free l turn_right &> go &> {DIG}\ngo = {RUN}",
    f"main = w &> IfThenElse left_free tl turn_right &> w &> {DIG}\nw = {RUN}\ntl = {LEFT} -- turn left",
    f"main = {RUN} &> turn_right &> IfThen (Not front_free) (Repeat 2 turn_right) &> {RUN} &> {DIG}",
    f"main = r &> turn_right &> IfThen (Not front_free) (Repeat 2 turn_right) &> r &> {DIG}\nr = {RUN}",
    f"main = {RUN} &> IfThen right_free turn_right &> IfThen (Not front_free) ({LEFT}) &> {RUN} &> {DIG}",
    f"main = {RUN} &> IfThenElse right_free turn_right ({LEFT}) &> {RUN} &> take_item",
    f"main = x &> IfThenElse right_free turn_right ({LEFT}) &> x &> take_item\nx = {RUN}",
    f"main = {RUN} &> IfThenElse left_free ({LEFT}) turn_right &> {RUN} &> IfThen field_has_item take_item",
    f"main = {RUN} &> turn_right &> {RUN} &> {DIG}",
    f"main = walk &> turn_right &> walk &> dig\nwalk = {RUN}\ndig = {DIG}",
    f"main = {RUN} &> IfThenElse right_free turn_right turn_left &> {RUN} &> {DIG}",
    f"main = z &> IfThenElse right_free turn_right turn_left &> z &> {DIG}\nz = {RUN}",
]
DETOUR = f"main = {RUN} &> Repeat 4 turn_right &> IfThenElse right_free turn_right ({LEFT}) &> {RUN} &> {DIG}"
DISGUISED_DETOUR = f"""
nugget = While field_has_item
           take_item
{{- all mine -}} port = ({LEFT})
main = dash &> look_about
    &> (choose &> dash) &> nugget
choose = IfThenElse (right_free) turn_right port
look_about = Repeat 4 turn_right
dash = {RUN}
"""
ODD_COMMENT = "-- my uncle says robots dream of cheese on mondays\n"
LONG = """main = on &> While (Not right_free :& Not left_free) on
  &> IfThen (left_free :& Not is_carrying) (Repeat 2 turn_right)
  &> turn_right &> DoWhile on front_free &> DoWhile take_item (field_has_item :& is_carrying) &> IfThen facing_up on
on = IfThen front_free go_forward"""


@cache
def gold():
    return load_task("gold")


@cache
def judged(text):
    return judge_attempt(gold(), Attempt("gold", (text,)))


def found(texts):
    return similar_groups(gold(), [judged(text) for text in texts])


def members(texts):
    return [sorted(group.members) for group in found(texts)]


def test_what_students_write_by_themselves_is_not_shown():
    assert [judged(text).passed for text in GOLD] == [True] * 7 + [False] * 7
    assert members(GOLD) == []
    assert members(GOLD * 2) == []
    assert members(GOLD[4:6]) == []  # however small the class


def test_a_shared_detour_is_found_whatever_the_names_order_and_layout():
    (group,) = found([DETOUR, *GOLD, DISGUISED_DETOUR])
    assert group.members == [0, len(GOLD) + 1]
    assert group.closest.is_same
    assert group.closest.kinds == {TraitKind.WORD, TraitKind.CODE, TraitKind.DETOUR}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("&> IfThenElse", f"&> turn_right &> {LEFT} &> IfThenElse"),
        ("&> IfThenElse", "&> do_nothing &> IfThenElse"),
        ("Repeat 3", "Repeat 7"),
        ("right_free", "(Not (Not right_free))"),
        ("right_free", "(right_free :& right_free)"),
        ("take_item", "(Repeat 1 take_item)"),
        ("take_item", "take_item\nspare = IfThen facing_up drop_item &> go_forward"),
        ("&> IfThenElse", "&> IfThen (facing_up :& is_carrying) (drop_item &> take_item &> go_forward) &> IfThenElse"),
    ],
)
def test_other_odd_ways(old, new):
    text = GOLD[1].replace(old, new)
    assert judged(text).passed
    assert members([text, *GOLD]) == []
    assert members([text, f"-- mine\n{text}", *GOLD]) == [[0, 1]]


def test_a_shared_comment_counts_unless_the_task_gave_it():
    assert members([ODD_COMMENT + GOLD[0], ODD_COMMENT.upper() + GOLD[4], *GOLD]) == [[0, 1]]
    task = gold()
    for given in (task.starters[0].split("main")[0], "{- " + task.statement + " -}\n"):
        assert members([given + GOLD[0], given + GOLD[1], *GOLD]) == []
    assert members([task.starters[0]] * 2 + GOLD) == []


def test_what_much_of_the_class_has_is_not_rare():
    assert members([ODD_COMMENT + text for text in GOLD]) == []
    assert members([DETOUR] * 12 + GOLD) == []


def test_a_long_program_of_its_own_is_found_however_many_have_it():
    assert members([LONG] * 12 + GOLD) == [list(range(12))]


def test_a_program_that_does_not_run_is_compared_too():
    broken = DETOUR.replace("take_item", "take_itme)")
    (group,) = found([broken, DISGUISED_DETOUR.replace("take_item", "take_itme)"), *GOLD])
    assert (group.members, group.closest.shares_mistake) == ([0, 1], True)


def test_the_rarest_comes_first():
    other = GOLD[1].replace("Repeat 3", "Repeat 7")
    assert members([other] * 4 + [DETOUR, DISGUISED_DETOUR] + GOLD) == [[4, 5], [0, 1, 2, 3]]


def test_nobody_is_compared_with_everybody(monkeypatch):
    compared, likeness = [], groups._Comparison._likeness
    monkeypatch.setattr(groups._Comparison, "_likeness", lambda *given: compared.append(1) or likeness(*given))
    texts = [LONG] * 1000 + Random(1).choices(GOLD, k=1000)
    assert members(texts) == [list(range(1000))]
    assert len(compared) <= groups.MOST_COMPARED * len(texts)


def test_deep_and_recursive_programs_are_read():
    chain = "main = d0\n" + "".join(f"d{n} = d{n + 1} &> d{n + 1}\n" for n in range(1500)) + "d1500 = main &> oops"
    assert judged(chain).traits.length == 3003

"""How well similar programs are told from chance: `python tests/bench/similarity.py`.

Each made-up student picks by themselves among the usual ways to write each part of a solution, and a third make a usual
mistake. Nobody copies, so whoever is shown is shown by chance. Then one copies another's program, after an odd change.
"""

import re
from functools import cache
from random import Random

from haski.grading.judged import judge_attempt
from haski.grading.matching import Attempt
from haski.grading.similarity.groups import similar_groups
from haski.tasks.loading import load_task

CLASSES, STUDENTS = 20, 30
WAYS = {  # the first is the commonest, and each `$part` is chosen in turn
    "gold": ["$run &> $bend &> $run &> $dig"],
    "maze": ["While (Not field_has_item) ($step)", "IfThen (Not field_has_item) ($step &> main)"],
    "warehouse": ["While front_free (go_forward &> $sort)", "IfThen front_free (go_forward &> $sort &> main)"],
    "run": ["While front_free go_forward", "DoWhile go_forward front_free"],
    "dig": ["While field_has_item take_item", "DoWhile take_item field_has_item"],
    "left": ["Repeat 3 turn_right", "turn_right &> turn_right &> turn_right"],
    "back": ["Repeat 2 turn_right", "turn_right &> turn_right", "$left &> $left"],
    "put": [
        "While is_carrying drop_item",
        "DoWhile drop_item is_carrying",
        "drop_item &> IfThen is_carrying drop_item",
    ],
    "bay": ["go_forward &> $put &> $back &> go_forward", "go_forward &> $back &> $put &> go_forward"],
    "one": ["turn_right &> $bay &> turn_right"],
    "two": ["take_item &> $left &> $bay &> $left", "$left &> take_item &> $bay &> $left"],
    "sort": [
        "IfThen field_has_item (take_item &> IfThenElse field_has_item ($two) ($one))",
        "IfThen field_has_item (take_item &> IfThenElse (Not field_has_item) ($one) ($two))",
        "IfThenElse field_has_item (take_item &> IfThenElse field_has_item ($two) ($one)) do_nothing",
    ],
    "bend": [
        "IfThenElse right_free turn_right ($left)",
        "IfThenElse left_free ($left) turn_right",
        "IfThen right_free turn_right &> IfThen (Not front_free) ($left)",
        "turn_right &> IfThen (Not front_free) ($back)",
    ],
    "step": [
        "IfThenElse right_free (turn_right &> go_forward) (IfThenElse front_free go_forward ($left))",
        "IfThenElse left_free ($left &> go_forward) (IfThenElse front_free go_forward turn_right)",
        "IfThen right_free turn_right &> IfThenElse front_free go_forward ($left)",
        "turn_right &> While (Not front_free) ($left) &> go_forward",
    ],
}
MISTAKES = [("While", "IfThen"), ("Repeat 3", "Repeat 2"), ("right_free", "left_free"), (" &> go_forward", "")]
MISTAKES += [("Not field_has_item", "field_has_item"), ("turn_right", "turn_left"), ("front_free", "right_free")]
ODD_STARTS = [
    "Repeat 4 turn_right",
    "do_nothing",
    "IfThen (facing_up :& is_carrying) (drop_item &> take_item)",
    "IfThen is_carrying (Repeat 2 (drop_item &> take_item))",
]


def program(task, chance):
    chosen = {}

    def part(name):
        if name not in chosen:
            (way,) = chance.choices(WAYS[name], [2**-place for place in range(len(WAYS[name]))])
            chosen[name] = re.sub(r"\$(\w+)", lambda found: part(found[1]) and found[1], way)
        return chosen[name]

    text = f"main = {part(task)}\n" + "".join(f"{name} = {body}\n" for name, body in chosen.items() if name != task)
    if chance.random() < 1 / 3:
        old, new = chance.choice([mistake for mistake in MISTAKES if mistake[0] in text])
        place = chance.choice([found.start() for found in re.finditer(old, text)])
        text = text[:place] + new + text[place + len(old) :]
    return text


for name in ("gold", "maze", "warehouse"):
    task, by_chance, found = load_task(name), 0, 0
    judged = cache(lambda text, task=task: judge_attempt(task, Attempt(task.name, (text,))))
    for seed in range(CLASSES):
        chance = Random(seed)
        texts = [program(name, chance) for _ in range(STUDENTS)]
        by_chance += len(similar_groups(task, [*map(judged, texts)]))
        texts[0] = texts[0].replace("main = ", f"main = {ODD_STARTS[seed % len(ODD_STARTS)]} &> ")
        texts[1] = "\n".join(reversed(re.sub(r"\b(left|run|step|bay)\b", r"my_\1", texts[0]).splitlines()))
        found += any({0, 1} <= set(group.members) for group in similar_groups(task, [*map(judged, texts)]))
    print(f"{name:10} {by_chance / CLASSES:.2f} groups by chance in a class; {found} of {CLASSES} copies found")

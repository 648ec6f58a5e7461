"""How well and how quickly mistakes are mended: `python tests/bench/fixes.py SET.json… [--show]`.

A set is a list of {"kind": …, "broken": …, "meant": …}. A result counts as what was meant if its `main` comes to the
same commands and tests in the same order, whatever the names, the brackets and the layout. `--show` prints the others.
"""

import json
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median

from haski.language.fixing import fixed
from haski.language.loading import diagnostics_of, load_program
from haski.language.program import Call, Choice, Command, Loop, Repeat, Sequence
from haski.messages import HaskiError, Source

SLIPS = [
    ("go_forward", "go_foward"),
    (" &> ", " "),
    ("IfThenElse", "ifthenelse"),
    (") (", ") &> ("),
    (") (", " ("),
    ("front_free", "Not wall_ahead"),
    ("turn_right", "turn right"),
    ("&>", ";"),
    ("front_free", "front_free then"),
    ("go_forward", "move()"),
]


def meaning(text):
    """`main` with its calls and short `Repeat`s spelt out, or None if the text is no program."""
    try:
        bodies = load_program(Source("a.rob", text)).bodies
    except HaskiError:
        return None

    def steps(node, calls):
        match node:
            case Command():
                return [node.name]
            case Call() if node.name in calls:
                return [("again", calls[::-1].index(node.name))]
            case Call():
                return steps(bodies[node.name], [*calls, node.name])
            case Sequence():
                return [step for part in node.steps for step in steps(part, calls)]
            case Repeat():
                return (
                    steps(node.body, calls) * node.times if node.times < 50 else [(node.times, steps(node.body, calls))]
                )
            case Choice() | Loop():
                kind = isinstance(node, Loop) and 1 + node.tests_first
                return [(kind, node.condition.truths, *(steps(part, calls) for part in node.parts))]

    return steps(bodies["main"], ["main"])


def offers(text, meant, clicks=3):
    """Whether a few clicks on the fixes that are left lead to what was meant."""
    source = fixed(Source("a.rob", text)).source
    if (found := meaning(source.text)) is not None or not clicks:
        return found == meant
    fixes = next((note.fixes for note in diagnostics_of(source) if note.fixes), ())
    return any(offers(source.edited(fix.edits).text, meant, clicks - 1) for fix in fixes)


def judge(case):
    meant, text = meaning(case["meant"]), fixed(Source("a.rob", case["broken"])).source.text
    if (found := meaning(text)) is None:
        return "offered" if offers(text, meant) else "left", text
    return "right" if found == meant else "wrong", text


def accuracy(path, show):
    cases = json.loads(Path(path).read_text(encoding="utf-8"))
    results = Counter()
    for case in cases:
        result, text = judge(case)
        results[result] += 1
        if show and result != "right":
            print(f"--- {result}: {case['kind']}\n{case['broken']}=== meant\n{case['meant']}=== became\n{text}")
            print(*(f"! {note.message} {note.hint}" for note in diagnostics_of(Source("a.rob", text))), sep="\n")
    print(f"{Path(path).name}: {len(cases)} mistakes")
    for result, label in [
        ("right", "--fix gives what was meant (target 90%)"),
        ("wrong", "--fix gives another valid program (target 1%)"),
        ("offered", "left, with what was meant among the fixes"),
        ("left", "left, with a message only"),
    ]:
        print(f"  {label:<50}{results[result]:5}{results[result] / len(cases):8.1%}")


def speed():
    seconds = []
    for run in range(15):  # each with other names, so that nothing is cached
        lines = [
            f"s{run}_{n} = IfThenElse front_free (go_forward &> s{run}_{n + 1}) (turn_right &> s{run}_{n + 1})"
            for n in range(298)
        ]
        for number, slip in enumerate(SLIPS * 2):
            lines[14 * number] = lines[14 * number].replace(*slip, 1)
        source = Source("a.rob", "\n".join([f"main = s{run}_0", *lines, f"s{run}_298 = do_nothing"]))
        start = time.process_time()
        errors = diagnostics_of(source)
        seconds.append(time.process_time() - start)
        assert len(errors) == 20 and all(note.fixes for note in errors)
    print(f"Reading 300 lines, and fixes for their 20 errors: {1000 * median(seconds):.0f} ms (target 100)")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        if name != "--show":
            accuracy(name, "--show" in sys.argv)
    speed()

"""The task that `haski task new` writes, in the teacher's language."""

from textwrap import wrap

from haski.messages import Text, sentences
from haski.tasks.exports.folders import Files
from haski.tasks.keys import toml_value
from haski.tasks.task import EMPTY_STARTER, SOLUTION_FILE, STARTER_FILE, STATEMENT_FILE, TASK_FILE
from haski.tasks.wording import HINT

_WIDTH, _EDITOR_WIDTH, _REMARK_COLUMN = 118, 36, 30  # characters
_SOLUTION = "main = clear &> While front_free (go_forward &> clear)\n\nclear = While field_has_item take_item\n"
_TITLE = Text("Sweep the corridor")
_TO_DO = Text("Pick up all the items, and stop on the last field.")


def example_files() -> Files:
    return {
        SOLUTION_FILE: _SOLUTION,
        STARTER_FILE: f"{_comment('--', _TO_DO, _EDITOR_WIDTH)}\n{EMPTY_STARTER}",
        STATEMENT_FILE: _statement(),
        TASK_FILE: _settings(),
        "worlds/first.map": _map(),
    }


def _statement() -> str:
    story = Text(
        "The robot stands at the left end of a corridor and faces right. The corridor can be of any length, and any of "
        "its fields can hold items, even the first and the last."
    )
    hint = str(HINT).partition(",")[0]
    parts = [
        story,
        _TO_DO,
        f"## {hint}",
        Text("First write a definition that clears one field."),
        f"## {hint} 2",
        Text("Does your program also work if the corridor is just one field long?"),
    ]
    return "\n\n".join(map(str, parts)) + "\n"


def _map() -> str:
    one = Text("Six fields in a row, numbered 0 to 5. The robot is on field 0, carries 0 items and faces right (1).")
    many = Text("One map can be many worlds: field 2 holds 1 to 3 items, and the items on field 5 may be there or not.")
    return f"{_comment('--', one)}\nS(6,1)\nR(0,0,1)\n\n{_comment('--', many)}\nI(2,1..3)\nI(5,2)?\n"


def _settings() -> str:
    compared = sentences(
        Text(
            'What must be as in the goal when a program has finished: any of `"items"`, `"field"`, `"facing"` and '
            '`"carrying"`.'
        ),
        Text('With `"visited"`, the robot must also stand on every field that it does in the solution.'),
        Text("Name only what task.md asks for."),
    )
    lines: list[str | Text | tuple[str, Text]] = [
        Text("An example task. Change it, and then look at its worlds and goals with `haski task verify`."),
        Text("Lines that begin with # are comments. Every key here may be left out, except for the worlds."),
        "",
        f"title = {toml_value(str(_TITLE))}",
        "points = 10",
        "",
        compared,
        'compare = ["items", "field"]',
        "",
        ("strict = true", Text("a miss, such as walking into a wall, fails the world")),
        ("# max_ticks = 100000", Text("for each world")),
        ('# forbid = ["Repeat"]', Text('words of the language, or `"recursion"`')),
        '# require = ["While"]',
        ("# max_words = 20", Text('or `min_definitions = 2`, or `require_definitions = ["clear"]`')),
        ("# par = 9", Text("a challenge for those who have passed: can you do it in so many words?")),
        ('# accept = ["other.rob"]', Text("further solutions, which end in another right way")),
        ("# why = false", Text("for exams: students are not shown the line where their programs go wrong")),
        ('# item_look = "carrot"', Text('what items look like; `goal_look = "hut"` does the same for the goal')),
        ('# files = ["sweep.rob"]', Text("what students hand in; by default the name of this folder, and .rob")),
        "",
        Text("Each `[[worlds]]` is a group of worlds. Their goals are wherever solution.rob ends."),
        "",
        "[[worlds]]",
        ('map = "worlds/*.map"', Text("maps that you draw: one file, or a pattern")),
        "",
        "[[worlds]]",
        ('family = "corridor"', Text("or `tunnel`, `hurdles`, `stairs`, `room`, `warehouse`, `maze`")),
        ('length = "1..8"', Text("the family's own settings: a number, or a range in quotation marks")),
        'items = "0..3"',
        ("count = 50", Text("at most this many worlds")),
        ("weight = 2", Text("it earns twice as many points as the group above")),
        ("# partial = true", Text("earns its points by the share of its worlds that are passed")),
        ("# max_words = 12", Text("a rule here costs only this group")),
        "",
        "[[worlds]]",
        'family = "corridor"',
        'length = "9..20"',
        'items = "0..5"',
        ("hidden = true", Text("students learn only whether they passed")),
    ]
    return "".join(f"{_setting(line)}\n" for line in lines)


def _setting(line: str | Text | tuple[str, Text]) -> str:
    if isinstance(line, tuple):
        return f"{line[0]:{_REMARK_COLUMN}}{_comment('#', line[1])}"
    return line if isinstance(line, str) else _comment("#", line)


def _comment(sign: str, text: Text, width: int = _WIDTH) -> str:
    return "\n".join(f"{sign} {line}" for line in wrap(str(text).replace("`", ""), width - len(sign) - 1))

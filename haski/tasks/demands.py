"""What students are told beforehand: every rule of a task, and of each of its groups."""

from collections.abc import Sequence
from dataclasses import replace

from haski.messages import Plural, Text, sentences
from haski.tasks.rules import OF_RUNS, Rules, rules_told
from haski.tasks.task import Entry, Task

_SILENT = vars(Rules(compare=()))  # values of which nothing is told


def demands(task: Task) -> list[Text]:
    """Sentences that tell a student what is compared, and what else counts."""
    shared = {name: (vars(task.entries[0].rules) if _agree(task, name) else _SILENT)[name] for name in OF_RUNS}
    told = rules_told(replace(task.rules, **shared), _has_several_robots(task))
    if any(case.ends[1:] for entry in task.entries if not entry.hidden for case in entry.cases):
        told.append(Text("Some worlds have more than one right end. Any of them counts."))
    hidden = Text("Your teacher also tries your program on hidden worlds, which are not here.")
    return told + group_demands(task, task.entries) + [hidden] * task.lacks_hidden_worlds


def group_demands(task: Task, entries: Sequence[Entry]) -> list[Text]:
    """One line for each of these that asks for what others do not."""
    untold = {name: _SILENT[name] for name in OF_RUNS if _agree(task, name)}
    several = _has_several_robots(task)
    return [
        Text("For `{entry}`: {rules}", entry=entry.label, rules=sentences(*told))
        for entry in entries
        if (told := rules_told(replace(entry.rules, **untold), several))
    ]


def counts_words(task: Task) -> bool:
    return bool(task.par or task.max_words or any(entry.rules.max_words for entry in task.entries))


def word_count(task: Task, words: int) -> tuple[Text, bool]:
    """For the editor: how many there are, and whether they are more than a rule allows."""
    limits = [(task.max_words, None), *((entry.rules.max_words, entry.label) for entry in task.entries)]
    limits = sorted((limit for limit in limits if limit[0]), key=lambda limit: limit[0])
    count = Plural("{count:,} word.", "{count:,} words.", count=words)
    told = [
        Text("At most {most:,} for `{entry}`.", most=most, entry=entry)
        if entry
        else Text("At most {most:,} are allowed.", most=most)
        for most, entry in limits
    ]
    told += [Text("It can be done in {par:,}.", par=task.par)] * (0 < task.par < words)
    return sentences(count, *told), bool(limits) and words > limits[0][0]


def _agree(task: Task, name: str) -> bool:
    return len({getattr(entry.rules, name) for entry in task.entries}) == 1


def _has_several_robots(task: Task) -> bool:
    return any(len(case.start.robots) > 1 for entry in task.entries for case in entry.cases)

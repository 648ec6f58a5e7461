"""The browser judges as `haski check` does, on the whole course."""

import json

from haski.tasks.checking import check_files
from haski.tasks.course import course_folders
from haski.tasks.loading import load_task
from haski.workspace.course.check import in_words

# Check's button, as the page's client presses it. The programs go in as dropped files.
CHECK = """async ([route, programs]) => {
  await haski.send({ do: "go", route });
  for (const [name, text] of programs) await haski.open(new File([text], name));
  await haski.send({ do: "action", name: "check" });
  for (const end = performance.now() + 60_000; ; ) {
    if (performance.now() > end) throw new Error(`No verdict, and Python is ${haski.state.python}`);
    const { verdict } = haski.state.reply.view.course.page.task;
    if (verdict) return [verdict.passed, verdict.text];
    await haski.send({ do: "time", slices: 1 });
  }
}"""


def attempts(task):
    """The solution, and the same with a step too many."""
    solution = [source.text for source in task.solution] * (len(task.files) // len(task.solution))
    return solution, [text.replace("go_forward", "(go_forward &> go_forward)", 1) for text in solution]


def test_every_task_gets_the_verdicts_of_haski_check(student, tmp_path):
    outcomes = set()
    for task in map(load_task, course_folders()):
        for texts in attempts(task):
            for name, text in zip(task.files, texts, strict=True):
                (tmp_path / name).write_text(text, encoding="utf-8")
            verdict = check_files(task, [tmp_path / name for name in task.files])  # as `haski check` does
            passed, words = student.page.evaluate(CHECK, [f"task={task.name}", [*zip(task.files, texts, strict=True)]])
            expected = str(in_words(verdict)).replace(f"{tmp_path}/", "")
            assert (passed, words) == (verdict.passed, expected), json.dumps([task.name, texts])
            outcomes.add(passed)
    assert outcomes == {True, False}

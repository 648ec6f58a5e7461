"""`haski task export`"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from haski.cli import declaring
from haski.cli.declaring import option
from haski.cli.output import show_messages
from haski.cli.progress import progress_bar
from haski.messages import Diagnostic, HaskiError, Plural, Text, error, printable, sentences, warning, warnings_or_raise
from haski.tasks.loading import load_task
from haski.tasks.opening import tasks_named
from haski.tasks.task import Task
from haski.tasks.task_folders import Contents
from haski.tasks.verifying import verify

if TYPE_CHECKING:
    from haski.tasks.exports.destination import Destination, Form, Purpose
    from haski.tasks.exports.folders import Files

_WHAT_NEXT = {
    "students": Text("It holds neither the solution nor hidden worlds."),
    "gradescope": Text("Upload it under Configure Autograder. It holds the hidden worlds, so keep it from students."),
    "print": Text("Open it in a browser, and print it."),
    "answers": Text("It holds the solutions, so keep it from students."),
}
_AUTOGRADERS = Text("Each zip in it is one task's autograder. They hold the hidden worlds, so keep them from students.")


@declaring.command(
    "export",
    Text("Write a copy for students, worksheets, or an autograder for Gradescope."),
    Text(
        "The students' copy has neither the solution nor hidden worlds. It is a folder, or a zip if PATH ends in .zip. "
        "Worksheets are one .html file. An autograder is a zip, and those of a course go into a folder."
    ),
    examples=[
        "haski task export week3 --for students -o week3.zip",
        "haski task export week3 --for print -o sheets.html",
        "haski task export sweep --for gradescope -o autograder.zip",
    ],
)
@click.argument("name", metavar="TASK|COURSE")
@option("--for", "audience", type=click.Choice(["students", "print", "gradescope"]), required=True)
@option("-o", "--output", "path", metavar="PATH", type=Path, required=True, help=Text("A new folder or file."))
@option("--update", is_flag=True, help=Text("Replace an earlier export at PATH, and nothing else."))
@option("--answers", is_flag=True, help=Text("Add the solutions to the worksheets."))
def command(name: str, audience: "Purpose", path: Path, update: bool, answers: bool) -> None:
    from haski.tasks.exports.destination import Destination

    if answers and audience != "print":
        problem = Text("`--answers` is for worksheets.")
        raise HaskiError(error("bad-option", None, problem, Text("Use it with `--for print`.")))
    contents, folders = tasks_named(name)
    destination = Destination(path, _form(contents, audience, path), "answers" if answers else audience, update)
    destination.check()
    show_messages(contents.warnings)
    tasks = _fit_tasks(folders)
    destination.write(_files(contents, tasks, destination))
    if audience == "students" and destination.form == "zip":
        _warn_unless_it_opens(path)
    wrote: Text = Text("Wrote {path}.", path=printable(str(path)))
    if not contents.is_one_task:
        wrote = Plural(
            "Wrote {path}, with {count:,} task.",
            "Wrote {path}, with {count:,} tasks.",
            count=len(tasks),
            path=printable(str(path)),
        )
    several_zips = audience == "gradescope" and destination.form == "folder"
    click.echo(sentences(wrote, _AUTOGRADERS if several_zips else _WHAT_NEXT[destination.purpose]))


def _form(contents: Contents, audience: str, path: Path) -> "Form":
    ending = path.suffix.lower()
    if audience == "print":
        if ending in (".html", ".htm"):
            return "page"
        problem = Text("Worksheets are a page for the browser, so their name must end in `.html`.")
        advice = Text("For a PDF, open that page and print it to a file.")
    elif audience == "gradescope" and not contents.is_one_task and ending == ".zip":
        problem = Text("An autograder judges one task, so a course needs a zip for each.")
        advice = Text("Name a folder for them, such as `-o autograders`.")
    elif ending in (".html", ".htm", ".pdf"):
        problem = Text("This export is a folder or a zip, and no page.")
        advice = Text("Use `--for print` for worksheets, or `haski web` for Haski in the browser.")
    else:
        return "zip" if ending == ".zip" or (audience == "gradescope" and contents.is_one_task) else "folder"
    raise HaskiError(error("bad-option", str(path), problem, advice))


def _fit_tasks(folders: Sequence[Path]) -> list[Task]:
    """Raises with the mistakes of all of them."""
    tasks: list[Task] = []
    notes: list[Diagnostic] = []
    with progress_bar(Text("Verifying")) as progress:
        for done, folder in enumerate(folders):
            progress(done, len(folders))
            try:
                tasks.append(load_task(folder))
                notes += verify(tasks[-1])
            except HaskiError as problem:
                notes += problem.diagnostics
    show_messages(warnings_or_raise(notes))
    return tasks


def _files(contents: Contents, tasks: Sequence[Task], destination: "Destination") -> "Files":
    from haski.tasks.exports.copies import course_files, gradescope_files, students_files, within, zipped

    if destination.form == "page":
        from haski.printing.worksheets import worksheets

        return {"": worksheets(contents.course, tasks, destination.purpose == "answers")}
    if destination.purpose == "gradescope" and contents.is_one_task:
        return gradescope_files(tasks[0])
    if destination.purpose == "gradescope":
        return {f"{task.name}.zip": zipped(gradescope_files(task)) for task in tasks}
    files = students_files(tasks[0]) if contents.is_one_task else course_files(contents.course, tasks)
    return within(contents.origin.name, files) if destination.form == "zip" else files


def _warn_unless_it_opens(path: Path) -> None:
    from haski.tasks.task_zip import task_files

    try:
        task_files(str(path), path.read_bytes())
    except HaskiError as refusal:
        found = refusal.diagnostics[0]
        problem = sentences(Text("Haski will not open this zip as it is."), found.problem)
        show_messages([warning(found.code, str(path), problem, found.advice)])

"""A drawn world becomes a task: its programs are the solution, and where they leave the world is the goal."""

from pathlib import PurePath

from haski.engine.result import Result
from haski.messages import HaskiError, Text, error, lines
from haski.tasks.exports.new_task import drawn_task_files
from haski.workspace.project import Project
from haski.workspace.questions import PathQuestion, Question
from haski.workspace.saving import Saver
from haski.workspace.storage import unused_name

TITLE = Text("Make a task")


def make_task(saver: Saver, project: Project, result: Result | None) -> None:
    """`result` is that of the project's run, if it is known by now."""
    if trouble := _trouble(project, result):
        how = Text("The goal of a task is where its solution leaves the world.")
        saver.dialogs.ask(Question(TITLE, lines(how, trouble)))
        return
    assert result and project.map
    start, end, solutions = project.world, result.world, [program.buffer.text for program in project.programs]
    varies = bool(project.plan and project.plan.varies)

    def write(folder: PurePath) -> None:
        if saver.storage.exists(folder):
            problem = Text("This exists already, and I won't overwrite it.")
            raise HaskiError(error("would-overwrite", str(folder), problem, Text("Choose another name.")))
        files = drawn_task_files(folder.name, start, end, solutions)
        saver.storage.make_folder(folder)
        for name, content in files.items():
            saver.storage.write(folder / name, content.encode() if isinstance(content, str) else content)
        told = lines(
            Text("The task is in `{folder}`, with your program as its solution.", folder=str(folder)),
            Text("It has only the world that you see, of all that the map allows.") if varies else None,
            Text("Tell its story in `task.md`. Its rules and looks are in `task.toml`."),
        )
        saver.dialogs.ask(Question(Text("The task is made"), told))

    proposal = unused_name(saver.storage, project.map.path.with_suffix(""))
    saver.dialogs.ask(PathQuestion(Text("Name the task's folder"), "save", proposal.parent, write, proposal.name))


def _trouble(project: Project, result: Result | None) -> Text | None:
    if not project.run:
        return Text("So mend the mistakes first.")
    if not result:
        return Text("I am still running this one. Try again in a moment.")
    if result.outcome != "finished":
        return Text("This program does not finish. Write one that solves the task first.")
    if result.world == project.world:
        return Text("This program changes nothing. Write one that solves the task first.")
    return None

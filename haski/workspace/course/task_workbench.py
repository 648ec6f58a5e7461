"""The workbench of a task: it saves without a question, and knows the task's rules."""

from haski.engine.run import Run
from haski.language.usage import count_words
from haski.messages import Text
from haski.tasks.course import taught_words
from haski.tasks.demands import counts_words, word_count
from haski.tasks.rules import broken_in_group, broken_rules
from haski.tasks.task import Task
from haski.workspace.actions import Action
from haski.workspace.course.work_folder import WorkFolder
from haski.workspace.debugger.snapshot import Snapshot
from haski.workspace.notes import Note, note_of
from haski.workspace.project import Project
from haski.workspace.saving import Saver
from haski.workspace.workbench import Workbench
from haski.world.model import RIGHT, Robot, World


class TaskWorkbench(Workbench):
    """It is never given a hidden world, and begins on an empty one to practise on."""

    def __init__(self, saver: Saver, task: Task, folder: WorkFolder) -> None:
        programs = folder.programs(task)
        for program in programs:  # where a beginner goes on writing
            program.buffer.move(program.buffer.cursor or len(program.buffer.text.rstrip()))
        world = World(8, max(5, len(programs)), robots=tuple(Robot(8 * row, RIGHT) for row in range(len(programs))))
        project = Project(programs, world=world, strict=task.strict, max_ticks=task.max_ticks)
        super().__init__(saver, project, taught_words(task))
        self._task, self._autosave = task, folder.autosave
        self._counts_words, self._words = counts_words(task), 0
        self._ruled: Run | None = None
        self.differences_told = False  # by a verdict on this world, so that its notes need not repeat them

    def save(self) -> None:
        for program in self.documents():
            self._autosave.save(program)

    def save_action(self) -> Action:
        with_questions = super().save_action()

        def save() -> None:
            self.save()
            if any(program.needs_saving or program in self._autosave.troubles for program in self.documents()):
                with_questions.run()
            else:
                self.saver.dialogs.tell(Text("Saved. Haski also saves as you type."))

        return with_questions._replace(run=save)

    def all_notes(self, now: Snapshot | None = None) -> list[Note]:
        told = "goal-missed" if self.differences_told else None
        notes = [note._replace(advice=None) if note.code == told else note for note in super().all_notes(now)]
        return notes + self._word_count()

    def pass_time(self, seconds: float) -> bool:
        changed, run = super().pass_time(seconds), self.project.run
        if run is self._ruled:
            return changed
        programs = list(dict.fromkeys(run.programs)) if run else []
        broken = broken_rules(self._task, programs) if run else []
        for entry in self._task.entries if run else ():
            broken += broken_in_group(entry.label, entry.rules, programs)
        self._ruled, self.notes = run, [note_of(rule) for rule in broken if rule.span]  # a required word may yet come
        return True

    def _word_count(self) -> list[Note]:
        """It counts while the programs are unfinished, too."""
        if not self._counts_words:
            return []
        if self.project.is_checked:
            self._words = sum(count_words(program.buffer.source) for program in self.project.programs)
        text, is_over = word_count(self._task, self._words)
        return [Note("warning" if is_over else "info", text, code="word-count")]

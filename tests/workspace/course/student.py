"""Someone in a course that has no screen, and small tasks for them."""

from haski.tasks.work_zip import unpacked
from haski.workspace.course.course import Course
from haski.workspace.course.lessons import teachers_tasks
from haski.workspace.course.task_page import TaskPage
from haski.workspace.saving import Saver
from haski.workspace.settings import Settings
from tests.workspace.memory import HOME, Listener, MemoryStorage

RIGHT, WRONG = "main = While front_free go_forward", "main = Repeat 3 go_forward"
STARTER = "main = do_nothing\n"
WALK = {
    "task.toml": 'title = "Walk"\ncompare = ["field"]\nforbid = ["turn_right"]\n[[worlds]]\nmap = "*.map"\n',
    "task.md": "Walk to the **wall**.\n\n## Hint\n\nUse `While`.",
    "solution.rob": RIGHT,
    **{f"{width}.map": f"S({width},1) R(0,0,1)" for width in (2, 3, 4, 6, 7)},
}
SECRET = {"hidden/a.map": "S(13,1) R(0,0,1)"}
HIDDEN = '[[worlds]]\nmap = "hidden/*.map"\nhidden = true\n'
PAIR = {
    "task.toml": 'files = ["a.rob", "b.rob"]\nsolution = ["x.rob", "y.rob"]\n[[worlds]]\nmap = "a.map"\n',
    "a.map": "S(3,2) R(0,0,1) R(3,0,1)",
    "x.rob": "main = go_forward",
    "y.rob": "main = turn_right",
}
WORD_FILE = b"PK\x03\x04 my homework"
WORK = HOME / "haski-work"


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


class Student:
    """`files` are in their work folder to begin with."""

    def __init__(self, tasks, files=None, storage=None):
        self._tasks, self.dialogs = tasks, Listener()
        self.storage = storage or MemoryStorage({f"haski-work/{name}": text for name, text in (files or {}).items()})
        self._saver, settings = Saver(self.storage, self.dialogs), Settings(self.storage, HOME / ".settings")
        self.course = Course(self._saver, settings, HOME, tasks=teachers_tasks(tasks))
        self.wait()

    def next_day(self):
        self.course.save_changes()
        return Student(self._tasks, storage=self.storage)

    @property
    def page(self):
        return self.course.page

    @property
    def workbench(self):
        return self.page.workbench if isinstance(self.page, TaskPage) else self.page

    @property
    def view(self):
        return self.page.task_view()

    @property
    def text(self):
        return self.workbench.document.buffer.text

    @property
    def question(self):
        return self.dialogs.questions[-1] if self.dialogs.questions else None

    def files(self, folder=WORK):
        """Without what Haski keeps for itself."""
        names = {path: path.relative_to(folder).as_posix() for path in self.storage.files if folder in path.parents}
        return {name: self.storage.files[path].decode("latin-1") for path, name in names.items() if name[0] != "."}

    def standings(self):
        return [self.course.progress.standing(lesson) for lesson in self.course.tasks.lessons]

    def versions(self):
        """The latest first."""
        return [(version.outcome, *version.texts.values()) for version in self.page.versions.view().versions]

    def wait(self):
        """Until all is saved, looked at and judged, and nothing moves any more."""
        quiet = 0
        for _ in range(500):
            while self.course.work():
                pass
            changed = not self.question and self._saver.watch(self.course.documents(), 0.6)
            if (quiet := 0 if self.course.pass_time(0.6) or changed else quiet + 1) == 4:
                return
        raise AssertionError("It never comes to rest.")

    def actions(self):
        return {action.name: action for group in self.course.actions().values() for action in group}

    def do(self, *names):
        for name in names:
            action = self.actions()[name]
            assert action.enabled, name
            action.run()
            self.wait()

    def answer(self, name):
        self.dialogs.answer(name)
        self.wait()

    def reply(self, answer):
        self.dialogs.questions.pop().accept(answer)
        self.wait()

    def write(self, program):
        self.workbench.document.buffer.set_text(program)
        self.wait()

    def check(self, program=None):
        if program:
            self.write(program)
        self.do("check")
        return self.page.checker.verdict

    def take_along(self, name="Ada Example"):
        """Gives the zip."""
        self.do("take-along")
        if getattr(self.question, "answers", None):
            self.answer("as-it-is")
        self.reply(name)
        self.reply(path := HOME / f"{len(self.storage.files)}.zip")
        return self.storage.files[path]

    def bring_in(self, data):
        """Gives what they are told."""
        self.storage.put("in.zip", data)
        self.course.open(HOME / "in.zip")
        self.answer("bring")
        return str(self.dialogs.questions.pop().text)


def programs_in(data):
    return {name: text.decode() for name, text in unpacked("a.zip", data).files.items() if name[0] != "."}

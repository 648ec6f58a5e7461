"""Someone at a workbench that has no screen."""

import haski
from haski.workspace.documents import open_map, open_program
from haski.workspace.project import Project
from haski.workspace.saving import Saver
from haski.workspace.studio import Studio
from haski.workspace.workbench import Workbench
from tests.workspace.memory import HOME, Listener, MemoryStorage

WORLD = "S(6,4) R(0,0,1)\n"


class Person:
    """In a program, `|` is the cursor, and two of them are the ends of a selection."""

    def __init__(self, *programs, world=WORLD, words=None, **options):
        """With `words` it is a beginner's workbench, on a world without a file. Else it is a studio."""
        names = [f"{letter}.rob" for letter in "abcdefgh"[: len(programs)]]
        pieces = [program.replace(":|", ":\0").split("|") for program in programs]
        texts = ["".join(parts).replace(":\0", ":|") for parts in pieces]
        self.storage, self.dialogs = MemoryStorage({"a.map": world, **dict(zip(names, texts, strict=True))}), Listener()
        saver, documents = (
            Saver(self.storage, self.dialogs),
            [open_program(self.storage, HOME / name) for name in names],
        )
        if words is None:
            self.bench = Studio(saver, Project(documents, open_map(self.storage, HOME / "a.map"), **options))
        else:
            self.bench = Workbench(saver, Project(documents, world=haski.parse_map(world), **options), words)
        self.debugger = self.bench.debugger
        if pieces[0][1:]:
            self.buffer.select(len(pieces[0][0]), len("".join(pieces[0][:2] if pieces[0][2:] else pieces[0][:1])))
        self.wait()

    @property
    def buffer(self):
        return self.bench.document.buffer

    @property
    def editor(self):
        return self.bench.tabs.editor

    @property
    def view(self):
        return self.bench.view()

    @property
    def marked_text(self):
        (start, end), text = self.buffer.selection, self.buffer.text
        return f"{text[:start]}|{text[start:end]}{'|' * (start < end)}{text[end:]}"

    @property
    def codes(self):
        return [note.code for note in self.view.notes]

    def wait(self):
        """Until nothing moves any more."""
        while any([self.bench.pass_time(0.25), self.bench.work()]):
            pass

    def buttons(self):
        """By name, all that could be clicked or has a key. Of the palette, that is one page."""
        view = self.view
        palette = (
            [*view.palette.tabs, *view.palette.tools, *view.palette.pages[view.palette.page]] if view.palette else []
        )
        fixes = [fix.action for note in view.notes for fix in note.fixes]
        table = [action for group in self.bench.actions().values() for action in group]
        return {action.name: action for action in (*table, *palette, *fixes, *(tab.action for tab in view.tabs))}

    def do(self, *names):
        for name in names:
            action = self.buttons()[name]
            assert action.enabled, name
            action.run()
            self.wait()

    def type(self, text):
        for char in text:
            self.editor.key("Enter") if char == "\n" else self.editor.key("Tab") if char == "\t" else self.editor.type(
                char
            )
        self.wait()

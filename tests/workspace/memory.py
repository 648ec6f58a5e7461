"""What a front end hands to a workspace, without a disk or a screen."""

from itertools import count
from pathlib import PurePosixPath

from haski.messages import HaskiError, error, verbatim

HOME = PurePosixPath("/work")


class MemoryStorage:
    """`files` maps paths to bytes. Nothing can be written into a folder that is in `locked`."""

    spare_folders = (PurePosixPath("/spare"),)

    def __init__(self, files=None):
        """`files` gives texts or bytes, by their names in `HOME`."""
        self.files, self.folders, self.locked = {}, {HOME, *HOME.parents}, set()
        self._stamps, self._clock = {}, count(1)
        for name, content in (files or {}).items():
            self.put(name, content)

    def put(self, name, content):
        """As another program would."""
        self.make_folder((HOME / name).parent)
        self.write(HOME / name, content.encode() if isinstance(content, str) else content)

    def text(self, name):
        return self.files[HOME / name].decode()

    def exists(self, path):
        return path in self.files or path in self.folders

    def is_folder(self, path):
        return path in self.folders

    def stamp(self, path):
        return (self._stamps.get(path, 0),) if self.exists(path) else None

    def resolved(self, path):
        return path

    def names(self, folder):
        _require(folder in self.folders, "cannot-read", folder)
        return sorted(path.name for path in (*self.files, *self.folders) if path.parent == folder != path)

    def read(self, path, kind):
        _require(path in self.files, "missing-file", path)
        kind.check_size(str(path), len(self.files[path]))
        return self.files[path]

    def write(self, path, data):
        _require(path.parent in self.folders - self.locked and path not in self.folders, "cannot-save", path)
        self.files[path], self._stamps[path] = data, next(self._clock)

    def make_folder(self, folder):
        for path in (*reversed(folder.parents), folder):
            _require(
                path in self.folders or not (path in self.files or path.parent in self.locked), "cannot-save", path
            )
            self.folders.add(path)

    def rename(self, path, new):
        _require(path in self.files, "cannot-save", path)
        self.write(new, self.files[path])
        self.remove(path)

    def remove(self, path):
        _require(path.parent not in self.locked, "cannot-save", path)
        self.files.pop(path, None)


class Listener:
    """Keeps what it is asked and told."""

    def __init__(self):
        self.questions, self.notices = [], []

    def ask(self, question):
        self.questions.append(question)

    def tell(self, text):
        self.notices.append(text)

    def answer(self, name):
        next(answer for answer in self.questions.pop().answers if answer.name == name).run()


def _require(possible, code, path):
    if not possible:
        raise HaskiError(error(code, str(path), verbatim("The storage refuses.")))

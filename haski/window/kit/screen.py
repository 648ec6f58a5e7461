"""What the shell hosts."""

from collections.abc import Sequence
from pathlib import Path

from pygame import Rect

from haski.window.kit.ui import Label, Ui
from haski.workspace.actions import Actions
from haski.workspace.documents import Document


class Screen:
    """All but `draw` is optional. A screen that holds another passes these calls on to it."""

    @property
    def title(self) -> Label:
        return ""

    @property
    def front(self) -> "Screen":
        """The one that has the keys, if it holds several."""
        return self

    def draw(self, ui: Ui, box: Rect) -> None:
        raise NotImplementedError

    def draw_header(self, ui: Ui, box: Rect) -> None:
        """The strip between the logo and the shell's own buttons."""
        ui.text(self.title, box, ui.theme.muted, ui.font(15))

    def update(self, seconds: float) -> bool:
        """Let time pass. True asks for a new frame."""
        return False

    def work(self) -> bool:
        """Do one slice of any long work, and say whether there was one. It draws nothing by itself."""
        return False

    def actions(self) -> Actions:
        """What the keys do just now, under the headings that F1 shows. The first enabled action with a key gets it."""
        return {}

    def key(self, name: str) -> bool:
        """Sees a key before the actions do. True keeps it from them."""
        return False

    def type(self, text: str) -> None:
        """Text from the keyboard."""

    def drop(self, path: Path) -> None:
        """A file or folder was dropped on the window. A `HaskiError` from here, or from any action, is shown."""

    def before_closing(self) -> None:
        """A chance to save without a question, before the shell asks about what is still unsaved."""

    def documents(self) -> Sequence[Document]:
        """The open files. The shell reloads them, asks before closing on unsaved ones, and rescues them in a crash."""
        return ()

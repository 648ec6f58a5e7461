"""What a front end drives."""

from collections.abc import Callable, Mapping, Sequence

from haski.workspace.actions import Actions
from haski.workspace.documents import Document


class Model:
    """The state behind one screen. A model that holds another passes these calls on to it."""

    def view(self) -> object:
        """All that there is to show, as named tuples of values that `plain.plain` knows. Asking changes nothing."""
        raise NotImplementedError

    def actions(self) -> Actions:
        """What can be done just now, by a key or a button. Actions that are part of the view count too."""
        return {}

    def inputs(self) -> Mapping[str, Callable[..., object]]:
        """By name, the methods that take more than a click. Their parameters are plain values, and are annotated."""
        return {}

    def pass_time(self, seconds: float) -> bool:
        """Returns whether the view may have changed."""
        return False

    def work(self) -> bool:
        """Do one slice of the most urgent long work, and say whether there was any."""
        return False

    def documents(self) -> Sequence[Document]:
        """The open files, which the front end has a `saving.Saver` watch, ask about and rescue."""
        return ()

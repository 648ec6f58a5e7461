"""Things that a person can do. One table of them gives a screen its keys, its buttons and its page of F1."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from haski.messages import Text


class Action(NamedTuple):
    label: Text | str  # a string only for what is not translated, such as a file's name
    run: Callable[[], object]
    keys: tuple[str, ...] = ()  # such as `A`, `+`, `F5` or `Ctrl+Shift+Left`
    icon: str = ""
    tip: Text | str = ""  # says more than the label
    enabled: bool = True
    on: bool = False  # a switch that is on, or the one chosen of several
    name: str = ""  # by which a front end asks for it, in any language; every action of a workspace has its own

    def after(self, first: Callable[[], object]) -> "Action":
        """The same action, which does that first."""

        def run() -> None:
            first()
            self.run()

        return self._replace(run=run)


Actions = Mapping[Text, Sequence[Action]]  # under their headings


def action_for_key(actions: Actions, key: str) -> Action | None:
    """The first enabled action with a key gets it."""
    return next(
        (action for group in actions.values() for action in group if key in action.keys and action.enabled), None
    )


def nothing() -> None:
    pass

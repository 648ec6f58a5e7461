"""The words to click on: those that have been taught, and the program's own. Its page follows the cursor."""

from collections.abc import Callable
from functools import partial
from itertools import chain, count, islice
from typing import Literal, NamedTuple

from haski.language.graphs import walk
from haski.language.sections import MOST_REPEATS, repeats
from haski.language.tree import Tree, read
from haski.language.vocabulary import FORMS, KINDS, WORDS, Kind
from haski.messages import Text, TextAs
from haski.tasks.rules import RECURSION
from haski.workspace.actions import Action
from haski.workspace.editing import placing
from haski.workspace.editing.editor import Editor
from haski.workspace.editing.phrases import (
    Target,
    form_around,
    is_gap,
    is_gap_word,
    is_whole,
    kinds_for,
    target_of,
)
from haski.workspace.editing.placing import Rewrite
from haski.workspace.editing.removing import remove

MOST_OWN_WORDS, NUMBERS = 24, range(1, 17)
NAMES = ("turn_left", "turn_around", "step", "hop", "jump", "side", "walk", "good_spot")

PalettePage = Literal["command", "condition", "number", "new"]

_TITLES: dict[PalettePage, Text] = {
    "command": Text("Commands"),
    "condition": Text("Conditions"),
    "number": TextAs("to count with", "Numbers"),
    "new": Text("New word"),
}


class PaletteView(NamedTuple):
    tabs: list[Action]
    tools: list[Action]
    page: PalettePage
    pages: dict[PalettePage, list[Action]]  # all of them, so that the palette can keep one size


class Palette:
    def __init__(self, editor: Editor) -> None:
        self.editor, self._buffer = editor, editor.buffer
        self._turned: tuple[object, PalettePage] | None = (
            None  # where the cursor was when a tab was clicked, and that tab
        )
        self._view: tuple[object, PaletteView] | None = None

    def view(self, defining: bool = True) -> PaletteView:
        """Unless `defining`, it offers no new definitions."""
        state = self._place, self._turned, self.editor.taught, defining
        if not self._view or self._view[0] != state:
            self._view = state, self._view_anew(defining)
        return self._view[1]

    def put(self, word: str) -> None:
        self._apply(self._putting(word))

    def put_number(self, number: int) -> None:
        self._apply(self._numbering(number))

    def count_on(self, by: int) -> None:
        tree, target = self._tree, self._target
        if target and (phrase := placing.argument_at(tree, target, "number")):
            now = repeats(phrase.word) if phrase.word.isdecimal() else 0
            self._apply(placing.put_number(tree, target, max(0, min((now or 0) + by, MOST_REPEATS)), stay=True))

    def define(self, name: str) -> None:
        if name not in self._tree.kinds:
            self._apply(placing.put_definition(self._tree, name))

    def remove(self) -> None:
        if (target := self._target) and is_whole(target.phrase.section):
            self._apply(remove(self._tree, target, self._buffer.cursor))
        else:
            self._buffer.delete_to(self._buffer.word_left())

    def go_on_after(self) -> None:
        """Leave the innermost loop or choice. A gap that the last such click has left is taken along."""
        target = self._target
        if not (target and (form := form_around(target.phrase))):
            return
        tree, holder = self._tree, target.phrase.parent
        is_spare = is_gap(tree, target.phrase) and holder and holder.word == placing.THEN
        if is_spare and (removal := remove(tree, target, self._buffer.cursor)):
            tree = Tree(tree.source.edited(removal.edits))
        self._apply(placing.go_on_after(tree.phrase_at(form.start) or form))

    @property
    def _tree(self) -> Tree:
        return read(self._buffer.source)

    @property
    def _target(self) -> Target | None:
        return target_of(self._tree, *self._buffer.selection)

    @property
    def _place(self) -> object:
        return self._buffer.source, self._buffer.selection

    def _putting(self, word: str) -> Rewrite | None:
        tree, target = self._tree, self._target
        if not target:
            is_command = tree.kinds[word] == "command"
            return placing.put_definition(tree, "main", placing.with_gaps(word)) if is_command else None
        if not is_whole(target.phrase.section):
            return placing.put_plainly(tree, *self._buffer.selection, word)
        put = placing.put_command if tree.kinds[word] == "command" else placing.put_condition
        return put(tree, target, word)

    def _numbering(self, number: int) -> Rewrite | None:
        target = self._target
        if target and not is_whole(target.phrase.section):
            return placing.put_plainly(self._tree, *self._buffer.selection, str(number))
        return target and placing.put_number(self._tree, target, number)

    def _apply(self, rewrite: Rewrite | None) -> None:
        if not rewrite:
            return
        buffer = self._buffer
        buffer.set_text(rewrite.edits[0].span.source.edited(rewrite.edits).text)
        tree = self._tree
        later = tree.tokens_between(rewrite.start, tree.section_at(rewrite.start).end) if rewrite.start >= 0 else ()
        gap = next((token for token in later if is_gap_word(tree, token.text)), None)
        buffer.select(*((gap.start, gap.end) if gap else (rewrite.end, rewrite.end)))

    def _view_anew(self, defining: bool) -> PaletteView:
        tree, target = self._tree, self._target
        pages: dict[PalettePage, list[Action]] = {
            "command": self._words("command"),
            "condition": self._words("condition"),
        }
        if any("number" in form.takes for word, form in FORMS.items() if self._is_known(word)):
            pages["number"] = self._numbers()
        if defining:
            pages["new"] = self._names()
        pages = {page: words for page, words in pages.items() if words}
        page: PalettePage = next(iter(kinds_for(tree, target.phrase)), "command") if target else "command"
        page = self._turned[1] if self._turned and self._turned[0] == self._place else page
        page = page if page in pages else next(iter(pages), page)
        tabs = [Action(_TITLES[tab], partial(self._turn_to, tab), on=tab == page, name=f"page-{tab}") for tab in pages]
        return PaletteView(tabs, self._tools(), page, pages)

    def _turn_to(self, page: PalettePage) -> None:
        self._turned = self._place, page

    def _is_known(self, word: str) -> bool:
        return word in self.editor.taught

    def _words(self, kind: Kind) -> list[Action]:
        tree, target = self._tree, self._target
        built_in = [word for word in WORDS if KINDS[word] == kind and self._is_known(word) and word != placing.THEN]
        names = (name for name in tree.definitions if tree.kinds[name] == kind and name not in KINDS)
        own = list(islice((name for name in names if name != "main" or self._is_known(RECURSION)), MOST_OWN_WORDS))
        words = sorted(built_in + own, key=lambda word: word in WORDS and not word.islower())
        possible = bool(words and self._putting(words[0]))
        tip = Text("Your own word.")
        return [
            Action(
                word,
                partial(self.put, word),
                tip=WORDS[word].meaning if word in WORDS else tip,
                enabled=possible and not (kind == "condition" and target and _leads_back(tree, word, target)),
                name=f"put-{word}",
            )
            for word in words
        ]

    def _numbers(self) -> list[Action]:
        possible = bool(self._numbering(1))

        def action(label: str, run: Callable[[], None]) -> Action:
            return Action(label, run, enabled=possible, name=f"number{label}")

        counting = (action(f"{by:+}", partial(self.count_on, by)) for by in (-1, 1, 10))
        return [*(action(str(number), partial(self.put_number, number)) for number in NUMBERS), *counting]

    def _names(self) -> list[Action]:
        known, tip = self._tree.kinds, Text("Begin a definition of this name.")
        spare = next(name for number in count(1) if (name := f"word_{number}") not in known)
        names = chain((name for name in NAMES if name not in known), [spare])
        return [Action(name, partial(self.define, name), tip=tip, name=f"define-{name}") for name in names]

    def _tools(self) -> list[Action]:
        target = self._target
        whole = target and is_whole(target.phrase.section)
        removable = bool(target and (not whole or remove(self._tree, target, self._buffer.cursor)))
        tip = Text("Remove the word at the cursor")
        tools = [Action(Text("Remove"), self.remove, (), "eraser", tip, removable, name="remove")]
        if any(self._is_known(word) for word in FORMS):
            inside, tip = bool(target and whole and form_around(target.phrase)), Text("Go on after this loop or choice")
            tools.append(Action(Text("Go on after"), self.go_on_after, (), "after", tip, inside, name="go-on-after"))
        return tools


def _leads_back(tree: Tree, name: str, target: Target) -> bool:
    """Whether a condition of this name would come to be defined by itself."""
    conditions = (
        {other: found.words for other, found in tree.definitions.items() if tree.kinds[other] == "condition"}
        if name in tree.definitions
        else {}
    )
    return name in conditions and target.phrase.section.name in walk([name], conditions).reached

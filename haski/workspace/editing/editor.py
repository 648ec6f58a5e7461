"""Typing code: indentation, comments and completion. Moving the cursor and the clipboard are the front end's."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from haski.files import MAP
from haski.language.tree import Tree
from haski.language.vocabulary import COMMENT, WORDS
from haski.messages import Fix, HaskiError, Source, Text
from haski.workspace.actions import Action
from haski.workspace.buffer import Buffer
from haski.workspace.documents import Document
from haski.workspace.editing import tokens
from haski.workspace.editing.completion import Completion, completion
from haski.workspace.editing.phrases import covered, form_around, is_finished, is_gap_word, target_of
from haski.workspace.editing.tokens import Coloured, Stretch
from haski.workspace.questions import Dialogs

INDENT = "  "
SHORTEST_TO_COMPLETE = 2  # letters


class Offers(NamedTuple):
    """The list of words that could finish the one at the cursor."""

    words: list[str]
    meanings: dict[str, Text]
    chosen: int | None  # None until the person has asked for the list
    tip: Text


class EditorView(NamedTuple):
    text: str
    anchor: int
    cursor: int
    breakpoints: set[int]
    brackets: tuple[int, ...]  # the one at the cursor, and its partner
    covered: list[Stretch]  # by the loop or the choice that the cursor is in
    offers: Offers | None


class Editor:
    def __init__(self, document: Document, taught: Collection[str] = WORDS) -> None:
        self.document, self.buffer, self.taught = document, document.buffer, taught
        self.is_program = document.kind is not MAP
        self._completion = Completion("", [])
        self._completed: tuple[Source, int] | None = None  # the text and the cursor that the completion is for
        self._chosen: int | None = None

    @property
    def tree(self) -> Tree | None:
        """Without one, the text gets no shading, no completion and no palette."""
        return tokens.tree_of(self.buffer.source, self.document.kind)

    @property
    def offers(self) -> list[str]:
        return self._completion.words if self._completed == (self.buffer.source, self.buffer.cursor) else []

    def view(self) -> EditorView:
        buffer, brackets = self.buffer, tokens.brackets_at(self.document, self.buffer.cursor)
        return EditorView(
            buffer.text, buffer.anchor, buffer.cursor, buffer.breakpoints, brackets, self._covered(), self._offers()
        )

    def actions(self) -> list[Action]:
        program = self.is_program
        return [
            Action(Text("Finish the word"), self.complete, ("Ctrl+Space",), enabled=program, name="complete"),
            Action(Text("Comment out, or back in"), self.switch_comments, ("Ctrl+K", "Ctrl+/"), name="comment"),
            Action(
                Text("Breakpoint on this line"),
                self.switch_breakpoint,
                ("F9", "Ctrl+B"),
                enabled=program,
                name="breakpoint",
            ),
        ]

    def inputs(self) -> dict[str, Callable[..., object]]:
        return {
            "edit": self.edit,
            "select": self.buffer.select,
            "click": self.click,
            "type": self.type,
            "key": self.key,
            "accept": self.accept,
            "breakpoint": self.switch_breakpoint,
            "colours": self.colours,
        }

    def colours(self, start: int, end: int) -> list[Coloured]:
        return tokens.colours(self.buffer.source, self.document.kind, max(0, start), end)

    def edit(self, start: int, end: int, text: str) -> None:
        """A change that is not typing, such as pasting."""
        self.buffer.select(start, end)
        self.buffer.insert(text)

    def click(self, place: int) -> None:
        """A gap is selected whole, so that typing fills it."""
        start, end = tokens.word_at(self.document, place := max(0, min(place, len(self.buffer.text))))
        is_gap = self.tree and is_gap_word(self.tree, self.buffer.text[start:end])
        self.buffer.select(*((start, end) if is_gap else (place, place)))
        self._completed = None

    def type(self, text: str) -> None:
        self.buffer.type(text)
        if text == "=" and self.tree:
            self._unindent_new_definition(self.tree)
        self._offer()

    def key(self, name: str) -> bool:
        """Enter, Tab, and the keys of an open list. Returns whether it was one of those."""
        if self.offers and self._key_in_list(name):
            return True
        if name in ("Enter", "Shift+Enter"):
            self._new_line()
        elif name == "Tab" and "\n" not in self.buffer.selected:
            self.buffer.insert(INDENT)
        elif name == "Tab":
            self._change_lines(lambda line: INDENT + line if line else line)
        elif name == "Shift+Tab":
            self._change_lines(lambda line: re.sub(r"^(\t|  ?)", "", line))
        else:
            return False
        return True

    def complete(self) -> None:
        """List all that fits here, to be chosen by keys."""
        self._offer(shortest=0)
        self._chosen = 0

    def accept(self, word: str) -> None:
        if word in self.offers:
            buffer, typed = self.buffer, self._completion.typed
            start = tokens.word_at(self.document, buffer.cursor - 1).start if typed else buffer.cursor
            needs_space = not typed and buffer.text[start - 1 : start].strip() not in ("", "(")
            buffer.replace(start, buffer.cursor, " " * needs_space + word)

    def apply(self, fix: Fix) -> None:
        """As one step of the history. The cursor ends after the last change."""
        source = self.buffer.source
        text, last = source.edited(fix.edits).text, max(edit.span.end for edit in fix.edits)
        self.buffer.set_text(text)
        self.buffer.move(last + len(text) - len(source.text))

    def tidy_up(self, dialogs: Dialogs) -> None:
        """The cursor stays in its word."""
        from haski.language.formatting import formatted  # most windows never need it, and open sooner without

        buffer = self.buffer
        try:
            text = formatted(buffer.source)
        except HaskiError:
            dialogs.tell(Text("I can tidy up once the program has no mistakes."))
            return
        if text == buffer.text:
            dialogs.tell(Text("This is tidy already."))
            return
        signs_before = len("".join(buffer.text[: buffer.cursor].split()))
        ends = [0, *(sign.end() for sign in re.finditer(r"\S", text))]
        buffer.set_text(text)
        buffer.move(ends[min(signs_before, len(ends) - 1)])

    def switch_comments(self) -> None:
        start, end = self._selected_lines()
        lines = [line.lstrip() for line in self.buffer.text[start:end].split("\n") if line.strip()]
        if all(line.startswith(COMMENT) for line in lines):
            self._change_lines(lambda line: re.sub(f"{re.escape(COMMENT)} ?", "", line, count=1))
        else:
            self._change_lines(lambda line: f"{COMMENT} {line}" if line.strip() else line)

    def switch_breakpoint(self, line: int | None = None) -> None:
        if self.is_program and (line is None or 1 <= line <= len(self.buffer.source.lines)):
            self.buffer.breakpoints ^= {line or self.buffer.line_at(self.buffer.cursor)}

    def _covered(self) -> list[Stretch]:
        target = target_of(self.tree, *self.buffer.selection) if self.tree else None
        form = form_around(target.phrase) if target else None
        inside = form and form.start <= self.buffer.cursor <= form.end
        return [Stretch(part.start, part.end) for part in covered(form)] if form and inside else []

    def _offers(self) -> Offers | None:
        if not self.offers:
            return None
        unasked = Text("Tab puts the first one in. Ctrl+Space lets you choose.")
        meanings = {word: WORDS[word].meaning for word in self.offers if word in WORDS}
        tip = unasked if self._chosen is None else Text("Tab or Enter puts it in.")
        return Offers(self.offers, meanings, self._chosen, tip)

    def _offer(self, shortest: int = SHORTEST_TO_COMPLETE) -> None:
        buffer, self._completed, self._chosen = self.buffer, None, None
        letters = buffer.text[max(0, buffer.cursor - shortest) : buffer.cursor]
        if self.tree and not buffer.selected and (not shortest or re.fullmatch(rf"\w{{{shortest}}}", letters)):
            self._completion = completion(buffer.source, buffer.cursor, self.taught)
            self._completed = buffer.source, buffer.cursor

    def _key_in_list(self, key: str) -> bool:
        """A list that has come up by itself leaves Enter and the arrows their usual meaning."""
        offers, chosen = self.offers, self._chosen
        if key == "Tab" or (key == "Enter" and chosen is not None):
            self.accept(offers[chosen or 0])
        elif key in ("Up", "Down") and chosen is not None:
            self._chosen = (chosen + (1 if key == "Down" else -1)) % len(offers)
        elif key == "Esc":
            self._completed = None
        elif key == "Backspace":
            self.buffer.delete_to(self.buffer.left())
            self._offer()
        else:
            return False
        return True

    def _new_line(self) -> None:
        """A finished definition ends here. In any other the indent is kept, and is deeper after an opening."""
        buffer, (start, end) = self.buffer, self.buffer.selection
        before = buffer.text[buffer.line_start(start) : start]
        indent = before[: len(before) - len(before.lstrip())]
        if before.isspace() and not buffer.text[end : buffer.line_end(end)].strip():  # an empty line ends one too
            buffer.replace(start - len(before), end, "\n")
            return
        section = self.tree.section_at(max(0, start - 1)) if self.tree else None
        if section and section.name and before.strip():
            last = next((token for token in reversed(section.code) if token.start < start), section.code[0])
            if start >= section.body.end and is_finished(section):
                indent = ""
            elif last.start >= start - len(before) and (last.kind in ("equals", "open") or not indent):
                indent += INDENT
        buffer.insert("\n" + indent)

    def _unindent_new_definition(self, tree: Tree) -> None:
        buffer = self.buffer
        section, cursor = tree.section_at(buffer.cursor - 1), buffer.cursor
        start = buffer.line_start(cursor)
        if section.name and section.code[1].end == cursor and buffer.text[start : section.start].isspace():
            buffer.replace(start, cursor, buffer.text[section.start : cursor])

    def _selected_lines(self) -> tuple[int, int]:
        start, end = self.buffer.selection
        return self.buffer.line_start(start), self.buffer.line_end(max(start, end - 1))

    def _change_lines(self, change: Callable[[str], str]) -> None:
        buffer, (start, end) = self.buffer, self._selected_lines()
        text = "\n".join(map(change, buffer.text[start:end].split("\n")))
        cursor, selecting = buffer.cursor, buffer.selected
        buffer.replace(start, end, text)
        if selecting:
            buffer.select(start, start + len(text))
        else:
            buffer.move(max(start, cursor + len(text) - (end - start)))


def history(buffer: Buffer, suffix: str = "") -> list[Action]:
    """`suffix` tells apart the names of several pairs on one screen."""
    return [
        Action(Text("Undo"), buffer.undo, ("Ctrl+Z",), "undo", enabled=buffer.can_undo, name=f"undo{suffix}"),
        Action(
            Text("Redo"), buffer.redo, ("Ctrl+Y", "Ctrl+Shift+Z"), "redo", enabled=buffer.can_redo, name=f"redo{suffix}"
        ),
    ]

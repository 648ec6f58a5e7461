"""What a task says in one language. `task.de.md` and `starter.de.rob` stand beside `task.md` and `starter.rob`."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from haski.messages import Text, TextAs, in_each_language, joined
from haski.messages.catalogue import NAME_IN_COURSE
from haski.messages.languages import catalogue, language

ORIGINAL = ""  # in place of a language, for the files whose names have none
HINT = TextAs("heading of a hint in a statement; several may stand here, with commas between them", "Hint")

_UNNAMED = {name.template: name for name in (Text("hidden worlds"), TextAs("name of a group", "worlds"))}
_SECTION = re.compile(r"^##[ \t]*([^\W\d]+(?: [^\W\d]+)*)[ \t]*\d*\W*?$(.*?)(?=^##?[ \t]|\Z)", re.M | re.S)
_TITLE = re.compile(r"\s*#[ \t]+(\S.*)")


@dataclass(frozen=True)
class Wording:
    title: str
    text: str  # all of its statement's file
    starters: tuple[str, ...]  # for each of the task's `files`, the text to begin with

    @cached_property
    def statement(self) -> str:
        return _SECTION.sub(lambda section: "" if _is_hint(section[1]) else section[0], self.text).strip()

    @cached_property
    def statement_below_title(self) -> str:
        return re.sub(rf"\A#[ \t]+{re.escape(self.title)}[ \t]*$", "", self.statement, flags=re.I | re.M)

    @cached_property
    def hints(self) -> tuple[str, ...]:
        return tuple(hint.strip() for name, hint in _SECTION.findall(self.text) if hint.strip() and _is_hint(name))


class _GroupName(Text):
    """The catalogues know those of the course. In a task that is not translated, it is the teacher's own word."""

    __slots__ = ("_languages",)

    def __init__(self, name: str, languages: Collection[str]) -> None:
        super().__init__(name)
        self._languages = languages

    def __str__(self) -> str:
        return name_in_course(self.template) if translation_among(self._languages) else self.template


def group_label(name: str, languages: Collection[str]) -> Text:
    """`languages` are those of its task."""
    plain, _, number = name.rpartition(" ")
    if number.isdecimal() and plain in _UNNAMED:
        return joined(" ", [_UNNAMED[plain], number])
    return _UNNAMED.get(name) or _GroupName(name, tuple(languages))


def name_in_course(name: str) -> str:
    return catalogue().template(name, NAME_IN_COURSE)


def translation_among(languages: Collection[str]) -> str:
    """The one for the language that is spoken, or else the `ORIGINAL`."""
    return next((one for one in (language(), language().partition("_")[0]) if one in languages), ORIGINAL)


def title_in(text: str) -> str:
    """Of a translated statement, whose first line is `# The title`."""
    return found[1].strip() if (found := _TITLE.match(text)) else ""


def file_in(language: str, name: str) -> str:
    """`task.de.md` for `task.md`."""
    ending = PurePosixPath(name).suffix
    return f"{name.removesuffix(ending)}.{language}{ending}" if language else name


def language_of(file: str, original: str) -> str | None:
    """If it is a translation of that file, even in other capitals or with the `.txt` that Notepad adds."""
    stem, ending = map(re.escape, (PurePosixPath(original).stem, PurePosixPath(original).suffix))
    found = re.fullmatch(rf"{stem}\.([a-z]{{2,3}})(?:[-_]([a-z]{{2}}))?{ending}(?:\.txt)?", file, re.I)
    return found and found[1].lower() + (f"_{found[2].upper()}" if found[2] else "")


def _is_hint(heading: str) -> bool:
    words = (word.strip() for translated in in_each_language(HINT) for word in translated.split(","))
    return heading.casefold() in map(str.casefold, words)

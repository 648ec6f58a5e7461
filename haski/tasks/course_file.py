"""A course.toml: a course's title, and its tasks in their order, with or without chapters."""

# ruff: noqa: RUF009  (`key` makes a field)

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, ValidationError, convert

from haski.messages import HaskiError, Text, Where, error, warnings_or_raise
from haski.tasks.file_names import folded
from haski.tasks.keys import Words, did_you_mean, key, keys_of, listed, some_text, toml_lines
from haski.tasks.loading.toml_file import Section, TomlFile

FORMAT = 1


class Chapter(NamedTuple):
    title: str  # empty for the only one of a course without chapters
    tasks: tuple[str, ...]


class CourseFile(NamedTuple):
    title: str
    chapters: tuple[Chapter, ...]
    teaches: Mapping[str, Sequence[str]] = {}  # by task, the words that it is the first to explain

    @property
    def names(self) -> list[str]:
        return [name for chapter in self.chapters for name in chapter.tasks]

    @property
    def text(self) -> str:
        """For a copy, which has none of the teacher's comments."""
        lines = [*toml_lines(_CourseKeys(title=self.title), ["format"])]
        for title, tasks in self.chapters:
            lines += [*["", "[[chapters]]"] * bool(title), *toml_lines(_ChapterKeys(title=title, tasks=tasks))]
        return "".join(f"{line}\n" for line in lines)


def _some_tasks(key: str) -> Text:
    return Text('`{key}` must be a list of the names of tasks\' folders, such as `["sweep", "stairs"]`.', key=key)


@dataclass(frozen=True, kw_only=True)
class _ChapterKeys:
    title: Words = key("", some_text)
    tasks: Annotated[tuple[Words, ...], Meta(min_length=1)] = key((), _some_tasks)


@dataclass(frozen=True, kw_only=True)
class _CourseKeys(_ChapterKeys):
    format: Annotated[int, Meta(ge=1)] = key(FORMAT, lambda key: Text("`{key}` must be 1, or be left out.", key=key))


def read_course_file(path: Path, folders: Collection[str] | None = None) -> CourseFile:
    """Raises with every mistake in the file. If the tasks' `folders` are given, it may name no others."""
    file = TomlFile(path)
    top, keys = file.top, file.top.read(_CourseKeys)
    if keys.format > FORMAT:
        problem = Text("This course comes from a later Haski than this one.")
        raise HaskiError(error("later-format", top.place("format"), problem, Text("Update Haski, and open it again.")))
    _refuse_unknown(top, [*keys_of(_CourseKeys), "chapters", "teaches"])
    parts = [(section, _chapter(section)) for section in _chapter_sections(file)]
    if parts and "tasks" in top.values:
        advice = Text("Move these tasks below a line `[[chapters]]`, and give that chapter a `title`.")
        top.complain("tasks", Text("A course has either `tasks` or `[[chapters]]`, but not both."), advice)
    parts = parts or [(top, Chapter("", keys.tasks))]
    named: list[str] = []
    chapters = [Chapter(title, _tasks(section, tasks, folders, named)) for section, (title, tasks) in parts]
    teaches = _teaches(top)
    warnings_or_raise(file.mistakes)
    return CourseFile(keys.title, tuple(chapter for chapter in chapters if chapter.tasks), teaches)


def _chapter_sections(file: TomlFile) -> list[Section]:
    found = file.top.values.get("chapters", [])
    found = found if isinstance(found, list) else [found]
    if not all(isinstance(values, dict) for values in found):
        advice = Text("Begin each with the line `[[chapters]]`, and write its `title` and `tasks` below that.")
        file.top.complain("chapters", Text("I can't read these chapters."), advice)
        return []
    lines = file.source.lines
    headings = [number for number, line in enumerate(lines, 1) if re.match(r"\s*\[\[?[\w ]+\]", line)]
    bounds = zip(headings, [*headings[1:], len(lines) + 1], strict=False)
    places = [range(start + 1, end) for start, end in bounds if lines[start - 1].strip("[ \t").startswith("chapters")]
    if len(places) != len(found):  # written as a list in braces
        places = [file.top.lines] * len(found)
    return [Section(file, values, place) for values, place in zip(found, places, strict=True)]


def _chapter(section: Section) -> Chapter:
    keys, known = section.read(_ChapterKeys), [*keys_of(_ChapterKeys)]
    _refuse_unknown(section, known)
    if section.values.keys() < set(known):  # else a misspelt key is the cause
        advice = Text('Write them below this line, such as `title = "Loops"` and `tasks = ["sweep", "stairs"]`.')
        section.complain(None, Text("Each chapter needs a `title` and `tasks`."), advice)
    return Chapter(keys.title, keys.tasks)


def _tasks(
    section: Section, written: Sequence[str], folders: Collection[str] | None, named: list[str]
) -> tuple[str, ...]:
    """As their folders are spelt, since only some systems mind capitals. They are added to `named`."""
    by_small = {folded(name): name for name in folders or ()}
    for number, word in enumerate(written):
        name = word if word in (folders or ()) else by_small.get(folded(word.removeprefix("./").rstrip("/\\")), word)
        if name in named:
            place = _place(section, word, written[:number].count(word))
            problem = Text("`{name}` is in this course already.", name=name)
            section.file.mistakes.append(error("task-twice", place, problem, Text("Remove one of the two.")))
        elif folders is not None and name not in folders:
            problem = Text("There is no task `{name}` beside this file.", name=word)
            rule = Text("Each name is that of a folder here with a `task.toml` in it: {names}.", names=listed(folders))
            advice = did_you_mean(word, folders) or rule
            section.file.mistakes.append(error("unknown-task", _place(section, word), problem, advice))
        named.append(name)
    return tuple(named[len(named) - len(written) :])


def _place(section: Section, word: str, before: int = 0) -> Where:
    """A list of tasks may run over many lines. `before` says how often the word has stood in it already."""
    source, quoted = section.file.source, re.compile(rf"""["']{re.escape(word)}["']""")
    lines = [(number, source.lines[number - 1]) for number in section.lines]
    found = [n for n, line in lines if not re.match(r"\s*(#|title\b)", line) for _ in quoted.findall(line)]
    return source.line_span(found[before]) if found[before:] else section.place("tasks")


def _teaches(top: Section) -> Mapping[str, Sequence[str]]:
    try:
        return convert(top.values.get("teaches", {}), dict[str, list[str]])
    except ValidationError:
        problem = Text('Each line below `[teaches]` must be a task and its words, such as `gold = ["While"]`.')
        top.file.mistakes.append(error("bad-setting", _key_place(top, "teaches"), problem))
        return {}


def _refuse_unknown(section: Section, known: Sequence[str]) -> None:
    for name in (name for name in section.values if name not in known):
        advice = did_you_mean(name, known) or Text("The keys here are {keys}.", keys=listed(known))
        problem = Text("I don't know the key `{key}`.", key=name)
        section.file.mistakes.append(error("unknown-key", _key_place(section, name), problem, advice))


def _key_place(section: Section, name: str) -> Where:
    source, heading = section.file.source, re.compile(rf"\s*\[\[?\s*{re.escape(name)}\s*\]")
    numbers = (number for number, line in enumerate(source.lines, 1) if heading.match(line))
    return next(map(source.line_span, numbers), None) or section.place(name)

"""The functions that `import haski` offers. Bad input raises `HaskiError`."""

from typing import TYPE_CHECKING

from haski.engine.explaining import result_of
from haski.engine.result import Result
from haski.engine.run import DEFAULT_MAX_TICKS, MOST_TICKS, Run
from haski.files import MAP, PROGRAM, FileKind, FilePath, read_source, save
from haski.language.loading import load_program
from haski.language.program import Program
from haski.messages import HaskiError, Source, Text, error
from haski.world import writing
from haski.world.model import World
from haski.world.reading import read_world

if TYPE_CHECKING:
    from haski.tasks.verdict import Verdict


def read_map(path: FilePath, *, seed: int = 0) -> World:
    """The world of a map file. Where ranges and optional entries allow many, the seed picks one."""
    try:
        return read_world(read_source(path, MAP), seed)
    except HaskiError as problem:
        from haski.mazes.formats.reading import advice_to_convert

        if problem.diagnostics[0].code != "not-a-map" and (advice := advice_to_convert(path)):
            raise HaskiError(advice) from None
        raise


def read_maze(path: FilePath, *, format: str | None = None, open: int | None = None) -> World:
    """The world of a maze in any format that `haski maze` reads. The options are its `--from` and `--open`."""
    from haski.mazes.formats import reading

    return reading.read_maze(reading.maze_file(path, format, open)).world


def parse_map(text: str, *, name: str = "<map>", seed: int = 0) -> World:
    """The world of a map's text. Messages call it `name`."""
    return read_world(_source(name, text, MAP), seed)


def read_program(path: FilePath) -> Program:
    """The checked program of a file."""
    return load_program(read_source(path, PROGRAM))


def parse_program(text: str, *, name: str = "<program>") -> Program:
    """The checked program of a text. Messages call it `name`."""
    return load_program(_source(name, text, PROGRAM))


def run(world: World, *programs: Program, strict: bool = False, max_ticks: int = DEFAULT_MAX_TICKS) -> Result:
    """Run one program on all the robots of a world, or one on each."""
    if not isinstance(world, World) or not all(isinstance(program, Program) for program in programs):
        raise TypeError("run() takes a World and then Programs, as read_map() and read_program() return them")
    if not 0 <= max_ticks <= MOST_TICKS:
        raise HaskiError(error("bad-option", None, Text("`max_ticks` must be from 0 to {most:,}.", most=MOST_TICKS)))
    return result_of(Run(world, programs, strict=strict, max_ticks=max_ticks))


def check(task: FilePath, *programs: Program | FilePath) -> "Verdict":
    """Judge programs, or their files, on a task: a folder, or the name of a course task.

    A file that is not a valid program scores 0. Only a wrong task or a missing file raises.
    """
    from haski.advice.causes import explain
    from haski.tasks.checking import check_files
    from haski.tasks.judging import judge, wrong_count
    from haski.tasks.loading import load_task
    from haski.tasks.opening import task_meant

    sources = [program.source for program in programs if isinstance(program, Program)]
    paths = [program for program in programs if not isinstance(program, Program)]
    loaded = load_task(task_meant(task, paths)[0])
    if sources and paths:
        raise TypeError("check() takes either Programs or paths, not both")
    if sources and (problems := wrong_count(loaded, len(sources))):
        raise HaskiError(*problems)
    verdict = judge(loaded, sources) if sources else check_files(loaded, paths)
    return explain(loaded, verdict) if loaded.why else verdict


def map_text(world: World) -> str:
    """The text of a map that reads back as this world."""
    return writing.map_text(world)


def write_map(world: World, path: FilePath) -> None:
    """Save a world as a map file, which is replaced only once the new one is whole."""
    save(path, map_text(world))


def _source(name: str, text: str, kind: FileKind) -> Source:
    if not isinstance(text, str):
        raise TypeError("the text must be a str; read_map() and read_program() read files")
    kind.check_size(name, len(text.encode(errors="replace")))
    return Source(name, text)

"""`haski lint`"""

from collections.abc import Sequence

import click

from haski.cli import declaring
from haski.cli.options import FileName
from haski.cli.output import EXIT_INVALID, EXIT_OK, json_option, show_json, show_messages
from haski.files import MAP, PROGRAM, PROGRAM_ENDINGS, has_ending, is_map, read_source, rewrite
from haski.language.fixing import fixed
from haski.language.loading import diagnostics_of
from haski.mazes.lint import lint_map
from haski.messages import Diagnostic, Fix, HaskiError, Plural, Source, Text, error, joined, printable, sentences

Applied = list[tuple[Diagnostic, Fix]]


@declaring.command(
    "lint",
    Text("Check maps and programs without running them."),
    Text("A file whose name ends in .map is a map, and any other is a program."),
    examples=["haski lint maps/corridor.map programs/fetch.rob", "haski lint --fix programs/fetch.rob"],
)
@click.argument("paths", type=FileName(), metavar="FILE...", nargs=-1, required=True)
@declaring.option("--fix", is_flag=True, help=Text("Mend each error that has a sure fix, and save the file."))
@json_option
def command(paths: Sequence[str], fix: bool, as_json: bool) -> int:
    applied: Applied = []
    found: list[Diagnostic] = []
    for path in dict.fromkeys(paths):
        try:
            applied += _fix(path) if fix else []
        except HaskiError as problem:
            found += problem.diagnostics
        found += [note for note in _lint(path) if not any(_is_repeated(note, other) for other in found[-1:])]
    errors = sum(note.severity == "error" for note in found)
    if as_json:
        mended = {"fixed": [note.to_json() | {"fixes": [fix.to_json()]} for note, fix in applied]} if fix else {}
        show_json({"format": 1, "diagnostics": [note.to_json() for note in found], **mended})
    else:
        for note, used in applied:
            place = "".join(f"{part}:" for part in (note.file, note.line) if part is not None)
            click.echo(printable(f"{place} {note.message} → {used.title}"))
        show_messages(found)
        click.echo(str(_summary(len(set(paths)), len(applied), errors, len(found) - errors)))
    return EXIT_INVALID if errors else EXIT_OK


def _is_repeated(note: Diagnostic, other: Diagnostic) -> bool:
    """A file that can't be read fails in the same way twice: when it is mended, and when it is checked."""
    return (note.file, note.code) == (other.file, other.code)


def _lint(path: str) -> Sequence[Diagnostic]:
    try:
        return lint_map(read_source(path, MAP)) if is_map(path) else diagnostics_of(read_source(path, PROGRAM))
    except HaskiError as problem:
        return problem.diagnostics


def _fix(path: str) -> Applied:
    applied: Applied = []

    def mend(source: Source) -> str:
        mended = fixed(source, lint_map if is_map(path) else diagnostics_of)
        if mended.applied and not has_ending(path, ".map", *PROGRAM_ENDINGS):  # a maze or a letter would be ruined
            problem = Text("I won't change this file, since its name does not say that it is a program or a map.")
            advice = Text("If it is one, give it a name that ends in `.rob` or `.map`.")
            raise HaskiError(error("cannot-save", path, problem, advice))
        applied.extend(mended.applied)
        return mended.source.text

    rewrite(path, MAP if is_map(path) else PROGRAM, mend)
    return applied


def _summary(files: int, fixes: int, errors: int, warnings: int) -> Text:
    made = Plural("Mended {count:,} mistake.", "Mended {count:,} mistakes.", count=fixes) if fixes else None
    if not errors + warnings:
        return sentences(
            made, Plural("Checked {count:,} file: all is well.", "Checked {count:,} files: all is well.", count=files)
        )
    counts = joined(
        ", ",
        [
            Plural("{count:,} error", "{count:,} errors", count=errors),
            Plural("{count:,} warning", "{count:,} warnings", count=warnings),
        ],
    )
    checked = Plural("Checked {count:,} file: {found}.", "Checked {count:,} files: {found}.", count=files, found=counts)
    return sentences(made, checked)

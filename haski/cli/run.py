"""`haski run`"""

from collections.abc import Sequence

import click

from haski.api import write_map
from haski.cli import declaring
from haski.cli.declaring import option
from haski.cli.inputs import read_inputs
from haski.cli.options import FileName, WholeNumber, check_outputs
from haski.cli.output import EXIT_FAILED, EXIT_OK, json_option, show_json, show_messages
from haski.drawing.text import world_text
from haski.engine.explaining import result_of
from haski.engine.result import Result, summary
from haski.engine.run import DEFAULT_MAX_TICKS, MOST_TICKS, Run
from haski.files import PROGRAM_ENDINGS, saving
from haski.messages import Text
from haski.world.words import contents_in_words


@declaring.command(
    "run",
    Text("Play programs on a map, in a window or headless."),
    Text("Give one program for all the robots, or one for each, in the order of the map's R entries."),
    examples=[
        "haski run maps/corridor.map programs/fetch.rob",
        "haski run maps/relay.map programs/digger.rob programs/porter.rob --json",
    ],
)
@click.argument("map_path", type=FileName(), metavar="MAP")
@click.argument("program_paths", type=FileName(), metavar="PROGRAM...", nargs=-1, required=True)
@option("--headless", is_flag=True, help=Text("Open no window: print the final world and the outcome."))
@json_option
@option("--strict", is_flag=True, help=Text("Make the first miss a crash."))
@option(
    "--max-ticks",
    type=WholeNumber(MOST_TICKS),
    default=DEFAULT_MAX_TICKS,
    metavar="N",
    help=Text("Stop after N ticks ({default:,} by default).", default=DEFAULT_MAX_TICKS),
)
@option("--seed", type=WholeNumber(), default=0, metavar="N", help=Text("Pick one of the worlds of a map with ranges."))
@option("--trace", type=FileName(), metavar="FILE", help=Text("Write one JSON line for each command."))
@option("--save-map", type=FileName(), metavar="FILE", help=Text("Write the final world as a map."))
@option("--picture", type=FileName(), metavar="FILE", help=Text("Draw the final world (.png) or the whole run (.gif)."))
def command(
    map_path: str,
    program_paths: Sequence[str],
    headless: bool,
    as_json: bool,
    strict: bool,
    max_ticks: int,
    seed: int,
    trace: str | None,
    save_map: str | None,
    picture: str | None,
) -> int:
    world, programs = read_inputs(map_path, program_paths, seed)
    run = Run(world, programs, strict=strict, max_ticks=max_ticks)
    check_outputs([map_path, *program_paths], trace, save_map, picture=picture, never=PROGRAM_ENDINGS)

    if not (headless or as_json or trace or save_map or picture):
        from haski.window import opening

        if opening.has_display():
            seen = opening.open_files(
                map_path, program_paths, playing=True, strict=strict, max_ticks=max_ticks, seed=seed
            )
            return _exit_code(seen) if seen else EXIT_OK
        click.echo(Text("There is no display for a window, so I run headless."), err=True)

    if picture is not None:
        _save_picture(picture, run.copy() if trace else run)  # it finishes the run that it is given
    if trace is not None:
        _save_trace(trace, run)
    result = result_of(run)
    if save_map is not None:
        write_map(result.world, save_map)

    if as_json:
        show_json(result.to_json())
    else:
        click.echo(f"{world_text(result.world)}\n{contents_in_words(result.world)}\n{summary(result)}")
        show_messages(result.diagnostics)
    return _exit_code(result)


def _exit_code(result: Result) -> int:
    return EXIT_OK if result.outcome == "finished" else EXIT_FAILED


def _save_picture(path: str, run: Run) -> None:
    from haski.drawing.runs import save_run_picture
    from haski.engine.timeline import Timeline

    save_run_picture(path, Timeline(run))


def _save_trace(path: str, run: Run) -> None:
    from haski.engine.tracing import write_trace

    with saving(path) as file:
        write_trace(run, file)

"""`haski class`"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from haski.classroom import PORT
from haski.cli import declaring
from haski.cli.declaring import option
from haski.cli.language import is_named
from haski.cli.options import FileName, WholeNumber
from haski.cli.output import show_messages
from haski.cli.web import open_in_browser, require_extra, tell
from haski.messages import Text, printable
from haski.messages.languages import language

if TYPE_CHECKING:
    from haski.classroom.room import Room


@declaring.command(
    "class",
    Text("Hold a lesson: students join in their browsers, and you see who is stuck."),
    Text("FOLDER is made on first use, and keeps the class's work and its tasks. Give it to `haski grade` for marks."),
    examples=["haski class 9b", "haski class 9b --tasks week-3", "haski class 9b --host 0.0.0.0"],
)
@click.argument("folder", type=FileName())
@option(
    "--tasks",
    type=FileName(),
    metavar="DIR|ZIP",
    help=Text("Your own task or course, from now on. `course` goes back to Haski's."),
)
@option("--host", metavar="ADDRESS", help=Text("Open the class to the network at this address; `0.0.0.0` is all."))
@option("--url", metavar="URL", help=Text("The address at which your school's proxy shows the class."))
@option(
    "--port", type=WholeNumber(65_535), metavar="N", help=Text("Serve on this port ({port} by default).", port=PORT)
)
@option("--no-open", is_flag=True, help=Text("Print the address, but open no browser."))
def command(folder: str, tasks: str | None, host: str | None, url: str | None, port: int | None, no_open: bool) -> None:
    require_extra("class", "ifaddr", "segno", "starlette", "uvicorn")

    from haski.classroom.opening import opened_room
    from haski.classroom.serving import ClassServer
    from haski.classroom.site import site_files
    from haski.classroom.tasks import copies_warned_of, load_tasks
    from haski.web.building.site import build

    given = load_tasks(tasks) if tasks else None
    show_messages(given.warnings if given else ())
    with opened_room(Path(folder), given, port, host, url, tell) as room:
        show_messages(copies_warned_of(room.tasks.values()))
        site = site_files(build(room.source, language(), tell, pinned=is_named()), room.settings.id)
        server = ClassServer(room, site)
        click.echo("\n".join(map(str, _welcome(room))))
        if not no_open:
            open_in_browser(_teachers(room, room.network.own_address))
        server.run()
    click.echo(Text("The work is kept in `{folder}`. The same command goes on with it.", folder=folder))


def _welcome(room: "Room") -> Iterator[Text | str]:
    from haski.classroom.codes import as_shown

    network, name = room.network, printable(room.name)
    if room.source:
        yield Text("The class `{name}` is running, with the tasks in `{tasks}`.", name=name, tasks=room.source)
    else:
        yield Text("The class `{name}` is running, with Haski's course.", name=name)
    yield ""
    for address in network.addresses:
        yield Text(
            "Students open {address} and type the code {code}", address=address, code=as_shown(room.settings.code)
        )
    for address in filter(None, [network.own_address, network.url]):
        yield Text("Your own page, which you must keep to yourself: {address}", address=_teachers(room, address))
    yield ""
    if network.is_open:
        yield Text("The class is open to the network. If the firewall asks, allow it.")
    elif not network.url:
        yield Text("So far only this computer can reach the class. Open it to the network on your page.")
    yield Text("Leave this window open. Ctrl+C ends the lesson.")


def _teachers(room: "Room", address: str) -> str:
    return f"{address}enter?key={room.teachers_key}"

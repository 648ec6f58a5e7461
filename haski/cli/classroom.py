"""`haski class`"""

from pathlib import Path

import click

from haski.cli import declaring
from haski.cli.declaring import option
from haski.cli.options import FileName, WholeNumber
from haski.messages import Text

PORT = 8643


@declaring.command(
    "class",
    Text("Hold a lesson: students join in their browsers, and you see who is stuck."),
    examples=["haski class 9b", "haski class 9b --tasks week-3"],
)
@click.argument("folder", type=FileName())
@option(
    "--tasks", type=FileName(), metavar="DIR|ZIP", help=Text("A teacher's task or course, in place of Haski's own.")
)
@option(
    "--port", type=WholeNumber(65_535), metavar="N", help=Text("Serve on this port ({port} by default).", port=PORT)
)
@option("--no-open", is_flag=True, help=Text("Print the address, but open no browser."))
def command(folder: str, tasks: str | None, port: int | None, no_open: bool) -> None:
    from haski.classroom.database import open_database
    from haski.classroom.network import Network
    from haski.classroom.room import Room
    from haski.classroom.serving import ClassServer
    from haski.classroom.site import site_files
    from haski.classroom.tasks import load_tasks
    from haski.web.building.site import build

    Path(folder).mkdir(exist_ok=True)
    room = Room(Path(folder), open_database(Path(folder)), load_tasks(tasks), Network(PORT if port is None else port))
    site = site_files(build(tasks, "en", click.echo), room.settings.id)
    click.echo(f"{room.network.own_address}#join={room.settings.code}")
    click.echo(f"{room.network.own_address}enter?key={room.teachers_key}")
    ClassServer(room, site).serve_class()

"""`haski lsp`"""

import logging
import sys
from importlib.util import find_spec

from haski.cli import declaring
from haski.messages import HaskiError, Text, error


@declaring.command(
    "lsp",
    Text("Serve another editor, by the Language Server Protocol."),
    Text("Your editor starts this, and talks to it on standard input and output. docs/editors.md shows the settings."),
    examples=["haski lsp"],
)
@declaring.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some editors add it unasked
def command() -> None:
    if not find_spec("pygls"):
        advice = Text("Install it with `{command}`.", command=f'"{sys.executable}" -m pip install "pygls>=3"')
        raise HaskiError(
            error("missing-extra", None, Text("`haski lsp` needs the extra `lsp`, which is pygls."), advice)
        )
    from haski.lsp.server import serve

    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # it would log each refused rename with a traceback
    serve()

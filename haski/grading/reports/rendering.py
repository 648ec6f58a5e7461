"""From a template to a page. Its texts are worded here, and whatever else it is given stays text."""

import json
from dataclasses import asdict
from functools import cache
from io import BytesIO
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from haski.drawing.svg.pieces import css_colour
from haski.drawing.svg.replay import MOST_NUMBERED
from haski.drawing.themes import DARK, LIGHT, Theme
from haski.grading.marks import TOTAL
from haski.grading.reports.listings import COLOURED, listing
from haski.messages import Plural, Text, TextAs, all_of
from haski.messages.languages import catalogue
from haski.tasks.demands import demands

TEMPLATES = Path(__file__).with_name("templates")


class SharedMarkup:
    """Markup that a page holds once however often it is used, and that `parts.js` puts in place."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.views: dict[str, int] = {}  # by address, the parts that take the whole screen

    def number(self, markup: str) -> int:
        return self.numbers.setdefault(str(markup), len(self.numbers))

    def shared(self, markup: str) -> Markup:
        """What stands for it within another part. No user's text can look so, since its `<` is escaped."""
        return Markup(f"<#{self.number(markup)}>")

    def view(self, address: str, markup: str) -> str:
        self.views[address] = self.number(markup)
        return f"#{address}"


def rendered(template: str, **facts: object) -> bytes:
    language = catalogue().tag
    page = BytesIO()
    environment().get_template(template).stream(facts, language=language).dump(page, "utf-8", errors="replace")
    return page.getvalue()


@cache
def environment(*folders: Path) -> Environment:
    """Templates in further `folders` can use those of the reports."""
    made = Environment(
        loader=FileSystemLoader([TEMPLATES, *folders]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.filters |= {"prose": _prose, "json": _json, "number": _number}
    made.globals |= {
        "Text": Text,
        "Plural": Plural,
        "TextAs": TextAs,
        "all_of": all_of,
        "assets": _assets,
        "demands": demands,
        "listing": listing,
        "COLOURS": _colours(),
        "MOST_NUMBERED": MOST_NUMBERED,
        "TOTAL": TOTAL,
    }
    return made


@cache
def _assets(*names: str) -> Markup:
    """Our own styles or scripts."""
    return Markup("\n".join((TEMPLATES / name).read_text(encoding="utf-8") for name in names))


def _colours() -> Markup:
    return Markup(
        f":root {{ color-scheme: light dark; {_variables(LIGHT)} }}\n"
        f"@media screen and (prefers-color-scheme: dark) {{ :root {{ {_variables(DARK)} }} }}\n"
        + "".join(f".listing .{role} {{ color: var(--{role}); }}\n" for role in COLOURED)
    )


def _variables(theme: Theme) -> str:
    return " ".join(f"--{name}: {css_colour(colour)};" for name, colour in asdict(theme).items() if name != "name")


def _prose(text: Text | str) -> Markup:
    """In words, with what stands between backticks as code."""
    pieces = escape(str(text)).split("`")
    return Markup("".join(f"<code>{piece}</code>" if place % 2 else piece for place, piece in enumerate(pieces)))


def _number(number: float) -> str:
    return catalogue().number(f"{number:,}")


def _json(data: object) -> Markup:
    """Safe within a script element, which only `</` and `<!` can end or upset."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), default=str)
    return Markup(text.replace("</", "<\\/").replace("<!", "\\u003c!"))

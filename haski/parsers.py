"""The parsers that lark builds from our grammars."""

from pathlib import Path
from typing import Any

from lark import Lark


def lalr_parser(grammar: Path, **options: Any) -> Lark:
    """Building one is a third of a small run, so lark keeps it beside Python's own bytecode, where it can.

    That cache is a pickle. There, unlike in a temporary folder, only those who can change the code can change it.
    """
    cache = grammar.parent / "__pycache__" / f"{grammar.name}.cache"
    return Lark(grammar.read_text(encoding="utf-8"), parser="lalr", cache=str(cache), **options)

"""The amounts that the maze lab speaks of. A sentence that has two takes them as values."""

from haski.messages import Plural, Text


def moves_in_words(count: int) -> Text:
    return Plural("{count:,} move", "{count:,} moves", count=count)


def ticks_in_words(count: int) -> Text:
    return Plural("{count:,} tick", "{count:,} ticks", count=count)

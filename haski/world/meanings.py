"""What an editor can tell about the entry at a place in a map."""

from haski.messages import HaskiError, Source, Span, Text, lines
from haski.world.reading import read_entries, read_plan
from haski.world.words import ENTRY_MEANINGS, field_in_words


def entry_meaning_at(source: Source, place: int) -> tuple[Span, Text] | None:
    """Its form, and what is on its fields. A map with errors has no fields to tell of."""
    try:
        entries, plan = read_entries(source), read_plan(source)
    except HaskiError:
        return None
    if not (entry := next((entry for entry in entries if entry.span.start <= place < entry.span.end), None)):
        return None
    world, fields = plan.world(plan.largest()), {"size": 0, "wall": 2}.get(entry.kind, 1)
    return entry.span, lines(ENTRY_MEANINGS[entry.kind], *(field_in_words(world, at) for at in entry.highest[:fields]))

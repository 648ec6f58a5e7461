"""The headings of Haski's own sheets. Whichever language wrote one, every other reads it."""

from haski.messages import TextAs, in_each_language

HEADINGS = {
    heading.template: heading
    for heading in (
        TextAs("heading in a spreadsheet", "student"),
        TextAs("heading in a spreadsheet", "id"),
        TextAs("heading in a spreadsheet", "class"),
        TextAs("heading in a spreadsheet", "task"),
        TextAs("heading in a spreadsheet", "score"),
        TextAs("heading in a spreadsheet", "comment"),
        TextAs("heading in a spreadsheet", "program"),
        TextAs("heading in a spreadsheet", "total"),
        TextAs("heading in a spreadsheet", "grade"),
        TextAs("heading in a spreadsheet", "notes"),
    )
}


def spellings(heading: str) -> list[str]:
    return [spelt.casefold() for spelt in in_each_language(HEADINGS[heading])]

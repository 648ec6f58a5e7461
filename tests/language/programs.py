"""Valid programs made at random, and what Haski says of a text."""

from haski.language.fixing import fixed
from haski.language.loading import diagnostics_of
from haski.language.vocabulary import COMMANDS, FORMS, SENSORS
from haski.messages import Source


def errors_of(text):
    return [note for note in diagnostics_of(Source("a.rob", text)) if note.severity == "error"]


def mended(text):
    return fixed(Source("a.rob", text)).source.text


def condition(chance, depth, named):
    if depth <= 0:
        return [chance.choice([*SENSORS, *named])]
    words = []
    for _ in range(chance.randint(1, 3)):
        words += [chance.choice([":&", ":|"]), *["Not"] * chance.randint(0, 1)]
        words += argument(chance, "condition", depth - 1, named)
    return words[1:]


def command(chance, depth):
    if depth <= 0:
        return [chance.choice([*COMMANDS, "main", "walk"])]
    words = []
    for _ in range(chance.randint(1, 3)):
        form = chance.choice([None, None, *(name for name in FORMS if name != "Not")])
        words += ["&>", form] if form else ["&>"]
        for kind in FORMS[form].takes if form else ["command"]:
            words += argument(chance, kind, depth - 1, ["blocked"])
    return words[1:]


def argument(chance, kind, depth, named):
    if kind == "number":
        return [str(chance.randrange(12))]
    depth = chance.randint(0, depth)
    words = command(chance, depth) if kind == "command" else condition(chance, depth, named)
    return ["(", *words, ")"] if len(words) > 1 or chance.random() < 0.1 else words


def program(chance):
    """The words of a valid program."""
    bodies = [("main", command(chance, 2)), ("walk", command(chance, 2)), ("blocked", condition(chance, 2, []))]
    return [word for name, body in chance.sample(bodies, 3) for word in (name, "=", *body)]


def laid_out(chance, words, spaces=(" ", " ", " ", " ", "\n", "\n  ", " -- note\n", " {- note -} ")):
    return "".join(word + chance.choice(spaces) for word in words)

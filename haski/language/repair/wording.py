"""The small mistakes within a body, each with its words and its edits."""

import unicodedata
from collections.abc import Container
from typing import TYPE_CHECKING

from haski.language.quoting import one_line, quoted, shortened
from haski.language.repair.costs import POSSIBLE
from haski.language.repair.habits import EXAMPLES
from haski.language.repair.mistakes import REMOVE, Mistake, appended, mended_by, write
from haski.language.repair.names import Guess, Names
from haski.language.repair.phrasebook import ADVICE, KEYWORDS, RECIPES, key
from haski.language.repair.words import Word, rewritten
from haski.language.sections import MOST_REPEATS
from haski.language.vocabulary import COMMANDS, FORMS, OPERATORS, SENSORS, WORDS, is_gap
from haski.messages import Text, all_of, lines, sentences

if TYPE_CHECKING:
    from haski.language.repair.body import Body

_ROUND = Text("Haski has only round brackets.")
_NEAREST = {word: command.needs for word, command in COMMANDS.items()}
_NEAREST |= {sensor: word for word, sensor in _NEAREST.items() if sensor}


def _replacing(body: "Body", first: int, last: int, code: str, problem: Text, advice: Text, new: str = "") -> Mistake:
    start, end = body.words[first].start, body.words[max(first, last - 1)].end
    return Mistake(code, start, end, problem, advice, (body.replaced(first, last, new),), True)


def _sign(body: "Body", first: int, last: int) -> str:
    """With its name, if it is invisible or an emoji, which many fonts lack."""
    sign = body.written(first, last) or body.words[first].text
    if sign[0].isprintable() and unicodedata.category(sign[0]) != "So":
        return shortened(sign)
    return f"{sign[0] * sign[0].isprintable()} ({unicodedata.name(sign[0], f'U+{ord(sign[0]):04X}').lower()})".lstrip()


def operator(body: "Body", first: int, last: int, meant: str) -> Mistake:
    """The words between two phrases are not the operator that belongs there."""
    said, after = [word.text for word in body.words[first:last]], body.words[last]
    if any(word.kind == "again" for word in body.words[first:last]):
        head = next(place for place in range(first, last) if body.words[place].kind == "again")
        advice = Text("Write `main =` only once, and join the lines with `&>`.")
        mistake = _replacing(body, head, head + 1, "defined-twice", Text("`main` is already defined."), advice)
        joined = () if "&>" in said else body.replaced(first, first, "&>")
        return mistake._replace(
            readings=((*joined, (mistake.start, mistake.end, " " * (mistake.end - mistake.start))),)
        )
    if meant in said:
        kept = first + said.index(meant)
        extra = (first, kept) if kept > first else (kept + 1, last)
        return dangling(body, *extra)._replace(
            readings=(rewritten(body.text, body.words, first, last, [range(kept, kept + 1)]),)
        )
    if said and meant == "&>":
        problem, advice = Text("`{sign}` can't join commands.", sign=_sign(body, first, last)), write(meant)
    elif said:
        problem = Text(
            "`{sign}` can't join conditions: in Haski, `:&` is and, and `:|` is or.", sign=_sign(body, first, last)
        )
        advice = write(meant)
    else:
        problem, advice = missing(OPERATORS[meant].joins)
        advice = sentences(advice, Text("A new line does not replace it.") if after.leads else None)
    mistake = _replacing(body, first, last, "operator", problem, advice, meant)
    # After an empty line and at the margin, this may as well be the start of something else.
    is_apart = (
        not said
        and not after.column
        and body.words[0].column
        and "\n\n" in body.text[body.words[first - 1].end : after.start]
    )
    return mistake._replace(sure=not is_apart and not ("=" in said and after.text not in COMMANDS))


def missing(kind: str) -> tuple[Text, Text]:
    """The problem and the advice, where no operator stands between two phrases of this kind."""
    if kind == "command":
        return Text("`&>` is missing between two commands."), Text("Put `&>` before it.")
    advice = Text("Put `:&` before it if both must hold, or `:|` if one is enough.")
    return Text("`:&` or `:|` is missing between two conditions."), advice


def dangling(body: "Body", first: int, last: int) -> Mistake:
    """Signs or linking words that join nothing."""
    sign, advice = _sign(body, first, last), REMOVE
    if sign not in OPERATORS:
        return _replacing(body, first, last, "stray-text", Text("`{sign}` means nothing here.", sign=sign), REMOVE)
    if not body.continuation(last):
        problem = Text("This `{sign}` has nothing after it.", sign=sign)
    elif first and body.words[first - 1].kind != "open":
        problem = Text("This `{sign}` is one operator too many.", sign=sign)
    else:
        problem = Text("This `{sign}` has nothing before it.", sign=sign)
    if sign == "&>":
        advice = sentences(REMOVE, Text("`&>` stands only between two commands."))
    else:
        advice = sentences(REMOVE, Text("`{sign}` stands only between two conditions.", sign=sign))
    return _replacing(body, first, last, "operator", problem, advice)


def stray(body: "Body", place: int) -> Mistake:
    word, advice = body.words[place], REMOVE
    problem = Text("`{sign}` does not belong here.", sign=_sign(body, place, place + 1))
    if word.kind == "end":
        advice = Text(
            "Remove it. Brackets show which commands belong together, and a definition ends where the next one begins."
        )
    elif body.keywords(place, "else"):
        advice = Text(
            "`IfThenElse` takes both commands, as in `IfThenElse front_free (go_forward &> take_item) turn_right`."
        )
        return Mistake("arguments", word.start, word.end, Text("There is no `else` in Haski."), advice)
    mistake = _replacing(body, place, place + 1, "stray-text", problem, advice)
    return mistake._replace(sure=word.kind != "number" or word.leads)


def call(body: "Body", place: int) -> Mistake:
    _, start, end, *_ = body.words[place]
    changes = (
        (
            body.words[place - 1].end if body.text[start - 1] == " " else start,
            end,
            " " * body.text[end : end + 1].isalnum(),
        ),
    )
    return Mistake("brackets", start, end, Text("A name needs no `()` after it."), REMOVE, (changes,), True, "habit")


def misspelt(written: str, span: tuple[int, int], guess: Guess, names: Names, text: str) -> Mistake:
    """That a word is unknown, and the guess takes its place. `text` is the whole program."""
    code, problem = guess.code, Text("I don't know `{name}`.", name=shortened(written))
    changes, sure = [(*span, code)] * (code != written), guess.cost < POSSIBLE
    if code in RECIPES and code not in names.kinds:
        line, rename = f"{code} = {RECIPES[code][0]}", write(code) if changes else None
        advice = lines(
            sentences(rename, Text("It is not built in, but you can define it.")),
            Text("Add this line: `{code}`", code=line),
        )
        return mended_by([*changes, appended(text, line)], "unknown-name", *span, problem, advice, sure)._replace(
            scope="habit"
        )
    capitals = Text("Capital letters matter.") if written.lower() == code.lower() else None
    advice = sentences(Text("Did you mean `{code}`?", code=one_line(code.split())), capitals)
    return mended_by(changes, "unknown-name", *span, problem, advice, sure)


def unknown_in(body: "Body", place: int, wanted: str) -> Mistake:
    """A word such as `stop` can simply go, if it is the last step."""
    word, mistake = body.words[place], unknown(body.words[place], wanted)
    if key(word.text) in KEYWORDS["stop"] and all(rest.kind in ("stray", "empty") for rest in body.words[place + 1 :]):
        first = place - (body.words[place - 1].text in ("&>", ";"))
        if first > 0 and (first < place or word.leads):
            return mended_by(body.replaced(first, len(body.words)), *mistake[:5])
    return mistake


def unknown(word: Word, wanted: str) -> Mistake:
    """About a word of which there is no guess."""
    name = word.text
    if is_gap(name):
        problem = {
            "command": Text("This gap still needs a command."),
            "condition": Text("This gap still needs a condition."),
            "number": Text("This gap still needs a number."),
        }[wanted]
        return Mistake("gap", word.start, word.end, problem, Text("Write it in the place of the gap."), scope="word")
    advice = ADVICE.get(key(name)) or how_to_define(name, wanted)
    problem = Text("I don't know `{name}`.", name=shortened(name))
    return Mistake("unknown-name", word.start, word.end, problem, advice, scope="habit")


def how_to_define(name: str, wanted: str, taught: Container[str] = WORDS) -> Text:
    """It keeps to the words that have been taught, if any of the kind have."""
    if wanted == "number":
        return Text("A number belongs here, and numbers have no names. Write one such as `3` instead.")
    if name[0].isupper() and all(form in taught for form in FORMS):
        forms = all_of(map(quoted, FORMS))
        return Text("The capitalised words are {words}. Your own names start with a small letter.", words=forms)
    of_its_kind = list(SENSORS if wanted == "condition" else COMMANDS)
    built_in, name = [word for word in of_its_kind if word in taught] or of_its_kind, name[0].lower() + name[1:]
    # Stories invite `take_acorn` and `field_has_acorn`, and the example will be copied as it stands.
    related = next((word for word in built_in if name.startswith(word.partition("_")[0] + "_")), built_in[0])
    words = all_of(map(quoted, built_in))
    if built_in != of_its_kind:
        known = Text("So far you have met {words}.", words=words)
    elif wanted == "condition":
        known = Text("The built-in sensors are {words}.", words=words)
    else:
        known = Text("The built-in commands are {words}.", words=words)
    example = one_line([name, "=", related])
    return lines(Text("If it is a name of your own, define it, as in `{code}`.", code=example), known)


def shapes(body: "Body", first: int, last: int) -> tuple[Mistake, ...]:
    """What is wrong with a pair of brackets, if anything."""
    opener, closer = body.words[first], body.words[last]
    changes = tuple(
        (word.start, word.end, meant) for word, meant in ((opener, "("), (closer, ")")) if word.text != meant
    )
    if not changes:
        return ()
    advice = (
        Text("Write `(` here, and `)` for its `{sign}`.", sign=closer.text) if changes[1:] else write(changes[0][2])
    )
    problem = Text("This bracket faces the wrong way.") if closer.text == "(" or opener.text == ")" else _ROUND
    return (Mistake("brackets", *changes[0][:2], problem, advice, (changes,), True),)


def unclosed(body: "Body", first: int, last: int) -> Mistake:
    """The `)` belongs before `last`. If that leaves nothing between the two, the `(` is too many."""
    opener, problem = body.words[first], Text("This `{sign}` is never closed.", sign=body.words[first].text)
    if last == first + 1:
        return _replacing(body, first, last, "brackets", problem, REMOVE)
    end = body.words[last - 1].end
    advice = Text("Put `)` after `{code}`.", code=shortened(body.written(max(first + 1, last - 3), last)))
    changes = ((opener.start, opener.end, "("),) * (opener.text != "(") + ((end, end, ")"),)
    return Mistake("brackets", opener.start, opener.end, problem, advice, (changes,), True)


def unopened(body: "Body", place: int) -> Mistake:
    problem = Text("This `{sign}` closes nothing.", sign=body.words[place].text)
    advice = Text("Remove it. Or, if some commands belong together, put `(` where they begin.")
    return _replacing(body, place, place + 1, "brackets", problem, advice)


def bad_number(word: Word) -> Mistake:
    problem, advice = Text("`Repeat` counts in whole numbers, from 0 up."), Text("Write one such as `3` instead.")
    if word.kind == "number":
        problem = Text("This number is too large: numbers go up to {most:,}.", most=MOST_REPEATS)
        advice = Text("Write a smaller one such as `1000` instead.")
    return Mistake("number", word.start, word.end, problem, advice, scope="word")


def wrong_kind(body: "Body", first: int, last: int, found: Guess, wanted: str) -> Mistake:
    problem, advice = misplaced(shortened(body.written(first, last)), found.role, wanted)
    mistake = _replacing(body, first, last, "wrong-kind", problem, advice)
    nearest = "do_nothing" if (found.role, wanted) == ("empty", "command") else _NEAREST.get(found.code)
    readings = (body.replaced(first, last, nearest),) if nearest and wanted != "number" else ()
    return mistake._replace(readings=readings, sure=False)


def misplaced(code: str, kind: str, wanted: str) -> tuple[Text, Text]:
    """The problem and the advice."""
    example = "do_nothing" if (kind, wanted) == ("empty", "command") else EXAMPLES[wanted]
    example = (wanted != "number" and _NEAREST.get(code)) or example
    problem = {
        ("command", "condition"): Text("`{code}` is a command, but a condition belongs here.", code=code),
        ("command", "number"): Text("`{code}` is a command, but a number belongs here.", code=code),
        ("condition", "command"): Text("`{code}` is a condition, but a command belongs here.", code=code),
        ("condition", "number"): Text("`{code}` is a condition, but a number belongs here.", code=code),
        ("number", "command"): Text("`{code}` is a number, but a command belongs here.", code=code),
        ("number", "condition"): Text("`{code}` is a number, but a condition belongs here.", code=code),
    }.get((kind, wanted), Text("These brackets are empty."))
    advice = {
        "command": Text("Write a command such as `{code}` instead.", code=example),
        "condition": Text("Write a condition such as `{code}` instead.", code=example),
        "number": Text("Write a number such as `{code}` instead.", code=example),
    }[wanted]
    asks = Text("A condition only asks. To act on its answer, use `IfThen` or `While`.")
    return problem, lines(advice, asks if (kind, wanted) == ("condition", "command") else None)

"""All the independent mistakes of a text that is not a program."""

from contextlib import suppress
from itertools import chain, groupby, islice, pairwise

from haski.diagnostics import MOST_MESSAGES, Diagnostic, Source, error
from haski.language.definitions import BUILT_IN, kinds_of, tree_of, words_in
from haski.language.graphs import walk
from haski.language.mistakes import heads, signs
from haski.language.mistakes.brackets import TooDeepError, paired
from haski.language.mistakes.heads import WORDS, Draft
from haski.language.mistakes.links import check_kind
from haski.language.mistakes.names import ANY, Names, is_close
from haski.language.mistakes.other_files import whole_file_mistake
from haski.language.mistakes.phrases import Reader
from haski.language.mistakes.pieces import is_prose, joined, lines_of, pieces_of
from haski.language.mistakes.report import Report
from haski.language.quoting import excerpt, quoted
from haski.language.tokens import Token, is_unclosed
from haski.language.vocabulary import COMMANDS, FORMS, SENSORS

_UNKNOWN = "?"  # stands for the first word of a body when that tells nothing
_CONTEXT = 15  # commands: more than either end of a shortened excerpt has room for


def explain(source: Source, tokens: list[Token]) -> list[Diagnostic]:
    """The first mistakes of the text, in its order."""
    if mistake := whole_file_mistake(source, tokens):
        return [mistake]
    report = Report(source)
    above, *drafts = heads.drafts(signs.tidied(tokens, report), report)
    defined = _first_definitions(drafts, report)
    complete = not is_unclosed(tokens[-1])
    names = Names(_kinds(defined, drafts), list(defined), complete)
    loose = _loose_code(above.body, "main" in defined, names, report)

    found_before = len(report)
    for draft in [above._replace(body=loose)] * bool(loose) + (drafts if complete else drafts[:-1]):
        if len(report) - found_before < MOST_MESSAGES:
            _check_body(draft, names, report)
    _check_circles(defined, names, report)
    no_main = [_no_main(defined, names, report)] if complete and not loose and "main" not in defined else []
    errors = [*report.errors(), *no_main][:MOST_MESSAGES]
    return errors or [error(source.name, "I can't make sense of this program.", "Try its definitions one by one.")]


def _name(draft: Draft) -> Token:
    """The name of a definition where it stands, without the `=`."""
    head = draft.head
    return head._replace(end=min(head.end, head.start + len(head.text)))


def _first_definitions(drafts: list[Draft], report: Report) -> dict[str, Draft]:
    defined: dict[str, Draft] = {}
    for draft in drafts:
        name = draft.head.text
        if name in BUILT_IN:
            hint = f"Remove this definition, or write a name of your own such as `my_{name.lower()}` instead."
            report.add(_name(draft), f"`{name}` is built in, so you can't define it.", hint)
        elif (first := defined.setdefault(name, draft)) is not draft:
            message = f"{quoted(name)} is already defined, on line {report.line(first.head)}."
            hint = f"Remove one of the two, or write another name such as {quoted(name + '_2')} instead."
            report.add(_name(draft), message, hint)
    return defined


def _kinds(defined: dict[str, Draft], drafts: list[Draft]) -> dict[str, str]:
    telling = {name: _telling_word(draft.body) for name, draft in defined.items()}
    telling = {name: word if word in BUILT_IN or word in defined else _UNKNOWN for name, word in telling.items()}
    kinds = kinds_of(telling, BUILT_IN | {_UNKNOWN: ANY} | ({"main": "command"} if "main" in defined else {}))
    del kinds[_UNKNOWN]
    return {word: ANY for draft in drafts for word in draft.excused} | kinds


def _telling_word(body: list[Token]) -> str:
    """The word that shows whether a body is a command or a condition: its first, unless the rest speaks against it."""
    first = next((token.text for token in body if token.kind != "open"), _UNKNOWN)
    if first in FORMS and first != "Not":
        return first
    words = {token.text for token in body}
    if words.isdisjoint((":&", ":|")):
        return "go_forward" if BUILT_IN.get(first) == "condition" and not words.isdisjoint(COMMANDS) else first
    only_asks = words.isdisjoint(["&>", *FORMS.keys() - {"Not"}]) and not words.isdisjoint(SENSORS)
    return "Not" if only_asks else first


def _loose_code(tokens: list[Token], has_main: bool, names: Names, report: Report) -> list[Token]:
    """Report what stands above the first definition, and return as much of it as is code rather than a title."""
    title: list[Token] = []
    for line in lines_of(tokens, report):
        words = [word for word in joined(line, names, report) if word.kind in WORDS]
        if 2 * sum(not is_prose(word, names) for word in words) > len(words) or line[0].kind == "open":
            break
        title += line
    if title:
        first, last = title[0], title[-1]
        hint = "put `--` before it" if report.line(first) == report.line(last) else "put `--` before each of its lines"
        report.withdraw(first, last)
        report.add(first, "This is not part of any definition.", f"If it is a title or a note, {hint}.", last)
    if code := tokens[len(title) :]:
        hint = "Put `main =` before it, and the robot will start here."
        if has_main:
            hint = "Move it into `main`, or put a name such as `my_command =` before it."
        report.add_before(code[0], "This is not part of any definition.", hint)
    return code


def _check_body(draft: Draft, names: Names, report: Report) -> None:
    name, body = draft.head.text, draft.body
    if not body:
        hint = "Put a command such as `go_forward` after it."
        report.add(draft.head, f"{quoted(name)} is defined as nothing.", hint)
        return
    wanted = ANY if name in BUILT_IN else names.kinds.get(name, "command")
    if _is_right(body, wanted, names):
        return
    with suppress(TooDeepError):
        pieces, balanced = paired(pieces_of(_abridged(body, names), names, report), report)
        if pieces:
            whole = Reader(names, report, balanced).chain(pieces, wanted)
            if name == "main" and balanced:
                check_kind(whole, "command", report)
            elif name != "main" and whole.role == "number":
                hint = "Remove this definition, and write the number itself wherever you need it."
                report.add(draft.head, "A number can't have a name.", hint, whole)


def _is_right(tokens: list[Token], kind: str, names: Names) -> bool:
    return bool(tree_of(tokens, names.kinds)) and names.kinds.get(words_in(tokens)[0].text) == kind


def _abridged(body: list[Token], names: Names) -> list[Token]:
    """The body without the middle of each long row of right commands, which no message would show. It saves time."""
    cuts = [place for place, token in enumerate(body) if token.kind == "then"]
    if len(cuts) <= 2 * _CONTEXT:
        return body
    steps = [body[start:end] for start, end in pairwise(cuts)]  # each with the `&>` before it
    kept = body[: cuts[0]]
    for is_right, group in groupby(steps, lambda step: _is_right(step[1:], "command", names)):
        row = list(group)
        if is_right:
            del row[_CONTEXT:-_CONTEXT]
        kept += chain.from_iterable(row)
    return kept + body[cuts[-1] :]


def _check_circles(defined: dict[str, Draft], names: Names, report: Report) -> None:
    uses = {
        name: {token.text: token for token in reversed(draft.body)}
        for name, draft in defined.items()
        if names.kinds[name] == "condition"
    }
    for user, used in islice(walk(uses, uses).circles, MOST_MESSAGES):
        way = "" if user == used else f", by way of {quoted(used)}"
        hint = "A condition must come down to sensors in the end. Write one such as `front_free` instead."
        report.add(uses[user][used], f"The condition {quoted(user)} refers to itself{way}.", hint)


def _no_main(defined: dict[str, Draft], names: Names, report: Report) -> Diagnostic:
    message = "This program has no `main`, which is where the robot starts."
    used = {token.text for name, draft in defined.items() for token in draft.body if token.text != name}
    unused = [name for name in defined if name not in used and names.kinds[name] != "condition"]
    for name in unused:
        if is_close(name, "main"):
            _, start, end, _ = _name(defined[name])
            return error(report.source.span(start, end), message, "Did you mean `main`?")
    first = unused[0] if unused else next((name for name in defined if names.kinds[name] == "command"), "go_forward")
    return error(report.source.name, message, f"Add this line: {excerpt(['main', '=', first])}")

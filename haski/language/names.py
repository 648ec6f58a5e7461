"""What an editor can tell about the word at a place, and how a definition gets another name."""

from typing import NamedTuple

from haski.language.tokens import Token, tokenize
from haski.language.tree import read
from haski.language.vocabulary import GAP, WORDS
from haski.messages import Edit, HaskiError, Source, Span, Text, error, printable


class Meaning(NamedTuple):
    span: Span  # of the word
    text: Text
    code: str = ""  # an example, or the word's definition


def meaning_at(source: Source, place: int) -> Meaning | None:
    token = _word_at(source, place)
    return meaning_of(source.span(token.start, token.end), token.text) if token else None


def meaning_of(span: Span, word: str) -> Meaning | None:
    if word in WORDS:
        return Meaning(span, WORDS[word].meaning, WORDS[word].example)
    tree = read(span.source)
    if not (section := tree.definitions.get(word)):
        return None
    text = Text("A command of your own, from line {line}.", line=section.span.line)
    if word == "main":
        text = Text("The robot performs `main`.")
    elif tree.kinds[word] == "condition":
        text = Text("A condition of your own, from line {line}.", line=section.span.line)
    return Meaning(span, text, section.span.text)


def definition_at(source: Source, place: int) -> Span | None:
    """The name before the `=`."""
    token = _word_at(source, place)
    section = read(source).definitions.get(token.text) if token else None
    return section.name_span if section else None


def renamable_at(source: Source, place: int) -> Span:
    """The name at this place. Raises a `HaskiError` unless it is one that the program has chosen."""
    token = _word_at(source, place)
    if token and token.text == "main":
        raise _refusal(Text("`main` must keep its name, since that is what the robot performs."))
    if not token or token.text in WORDS or token.text not in read(source).definitions:
        raise _refusal(Text("I can rename only the names that this program defines."))
    return source.span(token.start, token.end)


def renaming(source: Source, place: int, new: str) -> list[Edit]:
    """Of the definition and all its uses. Raises a `HaskiError` if that would change what the program means."""
    tree, (old,), tokens = read(source), tokenize(renamable_at(source, place).text), tokenize(new)
    name = tokens[0].text if len(tokens) == 1 else None
    if name in WORDS:
        raise _refusal(Text("`{name}` is a word of the language.", name=name))
    if not name or tokens[0].kind != "name" or set(name) == set(GAP):
        advice = Text("A name begins with a small letter, and goes on with letters, digits and `_`.")
        raise _refusal(Text("`{name}` can't be a name.", name=printable(new)), advice)
    if name == "main" or (name != old.text and tree.occurrences(name)):
        raise _refusal(Text("The name `{name}` is taken.", name=name))
    return [Edit(source.span(token.start, token.end), name) for token in tree.occurrences(old.text)]


def _word_at(source: Source, place: int) -> Token | None:
    """A cursor right after a word is still on it."""
    tree = read(source)
    near = list(tree.tokens_between(max(0, place - 1), place + 1))
    return next((token for token in reversed(near) if token.text in WORDS or token.text in tree.definitions), None)


def _refusal(problem: Text, advice: Text | None = None) -> HaskiError:
    return HaskiError(error("cannot-rename", None, problem, advice))

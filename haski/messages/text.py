"""A sentence as data. `Text`, `TextAs` and `Plural` also mark it for translation, so templates must be literals."""

from collections.abc import Iterable, Iterator

from haski.messages.catalogue import Catalogue
from haski.messages.languages import ENGLISH, catalogue, language, languages, speaking


class Text:
    """A whole sentence or label with named values: Text("I don't know `{name}`.", name=word). `str` words it.

    A value is a number, a user's own text, which is never translated, or another `Text`. Code stands between backticks.
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template, self.values = template, values

    def __str__(self) -> str:
        words = catalogue()
        try:
            return words.filled(self._template_in(words), self.values)
        except (LookupError, ValueError, AttributeError, TypeError):  # a translator's slip within the braces
            return self._template_in(Catalogue()).format_map(self.values)

    def _template_in(self, words: Catalogue) -> str:
        return words.template(self.template)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.template!r}, {self.values})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and (self.template, self.values) == (other.template, other.values)

    def __hash__(self) -> int:
        return hash((self.template, frozenset(self.values.items())))


class Plural(Text):
    """A text whose form depends on the value `count`: Plural("{count:,} tick", "{count:,} ticks", count=3)."""

    __slots__ = ("count", "plural")

    def __init__(self, singular: str, plural: str, /, count: int, **values: object) -> None:
        super().__init__(singular, count=count, **values)
        self.plural, self.count = plural, count

    def _template_in(self, words: Catalogue) -> str:
        return words.plural(self.template, self.plural, self.count)


class TextAs(Text):
    """A text whose English has two meanings, with a word for the translator on this one: TextAs("button", "Start")."""

    __slots__ = ("context",)

    def __init__(self, context: str, template: str, /, **values: object) -> None:
        super().__init__(template, **values)
        self.context = context

    def _template_in(self, words: Catalogue) -> str:
        return words.template(self.template, self.context)


class _Joined(Text):
    """Whole texts side by side. Its template stands between them, and is the same in every language."""

    __slots__ = ("parts",)

    def __init__(self, separator: str, parts: Iterable[object]) -> None:
        self.parts = tuple(part for part in parts if part is not None)
        super().__init__(separator, parts=self.parts)

    def __str__(self) -> str:
        return self.template.join(map(str, self.parts))


def joined(separator: str, parts: Iterable[object]) -> Text:
    """The items of a list, or whole labels, with a sign between them. A None is left out."""
    return _Joined(separator, parts)


def sentences(*parts: Text | None) -> Text:
    """Whole sentences, one after the other. A None is left out."""
    return _Joined(" ", parts)


def lines(*parts: Text | None) -> Text:
    """Whole sentences, each on a line of its own. A None is left out."""
    return _Joined("\n", parts)


def verbatim(text: str) -> Text:
    """What is the same in every language, such as a user's own words, where a `Text` is wanted."""
    return _Joined("", [text])


def grouped(number: float) -> str:
    """A number that stands alone, as the reader's language writes it."""
    return catalogue().number(f"{number:,}")


def in_each_language(text: Text) -> Iterator[str]:
    """For reading what users wrote. The likeliest come first, since each takes a while to load."""
    for each in dict.fromkeys([ENGLISH, language(), *languages()]):
        with speaking(each):
            worded = str(text)
        yield worded


def all_of(things: Iterable[object]) -> Text:
    """`a`, `a and b`, `a, b and c`."""
    *others, last = things
    return Text("{others} and {last}", others=_Joined(", ", others), last=last) if others else _Joined("", [last])


def none_of(things: Iterable[object]) -> Text:
    """As `one_of`, but after a "not", where some languages say "nor"."""
    *others, last = things
    joining = TextAs("after a negation", "{others} or {last}", others=_Joined(", ", others), last=last)
    return joining if others else _Joined("", [last])


def one_of(things: Iterable[object]) -> Text:
    """`a`, `a or b`, `a, b or c`."""
    *others, last = things
    return Text("{others} or {last}", others=_Joined(", ", others), last=last) if others else _Joined("", [last])

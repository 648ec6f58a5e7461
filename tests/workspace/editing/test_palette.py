import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haski.language.loading import diagnostics_of
from haski.language.tree import read
from haski.messages import Source
from haski.tasks.course import course_folders, taught_words
from haski.tasks.judging import judge
from haski.tasks.loading import load_task
from haski.workspace.controls import EVERYTHING
from tests.workspace.person import Person

STARTS = [
    "",
    "-- nothing yet",
    "main =",
    "main = go_forward -- one\n  &> turn_right {- two -} &> walk\n\n"
    "-- three\nwalk = While good (go_forward -- four\n )\n"
    "good = Not (left_free :| fine) :& front_free\nfine = other\nother = (is_carrying)\n",
    *(path.read_text(encoding="utf-8") for folder in course_folders()[::3] for path in folder.glob("*.rob")),
]


def beginner(program):
    return Person(program, words=EVERYTHING)


@pytest.mark.parametrize(
    ("before", "clicks", "after"),
    [
        ("", "put-go_forward", "main = go_forward|\n"),
        ("main =|", "put-go_forward", "main = go_forward|"),
        ("|-- Add more!\nmain = a", "put-turn_right", "-- Add more!\nmain = a &> turn_right|"),
        ("main = a -- f|ar", "put-turn_right", "main = a &> turn_right| -- far"),
        ("main = a|b &> c", "put-turn_right", "main = ab &> turn_right| &> c"),
        ("main = |a &> c", "put-turn_right", "main = turn_right| &> a &> c"),
        ("main = a &> |b|", "put-turn_right", "main = a &> turn_right|"),
        ("main = a &> |", "put-turn_right", "main = a &> turn_right|"),
        ("main = go_forward &> go_forward|", "put-take_item", "main = go_forward &> go_forward &>\n       take_item|"),
        ("main = a|", "put-Repeat", "main = a &> Repeat |___| ___"),
        ("main = a|", "put-Repeat number3", "main = a &> Repeat 3 |___|"),
        ("main = Repeat 7| a", "number+10 number-1", "main = Repeat 16| a"),
        ("main = Repeat 3 a|", "put-turn_right", "main = Repeat 3 (a &> turn_right|)"),
        ("main = Rep|eat 3 a", "put-turn_right", "main = Repeat 3 a &> turn_right|"),
        ("main = Repeat 3 (a)|", "put-turn_right", "main = Repeat 3 (a) &> turn_right|"),
        ("main = Repeat 3 a|", "go-on-after put-turn_right", "main = Repeat 3 a &> turn_right|"),
        ("x = Repeat 2 (Repeat 3 a|)", "go-on-after go-on-after", "x = Repeat 2 (Repeat 3 a) &>\n    |___|"),
        ("main = Repeat 3 |___|", "put-While", "main = Repeat 3 (While |___| ___)"),
        ("main = a &> |b &> c|", "put-Repeat", "main = a &> Repeat |___| (b &> c)"),
        ("main = While |___| a", "put-Not put-left_free", "main = While (Not left_free|) a"),
        ("main = While left_free| a", "put-front_free", "main = While front_free| a"),
        ("main = While left_free a|", "page-condition put-Not", "main = While (Not left_free|) a"),
        ("x = Not left_free|", "put-:| put-right_free put-:&", "x = Not left_free :| (right_free :& |___|)"),
        ("main = a|", "page-new define-hop", "main = a\n\nhop = |___|\n"),
        ("main = While |", "page-condition put-front_free", "main = While front_free|"),
        ("main = (a|", "put-turn_right", "main = (a &> turn_right|"),
        ("main = a &> b| &> c", "remove", "main = a| &> c"),
        ("main = a &> b &> c\n|", "remove remove remove", "main = |___|\n"),
        ("main = Repeat 3 (a &> b|)", "remove", "main = Repeat 3 a|"),
        ("main = Repeat 3 a|", "remove", "main = Repeat 3 |___|"),
        ("main = x &> Repeat 3 |___|", "remove", "main = x|"),
        ("main = x &> Rep|eat 3 (a &> b)", "remove", "main = x &> a &> b|"),
        ("main = x &> |Repeat 3 (a &> b)|", "remove", "main = x|"),
        ("main = While (No|t p) a", "remove", "main = While p| a"),
        ("main = a &> -- why\n  b|", "remove", "main = a| -- why\n"),
        ("main = hop &> a\n\nh|op = b\n", "remove", "main = ___ &> a|\n"),
    ],
)
def test_a_click_puts_a_word_where_it_makes_sense_and_undo_takes_it_back(before, clicks, after):
    person = beginner(before)
    text = person.buffer.text
    person.do(*clicks.split())
    assert person.marked_text == after
    for _ in clicks.split():
        person.buffer.undo()
    assert person.buffer.text == text


def test_the_page_follows_the_cursor_and_what_has_no_place_is_dimmed():
    person = beginner("main = go_forward|")
    assert not any(word.enabled for page in ("condition", "number") for word in person.view.palette.pages[page])
    for click, page in [("put-IfThen", "condition"), ("put-left_free", "command"), ("put-Repeat", "number")]:
        person.do(click)
        assert person.view.palette.page == page


def test_it_holds_the_taught_words_and_the_programs_own():
    palette = Person("main = hop\nhop = go_forward", words={"go_forward", "turn_right", "&>"}).view.palette
    assert [word.label for word in palette.pages["command"]] == ["go_forward", "turn_right", "hop"]
    assert set(palette.pages) == {"command", "new"}
    assert set(Person("main = go_forward", words={"go_forward"}).view.palette.pages) == {"command"}


@settings(max_examples=80)
@given(st.sampled_from(STARTS), st.randoms(use_true_random=True))
def test_clicking_alone_makes_no_mistake_and_loses_no_comment(start, chance):
    person = beginner(start)
    buffer, faults = person.buffer, errors_in(person.buffer.source)
    for _ in range(25):
        if chance.random() < 0.4:
            person.editor.click(chance.randint(0, len(buffer.text)))
        elif chance.random() < 0.15:
            buffer.select(*(chance.randint(0, len(buffer.text)) for _ in range(2)))
        palette, before, selected = person.bench.tabs.palette.view(), buffer.source, buffer.selected
        group = chance.choice([*palette.pages.values(), palette.tools, palette.pages["command"]])
        if (action := chance.choice(group)).enabled:
            marked = person.marked_text
            action.run()
            errors = errors_in(buffer.source)
            assert errors <= {"gap"} | faults, (marked, action.name)
            faults = errors
            on_purpose = selected or len(read(buffer.source).definitions) < len(read(before).definitions)
            assert on_purpose or comments(buffer.source) == comments(before), (marked, action.name)
            person.bench.view()


PIECES = "main|a|=|main =|(|)|&>|:&|Not|Repeat|While|3|²|___|left_free|go_forward|--|{-|#|\n|\n  |?"


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=12).map(" ".join), st.randoms(use_true_random=True))
def test_it_works_on_whatever_has_been_typed(text, chance):
    person = beginner(text)
    for _ in range(4):
        place = chance.randint(0, len(person.buffer.text))
        person.buffer.select(place, place + chance.choice([0, 0, 5]))
        palette = person.view.palette
        if (action := chance.choice(chance.choice([*palette.pages.values(), palette.tools]))).enabled:
            action.run()
    while person.buffer.can_undo:
        person.buffer.undo()
    assert person.buffer.text == text


def test_a_very_long_definition_is_not_parsed_for_the_editors_sake(monkeypatch):
    person = beginner("main = go_forward" + " &> turn_right" * 500 + "|")
    monkeypatch.setattr("haski.language.sections.parse", None)
    for letter in " &> tu":
        person.editor.type(letter)
        person.bench.pass_time(0.1)
        assert person.view.editor and person.editor.colours(0, 20)[2].role == "command"
    person.editor.key("Enter")


def errors_in(source):
    return {found.code for found in diagnostics_of(source) if found.severity == "error"}


def comments(source):
    return sorted(token.text for token in read(source).tokens_between(0, len(source.text)) if token.kind == "comment")


class Builder:
    """Writes a program's definitions with nothing but clicks on the palette and on the text."""

    def __init__(self, person, solution):
        self.person, self.names = person, {"main": "main"}
        for name in self.tree.definitions.keys() - {"main"}:
            person.editor.click(self.tree.definitions[name].start + 1)
            person.do("remove")
        person.editor.click(len(person.buffer.text))
        while person.buttons()["remove"].enabled:
            person.do("remove")
        definitions = read(Source("", solution)).definitions
        for name in list(definitions)[1:]:
            person.do("page-new")
            offer = person.view.palette.pages["new"][0]
            self.names[name] = offer.label
            person.do(offer.name)
        for name, section in definitions.items():
            self.click(name, ())
            self.build(name, (), section.body)

    @property
    def tree(self):
        return read(self.person.buffer.source)

    def click(self, name, path):
        """In the first word of the phrase that these parts lead to."""
        phrase = self.tree.definitions[self.names[name]].body.unbracketed
        for part in path:
            phrase = phrase.parts[part].unbracketed
        self.person.editor.click(phrase.start + 1)

    def build(self, name, path, wanted):
        wanted = wanted.unbracketed
        if wanted.rule == "chain":
            self.build(name, path, wanted.parts[0])
            for number, step in enumerate(wanted.parts[1:], 1):
                self.click(name, (*path, number - 1) if number > 1 else path)
                self.build(name, (*path, number), step)
            return
        self.person.do(
            f"number{wanted.word}" if wanted.word.isdigit() else f"put-{self.names.get(wanted.word, wanted.word)}"
        )
        for number, part in enumerate(wanted.parts):
            self.click(name, (*path, number))
            self.build(name, (*path, number), part)


@pytest.mark.parametrize("folder", course_folders()[:13], ids=lambda folder: folder.name)
def test_the_first_tasks_are_solved_by_clicks_alone(folder):
    task = load_task(folder)
    person = Person(task.starters[0], words=taught_words(task))
    assert not judge(task, [person.buffer.source]).passed
    Builder(person, (folder / "solution.rob").read_text(encoding="utf-8"))
    assert judge(task, [person.buffer.source]).passed

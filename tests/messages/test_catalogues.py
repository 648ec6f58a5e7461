"""Each translation is whole, up to date, and leaves all code as it is."""

import re
from pathlib import Path

import pytest

from haski.language.tokens import COMMENTS, tokenize
from haski.messages import Text, TextAs
from haski.messages.catalogue import Translation
from haski.messages.languages import CATALOGUES, catalogue_of, languages, speaking
from haski.tasks.course import COURSE, course_folders
from haski.tasks.loading import read_outline
from haski.tasks.wording import ORIGINAL, file_in, title_in
from tests import catalogues

DOCS = Path(__file__).parents[2] / "docs"
each_language = pytest.mark.parametrize("language", languages()[1:])


def code_of(program):
    return [token.text for token in tokenize(program) if token.kind not in COMMENTS and token.text.strip()]


def programs_in(markdown):
    return [code_of(program) for program in re.findall(r"^```(?:haskell|map).*\n((?s:.*?))^```", markdown, re.M)]


@each_language
def test_no_entry_is_missing_stale_fuzzy_or_unlike_its_english(language):
    assert [*catalogues.faults(CATALOGUES / f"{language}.po")] == [], f"Run `python tests/catalogues.py {language}`."


@each_language
def test_haski_reads_each_entry_as_babel_does(language):
    ours = catalogue_of(language)
    for entry in (one for one in catalogues.read(CATALOGUES / f"{language}.po") if one.id and not one.fuzzy):
        if entry.pluralizable:
            assert ours.plural(*entry.id, 1) == (entry.string[0] or entry.id[0])
        else:
            assert ours.template(entry.id, entry.context or "") == (entry.string or entry.id)


@pytest.mark.parametrize(
    ("english", "translated", "faults"),
    [
        (["Write `a` at {n:,}."], ["Bei {n:,}: `a`."], []),
        (["Write `a` at {n:,}."], ["Bei {n}: `a`."], ["placeholders"]),
        (["Write `a` at {n:,}."], ["Bei {n:,: `b`."], ["placeholders", "code"]),
        (["`I(field,count)`, `I(2,3)`"], ["`I(Feld,Anzahl)`, `I(2,3)`"], []),
        (["`I(field,count)`"], ["`G(Feld,Anzahl)`"], ["code"]),
        (["{count} tick", "{count} ticks"], ["ein Takt", "{count} Takte"], []),
        (["{count} tick", "{count} ticks"], ["ein Takt", "Takte"], ["placeholders"]),
    ],
)
def test_differences_are_found(english, translated, faults):
    assert [*catalogues.differences(english, translated)] == faults


def test_a_new_catalogue_lacks_everything_and_updating_keeps_what_is_there(tmp_path):
    catalogues.update(path := tmp_path / "fr.po")
    assert [kind for kind, _ in catalogues.faults(path)] == ["missing"] * len(catalogues.template())
    text = path.read_text(encoding="utf-8").replace('msgid "Help"\nmsgstr ""', 'msgid "Help"\nmsgstr "Aide"')
    path.write_text(f'{text}\nmsgid "Gone long ago"\nmsgstr "Parti"\n', encoding="utf-8")
    assert ("stale", "Gone long ago") in catalogues.faults(path)
    catalogues.update(path)
    assert path.read_text(encoding="utf-8") == text


@each_language
def test_each_task_is_translated_with_the_same_code_and_hints(language):
    for task in map(read_outline, course_folders()):
        english, own = task.wordings[ORIGINAL], task.wordings[language]
        assert own.text != english.text and title_in(own.text), task.name
        assert len(own.hints) == len(english.hints), task.name
        assert programs_in(own.text) == programs_in(english.text), task.name
        assert [*map(code_of, own.starters)] == [*map(code_of, english.starters)], task.name
        for starter, translated in zip(english.starters, own.starters, strict=True):
            assert translated != starter or "--" not in starter, task.name


@each_language
def test_no_statement_or_starter_has_changed_since_it_was_translated(language):
    advice = f"Bring them up to date, and run `python tests/catalogues.py {language} --translated`."
    assert catalogues.outdated(language) == [], advice


def test_a_changed_original_is_noticed(monkeypatch):
    monkeypatch.setattr(catalogues, "originals", lambda: {"gold/task.md": "other"})
    assert catalogues.outdated("de") == [COURSE / file_in("de", "gold/task.md")]


@pytest.mark.parametrize("page", ["de/erste-stunde.md", "es/primera-clase.md"])
def test_the_first_lesson_has_the_same_programs(page):
    own, english = ((DOCS / name).read_text(encoding="utf-8") for name in (page, "first-lesson.md"))
    assert programs_in(own) == programs_in(english) != []


def test_a_file_is_read_as_translators_tools_save_it():
    words = Translation(
        "pl",
        'msgid ""\nmsgstr ""\n"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n<5 "\n"? 1 : 2);\\n"\n\n'
        '#: a.py\nmsgid ""\n"Say \\"a\\" "\n"twice"\nmsgstr "Po\\\\"\n"wiedz\\n"\n\n'
        '#, python-format, fuzzy\n#| msgid "Old"\nmsgid "New"\nmsgstr "Stary"\n\n'
        '#~ msgid "Gone"\n#~ msgstr "Nie ma"\n\n'
        'msgid "a"\nmsgid_plural "as"\nmsgstr[0] "x"\nmsgstr[1] "y"\nmsgstr[2] "z"',
    )
    assert [words.template(text) for text in ('Say "a" twice', "New", "Gone", "")] == ["Po\\wiedz\n", "New", "Gone", ""]
    assert [words.plural("a", "as", count) for count in (1, 3, 7)] == ["x", "y", "z"]


@pytest.mark.parametrize("broken", ["{nme}", "{name", "{}", "{name.x}", "{name[a]}", "{name:,}", "{name!z}"])
def test_a_broken_entry_stays_english(broken, monkeypatch):
    words = Translation("xx", f'msgid "Hi {{name}}"\nmsgstr "{broken}"\n')
    monkeypatch.setattr("haski.messages.text.catalogue", lambda: words)
    assert str(Text("Hi {name}", name="Al")) == "Hi Al"


def test_numbers_follow_the_language_but_users_words_do_not():
    with speaking("de"):
        assert str(Text("{a:,} {b} {c:.1f} {d}", a=1234567, b=2.5, c=0.25, d="1,5.rob")) == "1.234.567 2,5 0,2 1,5.rob"
        assert str(TextAs("key", "Ctrl")) == "Strg" and str(Text("Ctrl")) == "Ctrl"

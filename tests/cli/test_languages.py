"""Which language a command speaks, and what stays the same in all of them."""

import csv
import ctypes
import json
import plistlib
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import click
import pytest

import haski
from haski.cli import COMMANDS
from haski.grading.inputs.headings import HEADINGS
from haski.language.fixing import fixed
from haski.language.loading import diagnostics_of
from haski.messages import Source, Text, system
from haski.messages.languages import first_known, speaking
from haski.tasks.course import COURSE
from haski.tasks.loading import load_task, read_outline
from haski.tasks.wording import HINT

EXAMPLES = Path(__file__).parents[2] / "examples"
UNASKED = dict.fromkeys(["HASKI_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES"], "")
GERMAN_MACHINE = UNASKED | {"LANG": "de_AT.UTF-8"}
MISSING = Text("I can't find this program.")


def said(language, text):
    with speaking(language):
        return str(text)


@pytest.fixture(autouse=True)
def settings(tmp_path, monkeypatch):
    """The window's, in place of the real user's."""
    for name in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    (folder := Path(click.get_app_dir("haski"))).mkdir(parents=True)
    return folder / "settings.json"


@pytest.mark.parametrize(
    ("arguments", "env", "stored", "language"),
    [
        (["--language", "DE", "lint", "a.rob"], {"HASKI_LANGUAGE": "es"}, "es", "de"),
        (["lint", "a.rob", "--language=es-MX"], {}, "de", "es"),
        (["lint", "a.rob"], {"HASKI_LANGUAGE": "es_ES"}, "en", "es"),
        (["lint", "a.rob"], {"HASKI_LANGUAGE": "xx"}, "es", "es"),
        (["lint", "a.rob"], {}, "en", "en"),
        (["lint", "a.rob"], {}, ["damaged"], "de"),
    ],
)
def test_the_order_of_choices(cli, settings, arguments, env, stored, language):
    settings.write_text(json.dumps({"remembered": {"language": stored}}))
    assert said(language, MISSING) in cli(*arguments, env=GERMAN_MACHINE | env).stderr


@pytest.mark.parametrize(
    ("platform", "env", "language"),
    [
        ("linux", {}, "en"),
        ("linux", {"LANG": "fr_FR.UTF-8"}, "en"),
        ("linux", {"LANG": "de_DE@euro", "LC_MESSAGES": "es_AR"}, "es"),
        ("linux", {"LANG": "de_DE", "LANGUAGE": "ca:es:en"}, "es"),
        ("linux", {"LC_ALL": "C", "LANGUAGE": "de"}, "en"),
        ("win32", {}, "de"),
        ("darwin", {}, "es"),
        ("darwin", {"LANG": "de_CH.UTF-8"}, "de"),
    ],
)
def test_each_system_is_asked_in_its_own_way(platform, env, language, monkeypatch, tmp_path):
    (preferences := tmp_path / "Library/Preferences").mkdir(parents=True)
    (preferences / ".GlobalPreferences.plist").write_bytes(plistlib.dumps({"AppleLanguages": ["gl-ES", "es-ES"]}))
    windows = SimpleNamespace(kernel32=SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0C07))
    monkeypatch.setattr(ctypes, "windll", windows, raising=False)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(system, "sys", SimpleNamespace(platform=platform))
    for name, value in (UNASKED | {"LANG": ""} | env).items():
        monkeypatch.setenv(name, value)
    assert first_known(system.system_languages()) == language


def test_an_unknown_language_lists_those_that_there_are(cli):
    done = cli("task", "list", "--language", "klingon")
    assert done.returncode == 2 and all(name in done.stderr for name in ("`en`", "`de` (Deutsch)", "`es` (Español)"))


def test_no_help_and_no_mistake_of_usage_has_unmarked_words(cli):
    lines = [[name, "--help"] for name in COMMANDS] + [["--help"], ["task", "export", "-h"], ["maze", "solve", "-h"]]
    lines += [["run"], ["rnu"], ["run", "--sead"], ["run", "--seed"], ["run", "--strict=1"], ["task", "new", "1", "2"]]
    lines += [["task", "export", "1", "-o", "2"], ["task", "export", "1", "--for", "2"]]
    script = "import sys, haski.cli\nfor line in %r: sys.argv[1:] = [*line, '--language=pseudo']; haski.cli._run()"
    done = subprocess.run([sys.executable, "-X", "utf8", "-c", script % lines], capture_output=True, encoding="utf-8")
    text = re.sub(r"haski .*", lambda line: "".join(re.findall("[⟦⟧]", line[0])), done.stdout + done.stderr)
    assert done.returncode == 0 and text.count("⟦érrór⟧") == 8
    while (rest := re.sub("⟦[^⟦⟧]*⟧", " ", text)) != text:
        text = rest
    assert not re.findall(r"\b[A-Z][a-z]+\b|\b[a-z]+ [a-z]+ [a-z]+\b", text)


def test_scripts_get_english_unless_they_ask(cli, tmp_path):
    (tmp_path / "gold.rob").write_text("main = take_item")
    english = cli("check", "gold", "--json", "--junit", "en.xml").stdout
    assert cli("check", "gold", "--json", env=GERMAN_MACHINE).stdout == english
    assert "Gold am Ende" in cli("check", "gold", "--junit", "de.xml", env=GERMAN_MACHINE).stdout
    assert (tmp_path / "de.xml").read_bytes() == (tmp_path / "en.xml").read_bytes()
    asked = cli("check", "gold", "--json", "--language", "de").stdout
    assert asked != english and without_words(json.loads(asked)) == without_words(json.loads(english))


def without_words(value):
    if isinstance(value, dict):
        return {
            key: without_words(part) for key, part in value.items() if key not in ("message", "hint", "title", "notes")
        }
    return [*map(without_words, value)] if isinstance(value, list) else value


def test_a_class_is_graded_alike_in_every_language(cli, tmp_path):
    shutil.copytree(EXAMPLES / "class/handed-in", tmp_path / "class")
    for language in ("de", "es"):
        for number in (1, 2):
            (folder := tmp_path / f"class/{language}{number}").mkdir()
            shutil.copy(COURSE / f"gold/starter.{language}.rob", folder / "gold.rob")

    def graded(folder, *more, env=None):
        cli("grade", "class", "--task", "gold", "-o", folder, "--jobs", "1", *more, env=env)
        return {name: (tmp_path / folder / name).read_text(encoding="utf-8-sig") for name in names}

    names = ("results.json", "grades.csv", "report.html")
    english, german, spanish = graded("en"), graded("de", env=GERMAN_MACHINE), graded("es", "--language", "es")
    assert german["results.json"] == english["results.json"] != spanish["results.json"]
    records = json.loads(english["results.json"])
    assert without_words(json.loads(spanish["results.json"])) == without_words(records)
    assert all("not-begun" in one["codes"] for one in records["students"] if one["student"][:2] in ("de", "es"))
    tables = [[*csv.reader(files["grades.csv"].splitlines())] for files in (english, german, spanish)]
    assert tables[0][0] == tables[1][0] != tables[2][0]
    assert [row[:-1] for row in tables[0][1:]] == [row[:-1] for row in tables[1][1:]]
    groups = [re.findall(r"present-\d+-\d+|student-\d+", files["report.html"]) for files in (english, german, spanish)]
    assert groups[0] == groups[1] == groups[2] and "present-1-1" in groups[0]
    assert '<html lang="de"' in german["report.html"] and "Gold am Ende" in german["report.html"]

    headings = [said("es", HEADINGS[name]) for name in ("student", "task", "score")]
    with speaking("de"):
        (tmp_path / "a.csv").write_text(f"{';'.join(headings)}\nde1;{read_outline('gold').title};2,5", encoding="utf-8")
    graded("es", "--adjust", "a.csv")
    assert "\nde1,,2.5,2.5," in graded("es", env=GERMAN_MACHINE)["grades.csv"]


def test_a_teachers_translations_travel_with_the_task(cli, tmp_path):
    cli("task", "new", "flur", "--language", "de")
    task = tmp_path / "flur"
    assert read_outline(task).title == said("de", Text("Sweep the corridor")) and len(read_outline(task).hints) == 2
    (task / "Task.ES.md.txt").write_text("# Pasillo\n\nAnda. ![](a.png)\n## Pista\nUno\n## Hint 2\nDos\n## Notas\nx")
    (task / "starter.es.rob").write_text("-- hola\nmain = do_nothing\n")
    (task / "task.fr.md").write_text("Marche.")
    (task / "a.png").write_bytes(b"picture")
    assert cli("task", "export", "flur", "--for", "students", "-o", "copy.zip").returncode == 0
    assert {"flur/task.fr.md", "flur/a.png"} <= set(ZipFile(tmp_path / "copy.zip").namelist())
    assert "Pasillo" in cli("task", "list", "copy.zip", "--language", "es").stdout
    cli("task", "start", "copy.zip", "work", "--language", "es")
    assert (tmp_path / "work/flur.rob").read_text().startswith("-- hola")
    assert not cli("task", "start", "copy.zip", "work", "--language", "de").stderr
    cli("task", "export", "flur", "--for", "print", "-o", "sheet.html", "--language", "es")
    sheet = (tmp_path / "sheet.html").read_text(encoding="utf-8")
    assert all(part in sheet for part in ('lang="es"', "Pasillo", "Notas", "hola")) and "Uno" not in sheet
    cli("task", "export", "flur", "--for", "gradescope", "-o", "auto.zip", env=GERMAN_MACHINE)
    with ZipFile(tmp_path / "auto.zip") as autograder:
        assert {"task/task.es.md", "haski/messages/catalogues/de.po"} <= set(autograder.namelist())
        assert b"--language de" in autograder.read("run_autograder")
    with speaking("es"):
        loaded = load_task(task)
        assert loaded.hints == ("Uno", "Dos") and loaded.entries[-1].script_name == "hidden worlds"
        assert str(loaded.entries[-1].label) == str(Text("hidden worlds")) != "hidden worlds"


def test_a_third_language_needs_no_code(cli, tmp_path):
    package = shutil.copytree(Path(haski.__file__).parent, tmp_path / "haski", ignore=shutil.ignore_patterns("page"))
    entries = [
        'msgctxt "the name of this language, in this language"\nmsgid "English"\nmsgstr "Zork"',
        'msgctxt "the sign between thousands, as in 10,000"\nmsgid ","\nmsgstr "\'"',
        f'msgctxt "{HINT.context}"\nmsgid "Hint"\nmsgstr "Psst"',
        'msgctxt "name in the course"\nmsgid "The course"\nmsgstr "Zorkz"',
        'msgctxt "name in the course"\nmsgid "Loops"\nmsgstr "Zloopz"',
        'msgid "Stop after N ticks ({default:,} by default)."\nmsgstr "Ztop {default:,}"',
        'msgid "Make the first miss a crash."\nmsgstr "Broken {oops}"',
    ]
    (package / "messages/catalogues/zz.po").write_text("\n\n".join(entries))
    (package / "course/gold/task.zz.md").write_text("# Zgold\n\nZork.\n\n## Psst\n\nZecret.\n")
    assert re.search(r"gold +Zgold +Zloopz\n.*truffles +\w", cli("task", "list", "--language", "zz_ZZ").stdout)
    help = cli("run", "--help", "--language", "zz").stdout
    assert re.search(r"Ztop \d+'000", help) and "Make the first miss a crash." in help
    cli("task", "export", "gold", "--for", "print", "-o", "sheet.html", "--language", "zz")
    sheet = (tmp_path / "sheet.html").read_text(encoding="utf-8")
    assert "Zork." in sheet and "Zecret" not in sheet
    assert "`zz` (Zork)" in cli("--language", "xx").stderr


def test_english_reads_no_catalogue(tmp_path):
    script = (
        "import sys, haski.cli; sys.argv[1:] = ['check', 'gold', sys.argv[1]]\n"
        "sys.addaudithook(lambda event, about: event == 'open' and print('opens', about[0]))\nhaski.cli._run()"
    )
    opened = subprocess.check_output([sys.executable, "-c", script, COURSE / "gold/solution.rob"], text=True)
    assert "task.toml" in opened and ".po\n" not in opened and "click_words" not in opened


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Gegenstand aufheben", "take_item"),
        ("Solange vorne_frei Schritt", "While front_free go_forward"),
        ("Wenn trägt_etwas leg_ab", "IfThen is_carrying drop_item"),
        ("Repite 3 avanza", "Repeat 3 go_forward"),
        ("Si lleva_algo dejar_objeto", "IfThen is_carrying drop_item"),
        ("no_hacer_nada", "do_nothing"),
    ],
)
def test_the_words_that_the_translations_use_get_a_fix(written, meant):
    assert fixed(Source("", f"main = {written}"), diagnostics_of).source.text == f"main = {meant}"

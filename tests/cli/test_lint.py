import json
import re

import pytest
from click.testing import CliRunner

from haski.cli.lint import command


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("a.rob", "main = go_forward", []),
        ("notes", "main = go_forward\nspare = turn_right", [("warning", 2, "spare")]),
        ("a.hs", "main = go_foward &>\n turn_rihgt", [("error", 1, "go_foward"), ("error", 2, "turn_rihgt")]),
        ("A.MAP", "R(0,0,1) I(5,1)", []),
        ("a.map.txt", "R(0,0,1)\nI(300,1)", [("error", 2, "299")]),
        ("a.map", "I(5,1)", [("warning", None, "no robot")]),
        ("a.map", "S(3,1) R(0,0,1) I(1,1) (1,2)\nI(2,4)", [("warning", 2, "reach the items on field 2")]),
        ("a.map", "S(3,1) R(0,0,1) (1,2) I(2,4) R(2,0,1)", []),
    ],
)
def test_findings(cli, tmp_path, name, text, found):
    (tmp_path / name).write_text(text)
    done = cli("lint", name, "--json")
    notes = json.loads(done.stdout)["diagnostics"]
    assert [(note["severity"], note["line"]) for note in notes] == [(severity, line) for severity, line, _ in found]
    assert all(says in f"{note['message']} {note['hint']}" for note, (*_, says) in zip(notes, found, strict=True))
    assert done.returncode == 2 * any(severity == "error" for severity, *_ in found)


def test_one_bad_file_does_not_hide_the_others(cli, tmp_path):
    (tmp_path / "a.rob").write_text("main = do_nothing\nspare = main")
    done = cli("lint", "missing.map", "a.rob")
    assert (done.returncode, done.stdout) == (2, "Checked 2 files: 1 error, 1 warning.\n")


BROKEN = "-- für Anna\nmain = while front_free go_foward\n  take_item  {- café -}\n"
MENDED = "-- für Anna\nmain = While front_free go_forward &>\n  take_item  {- café -}\n"


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_fix_keeps_the_form_of_a_file(cli, tmp_path, encoding, line_end):
    (tmp_path / "a.rob").write_bytes(BROKEN.replace("\n", line_end).encode(encoding))
    done = cli("lint", "--fix", "a.rob")
    assert (done.returncode, done.stdout.count("a.rob:")) == (0, 3)
    assert (tmp_path / "a.rob").read_bytes() == MENDED.replace("\n", line_end).encode(encoding)


def test_fix_mends_what_is_sure_and_reports_the_rest(cli, tmp_path):
    (tmp_path / "a.rob").write_text("main = go_foward &> IfThen has_item take_item")
    (tmp_path / "a.map").write_text("R(0,0,1)\nI(5,1")
    done = cli("lint", "--fix", "--json", "a.rob", "a.map", "missing.rob")
    result = json.loads(done.stdout)
    assert [note["file"] for note in result["fixed"]] == ["a.rob", "a.map"]
    left = [(note["code"], [fix["sure"] for fix in note["fixes"]]) for note in result["diagnostics"]]
    assert (done.returncode, left) == (2, [("unknown-name", [False, False]), ("missing-file", [])])
    assert (tmp_path / "a.rob").read_text() == "main = go_forward &> IfThen has_item take_item"
    assert (tmp_path / "a.map").read_text() == "R(0,0,1)\nI(5,1)"


def test_fix_changes_only_what_is_named_as_a_program_or_a_map(cli, tmp_path):
    others = {"maze.txt": "#####\n#S E#\n#####\n", "maze.csv": "1,1,1\n1,0,1\n", "task.md": "# Go\n\nmain = go_foward"}
    for name, text in (others | {"A.ROB.txt": "main = go_foward", "valid.txt": "main = go_forward"}).items():
        (tmp_path / name).write_text(text)
    result = json.loads(cli("lint", "--fix", "--json", *others, "A.ROB.txt", "valid.txt").stdout)
    assert {name: (tmp_path / name).read_text() for name in others} == others
    assert [note["file"] for note in result["diagnostics"] if note["code"] == "cannot-save"] == list(others)
    assert [note["file"] for note in result["fixed"]] == ["A.ROB.txt"]


def test_fix_does_not_write_a_valid_file(cli, tmp_path):
    path = tmp_path / "a.rob"
    path.write_bytes(data := b"main =\r\n While front_free\n   go_forward &>\r   take_item -- \xfc\nspare = main")
    before = path.stat()
    done = cli("lint", "--fix", "a.rob")
    assert (done.returncode, done.stdout) == (0, "Checked 1 file: 0 errors, 2 warnings.\n")
    assert (path.read_bytes(), path.stat().st_mtime_ns, path.stat().st_ino) == (data, before.st_mtime_ns, before.st_ino)


def test_a_file_that_cannot_be_saved_is_not_called_mended(tmp_path, monkeypatch):
    path = tmp_path / "a.rob"
    path.write_text("main = go_foward")
    monkeypatch.setattr("os.access", lambda *_: False)  # read-only, even where the tests run as root
    result = json.loads(CliRunner().invoke(command, ["--fix", "--json", str(path)]).stdout)
    assert (result["fixed"], [note["code"] for note in result["diagnostics"]]) == ([], ["cannot-save", "unknown-name"])
    assert path.read_text() == "main = go_foward"


def test_all_that_lint_prints_is_marked_for_translation(cli, tmp_path):
    (tmp_path / "a.rob").write_text("main = go_foward")
    printed = cli("lint", "--fix", "a.rob", env={"HASKI_LANGUAGE": "pseudo"}).stdout
    assert re.sub("⟦.*?⟧", "", printed).split() == ["a.rob:1:", "→"]

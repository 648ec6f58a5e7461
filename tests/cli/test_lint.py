import json

import pytest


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

import json
import tomllib
from pathlib import Path

import pytest

CASES = tomllib.loads(Path(__file__).with_name("runs.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", CASES)
def test_case(cli, tmp_path, name):
    case = CASES[name]
    files = {"world.map": case["map"]} | {f"p{number}.rob": text for number, text in enumerate(case["programs"], 1)}
    for file, text in files.items():
        (tmp_path / file).write_text(text, encoding="utf-8")

    done = cli("run", *files, "--json", *case.get("flags", []))

    result = json.loads(done.stdout)
    notes = result["diagnostics"]
    errors = [note for note in notes if note["severity"] == "error"]
    seen = {
        "outcome": result["outcome"],
        "robots": [list(robot.values()) for robot in result.get("robots", [])],
        "items": result.get("items"),
        "warns": len(notes) > len(errors),
        "at": errors and [errors[0]["file"], errors[0]["line"]],
    }
    assert {key: seen[key] for key in seen if key in case} == {key: case[key] for key in seen if key in case}
    assert done.returncode == {"finished": 0, "invalid": 2}.get(case["outcome"], 1)
    assert bool(errors) == (case["outcome"] != "finished")
    assert case.get("says", "") in " ".join(f"{note['message']} {note['hint']}" for note in notes)

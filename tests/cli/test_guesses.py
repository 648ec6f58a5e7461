"""Commands that a beginner would guess lead on to the right one."""

import pytest


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("start gold", "`haski task start`"),
        ("first.map mine.rob", "`haski run MAP PROGRAM`"),
        ("task start 1", "Did you mean `first-steps`?"),
        ("check gold.rob", "Did you mean `gold`?"),
        ("check maze", "haski task start"),
        ("check relay relay-1.rob", "`relay-2.rob`"),
    ],
)
def test_guess(cli, tmp_path, arguments, says):
    for name in ("gold.rob", "relay-1.rob"):
        (tmp_path / name).write_text("main = do_nothing")
    done = cli(*arguments.split())
    assert (done.returncode, says in done.stderr) == (2, True), done.stderr

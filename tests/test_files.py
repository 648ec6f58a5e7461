import os

import pytest

from haski.files import PROGRAM, read_source, rewrite
from haski.messages import HaskiError


@pytest.mark.parametrize(
    ("asked", "there", "meant"),
    [
        ("gold.rob", ["gold.rob.txt", "gold.map"], "gold.rob.txt"),
        ("p.rob", ["p.rob.txt"], "p.rob.txt"),
        ("p", ["p.rob"], "p.rob"),
        ("glod.rob", ["gold.rob", "good.map"], "gold.rob"),
        ("o.rob", ["two.rob"], None),
        ("gold.rob", ["gold.map"], None),
    ],
)
def test_a_missing_file_points_to_a_close_name_or_to_none(tmp_path, asked, there, meant):
    for name in there:
        (tmp_path / name).touch()
    with pytest.raises(HaskiError) as raised:
        read_source(tmp_path / asked, PROGRAM)
    hint = raised.value.diagnostics[0].hint
    assert hint == f"Did you mean `{tmp_path / meant}`?" if meant else hint.startswith("Check its name")


def mend(source):
    return source.text.replace("go_foward", "go_forward")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("cp1252"),
        lambda text: text.replace("\n", "\r\n", 1).encode("utf-16"),
        lambda text: ("\ufeff" + text).encode("utf-16-be"),
    ],
)
def test_a_rewritten_file_differs_in_nothing_but_the_change(tmp_path, save):
    text, path = "-- Grüße\nmain = {} -- Tür\n\n-- ¿qué?", tmp_path / "a.rob"
    path.write_bytes(save(text.format("go_foward")))
    assert rewrite(path, PROGRAM, mend)
    assert path.read_bytes() == save(text.format("go_forward"))
    assert not rewrite(path, PROGRAM, mend)


def test_new_lines_end_as_most_of_the_others_do(tmp_path):
    (tmp_path / "a.rob").write_bytes(b"a\r\nb\nc\r\n")
    rewrite(tmp_path / "a.rob", PROGRAM, lambda source: source.text + "d\n")
    assert (tmp_path / "a.rob").read_bytes() == b"a\r\nb\r\nc\r\nd\r\n"


def test_a_file_is_left_alone_if_rewriting_would_lose_something(tmp_path, monkeypatch):
    path, old = tmp_path / "a.rob", b"main = go_foward -- T\xfcr"

    def refusal(change):
        path.write_bytes(old)
        with pytest.raises(HaskiError) as raised:
            rewrite(path, PROGRAM, change)
        assert list(tmp_path.iterdir()) == [path]
        return raised.value.diagnostics[0].code, path.read_bytes()

    def meanwhile(source):
        path.write_bytes(b"newer")
        return mend(source)

    assert refusal(meanwhile) == ("cannot-save", b"newer")
    assert refusal(lambda source: "main = go_forward") == ("cannot-save", old)
    assert refusal(lambda source: source.text + " " * PROGRAM.most_bytes) == ("too-large", old)
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write to any file
    assert refusal(mend) == ("cannot-save", old)

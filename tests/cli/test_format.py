import pytest

UNTIDY, TIDY = "-- Tür\nmain=hop\nhop=go_forward", "-- Tür\nmain = hop\n\nhop = go_forward\n"


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_a_file_keeps_its_encoding_and_line_ends(cli, tmp_path, encoding, line_end):
    (tmp_path / "a.rob").write_bytes(UNTIDY.replace("\n", line_end).encode(encoding))
    done = cli("format", "a.rob")
    assert (done.returncode, done.stdout) == (0, "Tidied up a.rob.\n")
    assert (tmp_path / "a.rob").read_bytes() == TIDY.replace("\n", line_end).encode(encoding)


def test_check_changes_nothing_and_exits_1_if_it_would(cli, tmp_path):
    (tmp_path / "a.rob").write_bytes(UNTIDY.encode())
    (tmp_path / "b.rob").write_bytes(TIDY.encode())
    done = cli("format", "--check", "a.rob", "b.rob")
    assert (done.returncode, done.stdout) == (1, "I would tidy up a.rob.\n1 file was tidy already.\n")
    assert (tmp_path / "a.rob").read_bytes() == UNTIDY.encode()
    assert cli("format", "--check", "b.rob").returncode == 0


def test_what_cannot_be_laid_out_is_left_alone_and_the_rest_is_done(cli, tmp_path):
    files = {"broken.rob": "main=(go_forward", "a.map": "R(0,0,0)", "good.rob": UNTIDY}
    for name, text in files.items():
        (tmp_path / name).write_bytes(text.encode())
    done = cli("format", "missing.rob", *files)
    assert (done.returncode, done.stdout) == (2, "Tidied up good.rob.\nI left 3 files as they are.\n")
    assert "broken.rob:1:6: error" in done.stderr
    assert {path.name: path.read_bytes().decode() for path in tmp_path.iterdir()} == files | {"good.rob": TIDY}

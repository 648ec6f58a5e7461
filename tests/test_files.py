import pytest

from haski.files import PROGRAM, read_source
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

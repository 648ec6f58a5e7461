import io
import random
import zipfile

import pytest

from haski.files import MB
from haski.messages import HaskiError
from haski.tasks.work_zip import MANIFEST, MOST_FILES, Manifest, Work, packed, unpacked

WORK = Work(Manifest(1, "Zoë Example", {"gold.rob": ["00"]}), {"gold.rob": b"main = go_forward", "pär/a.rob": b"\xff"})
NAMED = {MANIFEST: '{"format": 1, "student": "Example"}'}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def refusal(data):
    with pytest.raises(HaskiError) as raised:
        unpacked("a.zip", data)
    return raised.value.diagnostics[0]


def test_work_comes_back_as_it_went_in():
    assert unpacked("a.zip", packed(WORK)) == WORK


def test_a_zip_that_was_unpacked_and_packed_again_on_a_mac_opens():
    files = {f"my work/{name}": text for name, text in (NAMED | {"gold.rob": "x"}).items()}
    work = unpacked("a.zip", zipped(files | {"my work/": "", "__MACOSX/my work/._gold.rob": "?"}))
    assert (work.manifest.student, work.files) == ("Example", {"gold.rob": b"x"})


@pytest.mark.parametrize(
    "name",
    [
        *("../a.rob", "a/../../a.rob", "/a.rob", "a//b.rob", "./a.rob", "..\\a.rob", "C:a.rob", "C:/a.rob"),
        *("//host/a.rob", ".. /a.rob", "a.rob:b", "a.rob.", "a.rob ", "NUL", "con.rob", "a/Com1 .rob", "LPT².map"),
        *("a\n.rob", "a" * 300, "GOLD.rob"),
    ],
)
def test_a_name_that_could_lead_elsewhere_is_refused(name):
    assert refusal(zipped(NAMED | {"gold.rob": "", name: "x"})).problem.values.keys() == {"file"}


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"", "not a zip that"),
        (b"main = go_forward", "not a zip that"),
        (zipped({"gold.rob": ""}), "not a zip that"),
        (packed(WORK)[:-30], "damaged"),
        (zipped({MANIFEST: "{"}), "damaged"),
        (zipped({MANIFEST: '{"format": 1, "student": 3}'}), "damaged"),
        (zipped(NAMED, zipfile.ZIP_BZIP2), "damaged"),
        (zipped({MANIFEST: '{"format": 2, "student": []}'}), "later Haski"),
        (zipped(NAMED | {"a.rob": bytes(33 * MB)}), "too much"),
        (zipped(NAMED | {f"{number}.rob": "" for number in range(MOST_FILES)}), "too much"),
        (bytes(8 * MB + 1), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_damaged_or_oversized_zip_is_refused(data, told):
    assert told in refusal(data).message


def test_damage_anywhere_gives_a_message_and_never_another_program():
    chance, whole = random.Random(0), packed(WORK)
    for place in range(len(whole)):
        data = bytearray(whole)
        data[place] ^= chance.randrange(1, 256)
        try:
            work = unpacked("a.zip", bytes(data))
        except HaskiError:
            continue
        assert work.files == WORK.files, place


def test_no_zip_is_made_that_could_not_be_opened():
    with pytest.raises(HaskiError):
        packed(WORK._replace(files={f"{number}.rob": b"" for number in range(MOST_FILES)}))

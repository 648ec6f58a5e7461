import base64
import random
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from haski.messages import HaskiError
from haski.workspace.sharing import Shared, code_of, shared_in

SHARED = Shared("S(3,3) R(0,0,1)", ["main = go_forward -- ü"])
texts = st.text(st.characters(codec="utf-8", exclude_characters="\0"))


def code_with(data):
    return "1." + base64.urlsafe_b64encode(zlib.compress(data)).decode()


def refusal(code):
    with pytest.raises(HaskiError) as refused:
        shared_in(code)
    return refused.value.diagnostics[0]


@given(texts, st.lists(texts, min_size=1, max_size=3))
def test_a_code_gives_back_what_went_in(world, programs):
    assert shared_in(code_of(Shared(world, programs))) == Shared(world, programs)


def test_a_link_of_the_first_format_stays_readable():
    code = "1.eNqrVspNLFCyUgrWMNYx1lQI0jDQMdAx1FTSUSooyk8vSswtVrKKBqrJzFOwVUjPj0_LLypPLEpR0NVVOLxHKbYWADlNE1E"
    assert shared_in(code) == SHARED


@pytest.mark.parametrize("after", [".", ")", "%22", "&from=chat"])
def test_what_a_sentence_or_a_chat_adds_does_no_harm(after):
    assert shared_in(code_of(SHARED) + after) == SHARED


def test_a_code_that_is_cut_short_anywhere_is_refused():
    code = code_of(SHARED)
    assert {refusal(code[:length]).code for length in range(len(code))} == {"bad-link"}


@pytest.mark.parametrize(
    "data",
    [
        b"[]",
        b"\xff",
        b'{"map":"","programs":[]}',
        b'{"map":"\\u0000","programs":[""]}',
        b'{"map":"","programs":["%s"]}' % (b"x" * 300_000),
        b'{"map":"%s","programs":[""]}' % (b" " * 20_000_000),
        b'{"more":%s' % (b"[" * 100_000),
    ],
    ids=lambda data: str(len(data)),
)
def test_what_is_no_world_with_programs_is_refused(data):
    assert refusal(code_with(data)).code == "bad-link"


def test_a_later_format_is_told_from_damage():
    assert refusal("2.abc").problem != refusal("1.abc").problem


def test_too_much_makes_no_link():
    with pytest.raises(HaskiError) as refused:
        code_of(Shared(random.Random(1).randbytes(40_000).hex(), [""]))
    assert refused.value.diagnostics[0].code == "too-large"

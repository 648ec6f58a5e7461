import os
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from haski.messages import HaskiError


@pytest.fixture
def cached(build, tmp_path, monkeypatch):
    from haski.web.building import cache

    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path)
    return cache.cached


def test_two_builds_at_once_get_one_whole_folder(cached, tmp_path):
    both = Barrier(2)

    def make(folder):
        (folder / "made").write_text(folder.name)
        both.wait(timeout=30)

    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: cached("part", ["a"], make), range(2))
    assert first == second == cached("part", ["a"], None) and (first / "made").exists()
    assert list((tmp_path / "web").iterdir()) == [first]


def test_a_build_that_fails_leaves_nothing_behind(cached, tmp_path):
    def make(folder):
        (folder / "half").touch()
        raise OSError(28, "No space left on device")

    with pytest.raises(HaskiError) as failed:
        cached("part", ["a"], make)
    assert failed.value.diagnostics[0].code == "cannot-save" and not list((tmp_path / "web").iterdir())


def test_only_what_has_long_been_unused_gives_way(cached):
    old, recent, other = (cached(kind, [key], print) for kind, key in (("part", "a"), ("part", "b"), ("tools", "a")))
    for folder in (old, other):
        os.utime(folder, (0, 0))
    cached("part", ["c"], print)
    assert [folder.exists() for folder in (old, recent, other)] == [False, True, True]

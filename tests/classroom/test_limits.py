"""One device that misbehaves costs the others nothing."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from haski.classroom import limits, network, records
from haski.classroom.refusals import Rate, Refusal
from tests.classroom.conftest import NETWORK, sync


def connect(lesson, sent="", source="127.0.0.1"):
    line = socket.create_connection(("127.0.0.1", lesson.room.network.port), 30, (source, 0))
    line.sendall(sent.encode())
    return line


def head(student, length):
    headers = f"Host: localhost\r\nAuthorization: Bearer {student.token}\r\nContent-Length: {length}"
    return f"POST /api/sync HTTP/1.1\r\n{headers}\r\n\r\n"


def is_hung_up(line):
    try:
        return not line.recv(1)
    except ConnectionError:
        return True


@pytest.fixture
def second_address():
    try:
        socket.create_server((NETWORK, 0)).close()
    except OSError:
        pytest.skip("This system has only one loopback address.")


def test_a_rate_allows_its_burst_for_each_key():
    rate = Rate(3, 0.01)
    for key in "aaabbb":
        rate.spend(key)
    with pytest.raises(Refusal) as refusal:
        rate.spend("a")
    assert refusal.value.retry_after == 100


def test_too_many_requests_are_refused_for_that_student_alone(start_lesson, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", (3, 0.01))
    monkeypatch.setattr(limits, "SHARE_OF_TIME", float("inf"))  # or a slow moment would count as several requests
    monkeypatch.setattr(limits, "REPLIES_PER_SECOND", float("inf"))
    lesson = start_lesson()
    eve, ada = lesson.join("Eve"), lesson.join("Ada")
    assert [eve.post("/api/sync", json={"device": "x"}).status_code for _ in range(4)] == [200, 200, 200, 429]
    assert sync(ada, {"gold.rob": "x"})["revision"] == 1


def test_fetching_much_counts_as_many_requests(start_lesson, monkeypatch):
    monkeypatch.setattr(limits, "REPLIES_PER_SECOND", 1_000)
    eve = start_lesson().join("Eve")
    sync(eve, {"gold.rob": "x" * 100_000})
    assert [eve.post("/api/sync", json={"device": "x"}).status_code for _ in range(2)] == [200, 429]


def test_an_oversized_body_is_refused_before_it_is_sent(lesson):
    with connect(lesson, head(lesson.join("Eve"), 10**10)) as line:
        assert b" 413 " in line.recv(100)


def test_slow_requests_are_ended(lesson, monkeypatch):
    monkeypatch.setattr(limits, "ARRIVAL_SECONDS", 0.3)
    eve = lesson.join("Eve")
    with connect(lesson) as silent, connect(lesson, "GET / HT") as slow, connect(lesson, head(eve, 9) + "{") as body:
        assert b" 408 " in body.recv(100)
        assert is_hung_up(silent) and is_hung_up(slow)


def test_one_student_has_only_a_few_bodies_under_way(lesson):
    eve, ada = lesson.join("Eve"), lesson.join("Ada")
    lines = [connect(lesson, head(eve, 9)) for _ in range(limits.MOST_ARRIVING)]
    lesson.until(lambda _: len(lesson.server.server_state.tasks) == len(lines))
    assert eve.post("/api/sync", json={"device": "x"}).status_code == 429
    assert sync(ada)
    for line in lines:
        line.close()
    lesson.until(lambda _: not lesson.server.server_state.tasks)
    assert sync(eve)


def test_whoever_hoards_connections_loses_their_own(lesson, monkeypatch, second_address):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 6)
    with connect(lesson) as honest:
        hoard = [connect(lesson, source=NETWORK) for _ in range(12)]
        assert is_hung_up(hoard[0])
        honest.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert b" 200 " in honest.recv(100)
    for line in hoard:
        line.close()


def test_guessing_is_slowed_and_the_class_behind_that_address_still_gets_in(start_lesson, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES", (3, 0.001))
    monkeypatch.setattr(limits, "CODE_SECONDS", 0.5)
    monkeypatch.setattr(limits, "MOST_CODES_WAITING", 2)
    lesson = start_lesson()

    def join(**body):
        return lesson.stranger.post("/api/join", json=body).status_code

    assert [join(personal="AAAA-AAAA"), join(code="0", name="Eve"), join(personal="")] == [403] * 3
    start = time.monotonic()
    assert join(code=f" {lesson.room.settings.code.lower().replace('5', 's')} ", name="Ada") == 200
    assert time.monotonic() - start >= 0.5
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: join(personal="AAAA-AAAA"), range(8))) == {403, 429}


@pytest.mark.parametrize(
    ("limit", "value", "code"), [("MOST_STUDENTS", 2, "class-full"), ("JOINS", (2, 0.001), "too-often")]
)
def test_joins_are_limited(start_lesson, monkeypatch, limit, value, code):
    monkeypatch.setattr(limits, limit, value)
    lesson = start_lesson()
    asked = [{"code": lesson.room.settings.code, "name": name} for name in ("Ada", " A\u200dDA!", "?", "Ben", "Cem")]
    replies = [lesson.stranger.post("/api/join", json=body).json().get("code") for body in asked]
    assert replies == [None, "name-taken", "bad-name", None, code]


def test_a_full_disk_is_told_once_and_no_save_is_acknowledged_in_vain(lesson):
    ada = lesson.join("Ada")
    lesson.run(lambda room: room.db.execute("PRAGMA max_page_count = 1").fetchall())
    for _ in range(2):
        with pytest.raises(httpx.HTTPStatusError, match="507"):
            sync(ada, {"gold.rob": "x" * 50_000})
    assert sync(ada)["files"] == {}
    assert len(lesson.told) == 1 and "disk is full" in str(lesson.room.trouble)
    lesson.run(lambda room: room.db.execute("PRAGMA max_page_count = 10000").fetchall())
    sync(ada, {"gold.rob": "x" * 50_000})
    assert lesson.run(lambda room: (room.trouble, records.size_of_work(room.db, ada.id))) == (None, (1, 50_000))


def test_it_is_on_the_network_only_while_it_is_open(lesson, second_address):
    outside, place = f"http://{NETWORK}:{lesson.room.network.port}/", lesson.room.network
    with pytest.raises(httpx.ConnectError):
        lesson.stranger.get(outside)
    for _ in range(2):
        lesson.run(lambda room: room.in_background(place.open()))
        lesson.until(lambda _: place.is_open)
        assert place.addresses == [outside] and lesson.stranger.get(outside).status_code == 200
        with socket.create_connection((NETWORK, place.port), 30) as line:
            lesson.until(lambda _: sum(each.server[0] == NETWORK for each in lesson.server._connections) == 2)
            lesson.run(lambda room: room.in_background(place.close()))
            assert is_hung_up(line)
        with pytest.raises(httpx.ConnectError):
            lesson.client().get(outside)
    assert place.addresses == [lesson.url]


def test_with_a_host_it_is_open_from_the_start_and_there_alone(start_lesson, second_address):
    lesson = start_lesson(host="127.0.0.3")
    (address,) = lesson.room.network.addresses
    assert address.startswith("http://127.0.0.3:") and lesson.stranger.get(address).status_code == 200
    with pytest.raises(httpx.ConnectError):
        lesson.stranger.get(address.replace("127.0.0.3", NETWORK))


def test_the_schools_network_is_named_before_virtual_ones(monkeypatch):
    from ifaddr import IP, Adapter

    named = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "Intel(R) Wi-Fi 6": "10.1.2.3"}
    adapters = [Adapter(name, name, [IP(("::1", 0, 0), 64, name), IP(ip, 16, name)]) for name, ip in named.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert network.own_addresses() == ["10.1.2.3", "172.17.0.1", "169.254.3.3"]


@pytest.mark.parametrize("host", ["school.test", None])
def test_behind_a_proxy_that_passes_on_its_name_or_does_not(start_lesson, host):
    lesson = start_lesson(url="HTTPS://School.test:443/haski")
    assert lesson.room.network.addresses == ["https://school.test/haski/"]
    proxy = lesson.client(
        origin="https://school.test", **{"x-forwarded-proto": "https"}, **{"host": host} if host else {}
    )
    assert proxy.post("/api/join", json={"code": lesson.room.settings.code, "name": "Ada"}).status_code == 200
    cookie = proxy.get(lesson.teachers_url).headers["set-cookie"].lower()
    assert "secure" in cookie and "path=" not in cookie


def test_the_page_comes_small_and_only_once(lesson):
    first = lesson.stranger.get("/")
    assert first.headers["content-encoding"] == "gzip" and first.content == lesson.site["index.html"]
    assert lesson.stranger.get("/", headers={"if-none-match": first.headers["etag"]}).status_code == 304
    assert lesson.stranger.get("/class.sqlite").status_code == 404

"""Every route there is, as a stranger, as a student and as the teacher."""

import re

import pytest

from haski.classroom import records
from haski.classroom.app import all_routes
from haski.classroom.routing import Access
from tests.classroom.conftest import BARE_PAGE, solution, sync

ROUTES = all_routes(BARE_PAGE)
OPEN_TO_ANYONE = {"GET /", "GET /enter", "POST /api/join", "POST /api/absence"}


def ask(client, route, student, headers=None):
    """About that student, wherever a route could be told of one."""
    values = {"student": student.id, "id": student.id, "task": "gold"}
    path = re.sub(r"\{(\w+)[^}]*\}", lambda found: str(values.get(found[1], 1)), route.path)
    body = values | {"device": "x", "name": "Eve", "text": "Hi", "hand": True, "read": [1], "paused": True}
    return client.request(
        route.method, path, params=values, json=body if route.method == "POST" else None, headers=headers
    )


def everything(lesson, student=None):
    """That is stored of one student, or of all."""

    def read(room):
        lines = [*room.db.iterdump()]
        if not student:
            return lines
        id = student.id
        return records.student(room.db, id), records.files(room.db, id), records.notes(room.db, id), room.settings

    return lesson.run(read)


@pytest.fixture
def ada(lesson):
    ada = lesson.join("Ada Secret")
    sync(ada, {"gold.rob": "main = go_forward -- Secret"})
    lesson.check(ada, "gold", "main = go_forward -- Secret")
    lesson.run(lambda room: records.add_note(room.db, ada.id, "gold", "Secret"))
    return ada


def assert_tells_nothing(reply, lesson, ada):
    secrets = ["Secret", ada.code, ada.token, lesson.room.teachers_key, lesson.room.settings.code, solution("gold")]
    told = (reply.text + str(reply.headers)).replace("-", "")
    assert not [secret for secret in secrets if secret.replace("-", "") in told], reply.url


def test_the_application_has_these_routes_alone_and_few_are_open(lesson):
    served = lesson.server.config.app._app.routes
    assert [route.path for route in served] == [route.path for route in ROUTES]
    assert {f"{route.method} {route.path}" for route in ROUTES if route.access is Access.ANYONE} == OPEN_TO_ANYONE
    assert all((route.access is Access.TEACHER) == route.path.startswith("/teacher") for route in ROUTES)


def test_a_stranger_gets_nothing_and_changes_nothing(lesson, ada):
    before, cookie = everything(lesson), next(iter(lesson.teacher.cookies))
    guesses = [{}, {"authorization": "Bearer"}, {"authorization": f"Bearer {ada.id}"}, {"cookie": f"{cookie}="}]
    for route in ROUTES:
        for headers in [*guesses, {"authorization": b"Bearer \xe4", "cookie": f"{cookie}=ä".encode()}]:
            reply = ask(lesson.stranger, route, ada, headers)
            assert_tells_nothing(reply, lesson, ada)
            assert reply.status_code in {Access.STUDENT: [401], Access.TEACHER: [403]}.get(
                route.access, [200, 400, 403]
            )
    assert everything(lesson) == before


def test_a_student_reaches_neither_another_nor_the_teacher(lesson, ada):
    eve, before, cookie = lesson.join("Eve"), everything(lesson, ada), next(iter(lesson.teacher.cookies))
    for route in ROUTES:
        reply = ask(eve, route, ada, {"cookie": f"{cookie}={eve.token}"})
        assert_tells_nothing(reply, lesson, ada)
        assert reply.status_code in {Access.STUDENT: [200], Access.TEACHER: [403]}.get(route.access, [200, 400, 403])
    assert everything(lesson, ada) == before


def test_the_teacher_is_let_in_but_is_no_student(lesson, ada):
    for route in ROUTES:
        reply = ask(lesson.teacher, route, ada)
        assert reply.status_code < 500, route.path
        if route.access is not Access.ANYONE:
            assert (reply.status_code in (401, 403)) == (route.access is Access.STUDENT), route.path


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "elsewhere.test"}, 421),
        ({"host": "127.0.0.1.elsewhere.test"}, 421),
        ({"host": "[::"}, 421),
        ({"origin": "http://elsewhere.test"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null", "content-type": "text/plain"}, 403),
    ],
)
def test_another_sites_page_can_use_nobodys_browser(lesson, ada, headers, status):
    before = everything(lesson)
    for route in ROUTES:
        for client in (lesson.teacher, ada):
            assert ask(client, route, ada, headers).status_code == status, route.path
    assert everything(lesson) == before


def test_no_route_breaks_on_nonsense_or_takes_too_much(lesson, ada):
    for route in [route for route in ROUTES if route.method == "POST"]:
        client = lesson.teacher if route.access is Access.TEACHER else lesson.join(f"For {route.path}")
        path = re.sub(r"\{[^}]*\}", "9" * 30, route.path)
        for body in [b"{", b"\xff", b"[" * 5000, b"null", b'{"student": 1e999, "name": "\\ud800", "device": 1}']:
            assert client.post(path, content=body).status_code < 500, (path, body)
        assert client.post(path, content=b" " * (route.most_bytes + 1)).status_code == 413
        assert client.post(path, content=iter([b" " * route.most_bytes, b" "])).status_code == 413


def test_the_teachers_address_holds_for_one_lesson_and_leaves_the_address_bar(lesson):
    reply = lesson.client().get(old := lesson.teachers_url)
    assert reply.headers["location"] == "teacher/" and "httponly" in reply.headers["set-cookie"].lower()
    lesson.stop()
    lesson.start()
    refused = lesson.client(accept="text/html", **{"accept-language": "pseudo"}).get(old)
    assert refused.status_code == 403 and refused.text.startswith("⟦")


def test_a_student_hears_nothing_of_the_servers_verdict(lesson):
    """It knows the hidden worlds. A score that a page sends is not believed."""
    replies = []
    for name, text in [("Ada", solution("gold")), ("Ben", "main = go_forward")]:
        student = lesson.join(name)
        sync(student, checks=[{"number": 1, "task": "gold", "texts": {"gold.rob": text}, "score": 10, "passed": True}])
        lesson.until(lambda room, id=student.id: records.checks(room.db, id, "gold")[0].score is not None)
        replies.append(sync(student) | {"name": ""})
    assert replies[0] == replies[1]
    assert lesson.run(lambda room: [records.checks(room.db, id, "gold")[0].passed for id in (1, 2)]) == [True, False]

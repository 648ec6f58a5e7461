"""What a student's page asks, without a browser."""

import json
from itertools import count
from random import Random

import pytest

from haski.classroom import codes, limits, records

HISTORY = ".haski/versions/gold.rob.json"


class Device:
    """It keeps what a page keeps. `lose=True` is a request that arrives, and whose answer does not."""

    def __init__(self, student, name):
        self.student, self.name, self.since, self._numbers = student, name, 0, count(1)
        self.files, self.revisions, self.unsent = {}, {}, {}

    def write(self, path, content):
        self.files[path], self.unsent[path] = content, next(self._numbers)
        return self

    def request(self, **more):
        files = {
            path: {"content": self.files[path], "base": self.revisions.get(path, 0), "change": number}
            for path, number in self.unsent.items()
        }
        return {"device": self.name, "since": self.since, "files": files, **more}

    def sync(self, lose=False, **more):
        news = self.student.post("api/sync", json=self.request(**more)).raise_for_status().json()
        if not lose:
            self.since, self.unsent = news["revision"], {}
            for path, file in news["files"].items():
                self.revisions[path] = file["revision"]
                if file["content"] is not None:
                    self.files[path] = file["content"]
        return news


@pytest.fixture
def ada(lesson):
    return lesson.join("Ada")


@pytest.fixture
def laptop(ada):
    return Device(ada, "laptop")


@pytest.fixture
def phone(ada):
    return Device(ada, "phone")


def history(*texts, passed=None):
    versions = [{"texts": {"gold.rob": text}, "outcome": "failed"} for text in texts]
    return json.dumps({"format": 1, "versions": versions, "passed": passed and {"gold.rob": passed}})


def versions(device):
    return [(one["texts"]["gold.rob"], one["outcome"]) for one in json.loads(device.files[HISTORY])["versions"]]


def join(lesson, name="Ada", **more):
    return lesson.stranger.post("api/join", json={"code": lesson.room.settings.code, "name": name, **more})


def test_a_personal_code_leads_to_the_same_student_however_it_is_typed(lesson):
    first = join(lesson, "  Ada   L. ", code=f" {codes.as_shown(lesson.room.settings.code).lower()} ").json()
    again = lesson.stranger.post("api/join", json={"personal": first["personal"].lower().replace("-", " ")}).json()
    assert first["name"] == "Ada L."
    assert first.pop("token") != again.pop("token")
    assert first == again


def test_each_refused_join_says_why(lesson, monkeypatch):
    join(lesson)
    refused = [join(lesson, "ADA"), join(lesson, " "), join(lesson, "Ben", code=""), join(lesson, personal="")]
    refused.append(join(lesson, personal=lesson.room.settings.code))
    monkeypatch.setattr(limits, "MOST_STUDENTS", 1)
    refused.append(join(lesson, "Ben"))
    lesson.run(lambda room: room.change_settings(joining=False))
    refused.append(join(lesson, "Ben"))
    expected = ["name-taken", "bad-name", "wrong-code", "wrong-code", "wrong-code", "class-full", "no-joining"]
    assert [reply.json()["code"] for reply in refused] == expected
    assert len({reply.json()["message"] for reply in refused}) == len(refused)


def test_a_join_whose_answer_was_lost_does_not_find_its_own_name_taken(lesson):
    assert join(lesson, key="k" * 20).json() == join(lesson, key="k" * 20).raise_for_status().json()
    assert join(lesson, key="x" * 20).json()["code"] == "name-taken"


def test_a_device_learns_why_it_is_out_and_a_stranger_learns_nothing(lesson):
    ada = join(lesson).json()
    (student,) = lesson.run(lambda room: records.students(room.db))

    def reason(**other):
        return lesson.stranger.post("api/absence", json=ada | other).json()["reason"]

    lesson.run(lambda room: records.renew_code(room.db, student.id))
    assert (reason(), reason(classroom="9a")) == ("renewed", "other-class")
    assert {reason(student=guess) for guess in (f"{student.id}", f"{student.id}-0", "", "²", "9" * 5000)} == {"removed"}
    lesson.run(lambda room: records.remove(room.db, student.id))
    assert reason() == "removed"


def test_work_follows_to_another_device_and_to_no_other_student(lesson, laptop, phone):
    laptop.write("gold.rob", "one \xc3\xa4\xff").sync()
    phone.sync()
    assert phone.files == laptop.files
    phone.write("gold.rob", "two").sync()
    laptop.sync()
    assert laptop.files == {"gold.rob": "two"}
    assert laptop.sync()["files"] == Device(lesson.join("Ben"), "laptop").sync()["files"] == {}


def test_edits_from_two_devices_are_both_kept_and_the_later_stays_in_place(laptop, phone):
    laptop.write("gold.rob", "laptop's").write("playground/world.map", "laptop's").sync()
    phone.write("gold.rob", "phone's").write("playground/world.map", "phone's").sync()
    laptop.sync()
    assert laptop.files == phone.files
    assert {path: text for path, text in phone.files.items() if not path.startswith(".haski")} == {
        "gold.rob": "phone's",
        "gold-brought.rob": "laptop's",
        "playground/world.map": "phone's",
        "playground/world-brought.map": "laptop's",
    }
    assert versions(phone) == [("laptop's", "brought")]


def test_an_untouched_starter_does_not_push_work_aside(lesson, laptop, phone):
    laptop.write("gold.rob", "work").sync()
    phone.write("gold.rob", lesson.room.tasks["gold"].starters[0]).sync()
    assert phone.files == {"gold.rob": "work"}


def test_earlier_versions_and_what_has_passed_are_joined(laptop, phone):
    laptop.write(HISTORY, history("a", "b", passed="good")).sync()
    phone.write(HISTORY, history("a", "c")).sync(lose=True)
    phone.write(HISTORY, history("a", "c", "d")).sync()
    assert sorted(text for text, _ in versions(phone)) == ["a", "b", "c", "d"]
    assert json.loads(phone.files[HISTORY])["passed"] == {"gold.rob": "good"}


def test_a_lost_answer_makes_no_conflict(laptop, phone):
    laptop.write("gold.rob", "one").sync(lose=True)
    laptop.write("gold.rob", "two").sync(lose=True)
    phone.sync()
    phone.write("gold.rob", "three").sync()
    laptop.sync()
    assert laptop.files == {"gold.rob": "three"}


def test_a_request_that_comes_late_undoes_nothing(ada, laptop, phone):
    late = laptop.write("gold.rob", "one").request()
    laptop.write("gold.rob", "two").sync()
    ada.post("api/sync", json=late).raise_for_status()
    phone.sync()
    assert phone.files == {"gold.rob": "two"}


@pytest.mark.parametrize("seed", range(3))
def test_devices_agree_in_the_end_and_only_a_text_that_was_typed_over_is_gone(ada, seed):
    random, devices, standing = Random(seed), [Device(ada, name) for name in "abc"], set()
    for step in range(70):
        device = random.choice(devices)
        if random.random() < 0.4:
            standing = standing - {device.files.get("gold.rob")} | {f"text {step}"}
            device.write("gold.rob", f"text {step}")
        else:
            device.sync(lose=random.random() < 0.3)
    for device in devices * 2:
        device.sync()
    assert devices[0].files == devices[1].files == devices[2].files
    assert standing <= set(devices[0].files.values())


def test_a_file_that_is_refused_holds_up_no_other(laptop, phone, monkeypatch):
    monkeypatch.setattr(limits, "MOST_FILES", 2)
    monkeypatch.setattr(limits, "MOST_WORK", 10)
    for path, content in {"../a.rob": "", "large.rob": "x" * 11, "a.rob": "a", "b.rob": "b", "c.rob": "c"}.items():
        laptop.write(path, content)
    assert laptop.sync()["refused"] == ["../a.rob", "large.rob", "c.rob"]
    assert laptop.write("a.rob", "more").sync()["refused"] == []
    phone.sync()
    assert phone.files == {"a.rob": "more", "b.rob": "b"}


def test_a_content_that_is_no_bytes_is_malformed(ada, laptop):
    assert ada.post("api/sync", json=laptop.write("gold.rob", "€").request()).json()["code"] == "malformed"


def test_a_check_counts_once_and_one_that_does_not_fit_is_dropped(lesson, ada, laptop):
    lesson.run(lambda room: room.change_settings(closed=frozenset({"first-steps"})))
    files = {"gold": "gold.rob", "first-steps": "first-steps.rob", "relay": "wrong.rob", "gone": "gone.rob"}
    checks = [{"number": 1, "task": task, "texts": {file: "main = go_forward"}} for task, file in files.items()]
    for _ in range(2):
        assert laptop.sync(checks=checks)["closed"] == ["first-steps"]
    found = lesson.run(lambda room: [check for task in files for check in records.checks(room.db, ada.id, task)])
    assert [(check.task, check.texts) for check in found] == [
        (task, ("main = go_forward",)) for task in ("gold", "first-steps")
    ]


def test_the_hand_the_task_in_view_and_notes(lesson, ada, laptop, phone):
    assert laptop.sync(task="gold", hand=True)["hand"]
    assert phone.sync(hidden=True)["hand"]
    assert lesson.room.changes.on_task == {ada.id: "gold"}
    assert not laptop.sync(hand=False)["hand"]
    lesson.run(lambda room: records.add_note(room.db, ada.id, None, "Turn first."))
    (note,) = laptop.sync()["notes"]
    assert Device(lesson.join("Ben"), "laptop").sync(read=[note["id"]])["notes"] == []
    assert laptop.sync()["notes"] == [note]
    assert laptop.sync(read=[note["id"]])["notes"] == []


def test_a_page_with_nothing_to_say_writes_nothing(lesson, laptop):
    laptop.write("gold.rob", "one").sync(task="gold")
    before = lesson.room.db.total_changes, lesson.room.changes.version
    laptop.sync(task="gold")
    assert (lesson.room.db.total_changes, lesson.room.changes.version) == before

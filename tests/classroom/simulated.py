"""A class in the middle of a lesson, with animals for nicknames. The failing programs are judged by the server."""

import random
from time import time

from haski.classroom import records

ANIMALS = """Otter Badger Heron Lynx Puffin Gecko Marmot Walrus Ibex Koala Narwhal Quokka Raven Tapir Yak Zebra Alpaca
Bison Cheetah Dingo Emu Ferret Gazelle Hedgehog Jackal Lemur Meerkat Newt Panda Salamander""".split()  # noqa: SIM905
_WAY = """main = run &> IfThen left_free flip &>
       turn_right &> run &> {}

flip = Repeat 2 turn_right
run  = While front_free go_forward
"""
ONE_ITEM = _WAY.format("take_item")  # each of these is a mistake in `gold`
ENDLESS = _WAY.format("While field_has_item turn_right")
UNDEFINED = "main = While front_free go_forward &> turn_left\n"


def save(room, student, task, texts):
    records.save_files(room.db, student, dict(zip(room.tasks[task].files, map(str.encode, texts), strict=True)))
    room.changes.note(student)


def show_up(room, student, task):
    """As their page does every few seconds."""
    room.changes.seen[student], room.changes.on_task[student] = time(), task


def solve(room, student, task):
    texts = [source.text for source in room.tasks[task].solution]
    save(room, student, task, texts)
    records.add_check(room.db, student, task, texts)
    check = records.checks(room.db, student, task)[-1]
    records.set_verdict(room.db, check.id, room.tasks[task].points, True, None)


def fill(lesson, count=30):
    """Most are at `gold`. Gives the students' ids."""
    chance, tasks, ids = random.Random(1), list(lesson.room.tasks), []
    mistakes = [
        [ONE_ITEM] * 4,
        [UNDEFINED],
        [ONE_ITEM],
        [ENDLESS] * 3,
        [ONE_ITEM],
        [UNDEFINED] * 2,
        [ENDLESS],
        [ONE_ITEM],
    ]

    def add(room, number):
        name = ANIMALS[number % len(ANIMALS)] + (f" {number // len(ANIMALS) + 1}" if number >= len(ANIMALS) else "")
        ids.append(student := records.add_student(room.db, name).id)
        ahead = 0 if number % 30 < len(mistakes) else chance.choice([-4, -2, -1, -1, 0, 1, 1, 2, 5])
        place = max(0, min(tasks.index("gold") + ahead, len(tasks) - 1))
        for task in tasks[:place]:
            if chance.random() < 0.93:
                solve(room, student, task)
        save(room, student, tasks[place], room.tasks[tasks[place]].starters)
        if number % 30 not in (17, 26):
            show_up(room, student, tasks[place])
        if number in (2, 11):
            records.raise_hand(room.db, student, tasks[place])
            room.db.execute("UPDATE students SET hand = hand - ? WHERE id = ?", [400 // number, student])

    for number in range(count):
        lesson.run(lambda room, number=number: add(room, number))
        for text in mistakes[number % 30] if number % 30 < len(mistakes) else ():
            lesson.run(lambda room, text=text: save(room, ids[-1], "gold", [text]))
            lesson.run(lambda room, text=text: room.check(ids[-1], "gold", [text]))
    lesson.until(lambda room: not room.db.execute("SELECT 1 FROM checks WHERE score IS NULL").fetchall())
    return ids

"""How long a check and `verify` take for each task of the course: `python tests/bench/verifying.py`."""

import time

from haski.advice.holes import holes
from haski.tasks.course import course_folders
from haski.tasks.judging import judge
from haski.tasks.loading import load_task
from haski.tasks.verifying import verify

print("  check   verify")
total = 0.0
for folder in course_folders():
    start = time.process_time()
    task = load_task(folder)
    loaded = time.process_time()
    judge(task, task.solution)
    judged = time.process_time()
    notes = [*verify(task), *holes(task)]
    seconds = time.process_time() - judged + loaded - start
    total += seconds
    print(f"{judged - start:5.2f} s  {seconds:5.2f} s  {task.name}", *(note.code for note in notes))
print(f"{total:5.1f} s to verify all {len(course_folders())}")

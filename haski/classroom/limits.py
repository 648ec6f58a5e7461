"""What a class may ask of the server. docs/classroom.md states them."""

from haski.files import KB, MB

MOST_STUDENTS = 500
MOST_DEVICES = 20  # of one student; the one that joined first is signed out
LONGEST_NAME, LONGEST_NOTE = 60, 1_000  # characters

SMALL_BODY = 16 * KB  # of a request, unless its route says otherwise
BODY_SECONDS = 20  # within which it must have arrived
MOST_FILES, MOST_WORK = 500, 10 * MB  # of one student
MOST_CHECKS = 100  # that are kept of one student for one task, beside their best

# Each rate is a burst, and how many more each second allows.
REQUESTS = (100, 10.0)  # of one student
WRONG_CODES = (60, 0.5)  # from one address

"""What a class may ask of the server. docs/classroom.md states them."""

from haski.files import KB, MB

MOST_STUDENTS = 500
MOST_DEVICES = 20  # of one student; the one that joined first is signed out
LONGEST_NAME, LONGEST_NOTE = 60, 1_000  # characters

MOST_FILES, MOST_WORK = 500, 10 * MB  # of one student
MOST_EARLIER, LARGEST_EARLIER = 5_000, 16 * KB  # states of one student's programs, a minute apart
MOST_CHECKS, MOST_CHECKED = 100, 500_000  # of one student for one task, and their characters; beside the best ones

SMALL_BODY = 16 * KB  # of a request, unless its route says otherwise
ARRIVAL_SECONDS = 20  # for a request's head, and again for its body
MOST_ARRIVING = 8  # bodies of one student at once
MOST_CONNECTIONS = 2_000

# Each rate is a burst, and how many more each second allows.
REQUESTS = (100, 10.0)  # of one student
SHARE_OF_TIME, REPLIES_PER_SECOND = 0.05, MB  # what a student's requests take of those counts towards that
DOWNLOADS = (3_000, 50.0)  # of the site's files, from one address
JOINS = (300, 0.05)  # from one address, so one device cannot fill the class
WRONG_CODES = (20, 0.1)  # from one address. Past it, each of its codes waits
CODE_SECONDS, MOST_CODES_WAITING = 2, 100

QUICK_WORKERS, QUICK_SECONDS = 3, 1.0  # of the processor's time
KNOWN_RESULTS = 20 * MB  # pickled

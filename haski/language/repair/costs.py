"""What it costs to read a text otherwise than it is written. The cheapest reading wins.

Only differences matter: a reading is sure if every reading with another meaning costs at least `MARGIN` more.
"""

MARGIN = 5
SLIP = 10  # one ordinary mistake: an operator or a pair of brackets that is missing, wrong or too many

# Words
OWN_NAME = 1  # an unused definition that the word resembles, which beats the phrasebook
LIKELY = 6  # a slip of a finger, or a word of the phrasebook
POSSIBLE = 14  # a guess that is never sure
UNKNOWN = 20  # a word of which there is no guess
WRONG_KIND = 25  # a condition where a command belongs, and the like
MADE_UP = 30  # an argument that is not there at all

# What is too many
FILLER = 6  # `times`, `then` or `:` between the arguments of a form
THEN_AS_FILLER = 12  # `&>` there, which may well end the form
LONE_END = 12  # an `end` that ends no block
LONE_CLOSER = 14  # dearer than a lost opener: a `)` is rarely typed by accident
LONE_OPENER = 24

# Where a block ends
LOST_OPENER = 8
SWAPPED = 12  # words in another order
OUTDENTED = 6  # an argument that stands where a step after the form would
AGAINST_LAYOUT = SLIP + MARGIN + 1  # more than brackets cost, so indentation and colons win over their absence
WITHOUT_EVIDENCE = 18  # brackets around several steps, where nothing shows that they belong together
UNDECIDED = 2  # on top of a rival that is just as plausible, so that both are offered

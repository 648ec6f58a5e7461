"""What beginners write in place of Haski's words: other Karels' words, other languages', and plain English.

Words are looked up by their `key`, so `pick_beeper` stands for `pickBeeper` and `pick beeper` too.
"""

import re
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=1024)
def key(word: str) -> str:
    """What is left of a word without its capitals and whatever divides its parts."""
    return re.sub(r"[-_'. ]", "", unicodedata.normalize("NFKC", word[:100]).casefold())


def _by_key(table: dict[str, str]) -> dict[str, str]:
    return {key(word): meant for meant, words in table.items() for word in words.split()}


COMMANDS = _by_key({
    "go_forward": "move forward forwards fd go step walk ahead straight advance move_forward move_forwards go_ahead "
    "go_straight step_forward walk_forward drive",
    "turn_right": "turn right rt rotate rotate_right go_right move_right turn_clockwise",
    "take_item": "take pick pick_up grab collect get pick_beeper take_beeper pick_item pick_up_item get_item "
    "grab_item collect_item",
    "drop_item": "drop put place put_down put_beeper drop_beeper put_item put_down_item place_item leave_item",
    "do_nothing": "wait pass skip nothing pause sleep idle stay",
    "turn_left": "left lt rotate_left go_left move_left",
    "turn_around": "turn_round turn_back u_turn",
    "go_back": "back backward backwards go_backward go_backwards move_back move_backward step_back",
})  # fmt: skip

CONDITIONS = _by_key({
    "front_free": "front free front_is_clear front_clear front_is_free forward_free path_ahead can_move no_wall",
    "right_free": "right right_is_clear right_clear right_is_free",
    "left_free": "left left_is_clear left_clear left_is_free",
    "(Not front_free)": "wall blocked front_is_blocked front_blocked wall_ahead wall_in_front front_wall",
    "(Not right_free)": "right_is_blocked right_blocked wall_right wall_on_right",
    "(Not left_free)": "left_is_blocked left_blocked wall_left wall_on_left",
    "field_has_item": "item beepers_present beeper_present next_to_a_beeper on_beeper on_item item_here item_present",
    "(Not field_has_item)": "no_beepers_present not_next_to_a_beeper no_item field_empty field_is_empty",
    "is_carrying": "carrying beepers_in_bag any_beepers_in_beeper_bag carries_item is_holding",
    "(Not is_carrying)": "no_beepers_in_bag no_beepers_in_beeper_bag",
    "facing_up": "facing_north",
    "facing_right": "facing_east",
    "facing_down": "facing_south",
    "facing_left": "facing_west",
})  # fmt: skip

NUMBERS = _by_key({"1": "one once", "2": "two twice", "3": "three thrice", "4": "four", "5": "five", "10": "ten"})
FORMS = _by_key({"IfThen": "if when", "IfThenElse": "if_else", "Repeat": "iterate"})

# Commands that Haski leaves to the student, with their definitions.
RECIPES = {
    "turn_left": "turn_right &> turn_right &> turn_right",
    "turn_around": "turn_right &> turn_right",
    "go_back": "Repeat 2 turn_right &> go_forward &> Repeat 2 turn_right",
}

# Words that no other word can replace, with their hints.
ADVICE = _by_key({
    "To repeat until something holds, use `While` with `Not`: `While (Not field_has_item) go_forward`.":
        "until repeat_until do_until",
    "`Repeat 3 go_forward` repeats a number of times, and `While front_free go_forward` while a condition holds.":
        "for loop range",
    "A definition that ends by using itself goes on for ever: `spin = turn_right &> spin`.": "forever true always",
    "Remove it. Brackets show which commands belong together, and a definition ends where the next one begins.":
        "begin end end_if end_while end_repeat end_loop done",
    "Remove it. A loop stops when its condition no longer holds, and the robot when `main` is done.":
        "stop break exit quit return halt turn_off",
    "Put one choice inside another: `IfThenElse front_free go_forward (IfThen right_free turn_right)`.":
        "elif else_if elsif",
    "Put `Not` in brackets with the condition: `IfThen (Not front_free) turn_right`.": "unless",
})  # fmt: skip

# Words and signs that stand between other things, by what they are meant to say.
ANDS = frozenset(["and", "&", "&&", ":&", ": &", ":&&", "&:", "+", ","])
ORS = frozenset(["or", "|", "||", ":|", ": |", ":||", "|:", "/"])
ELSES = frozenset(["else", "otherwise"])
TIMES = frozenset(["times", "x", "*", "×"])
LINKING_WORDS = frozenset(["and", "or", "then", "do", "times", *ELSES])
NOTS = frozenset(["!", "~", "¬"])

"""The built-in words of the language, each with what it means."""

COMMANDS = {
    "go_forward": "One field ahead. Misses if a wall is in the way.",
    "turn_right": "A quarter turn clockwise.",
    "take_item": "One item from the field. Misses if none lies there.",
    "drop_item": "One item onto the field. Misses if the robot carries none.",
    "do_nothing": "Waits one tick.",
}

SENSORS = {
    "front_free": "No wall in front.",
    "right_free": "No wall on the right.",
    "left_free": "No wall on the left.",
    "field_has_item": "An item lies on the robot's field.",
    "is_carrying": "The robot carries an item.",
    "facing_up": "The robot faces up.",
    "facing_right": "The robot faces right.",
    "facing_down": "The robot faces down.",
    "facing_left": "The robot faces left.",
}

# Each capitalised word with what follows it, and its meaning.
FORMS = {
    "IfThen": (("condition", "command"), "Performs the command if the condition holds."),
    "IfThenElse": (("condition", "command", "command"), "The first command if the condition holds, else the second."),
    "While": (("condition", "command"), "Performs the command for as long as the condition holds."),
    "DoWhile": (("command", "condition"), "Performs the command once, then for as long as the condition holds."),
    "Repeat": (("number", "command"), "Performs the command that many times."),
    "Not": (("condition",), "Holds when the condition does not."),
}

OPERATORS = {
    "&>": "The command on the left, then the one on the right.",
    ":|": "Or: holds when either condition does.",
    ":&": "And: holds when both conditions do.",
}

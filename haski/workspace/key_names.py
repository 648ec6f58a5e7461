"""What keys are called on the reader's keyboard. Actions always name them in English."""

from haski.messages import TextAs

KEY_NAMES = {
    name.template: name
    for name in (
        TextAs("key", "Ctrl"),
        TextAs("key", "Shift"),
        TextAs("key", "Alt"),
        TextAs("key", "Enter"),
        TextAs("key", "Esc"),
        TextAs("key", "Space"),
        TextAs("key", "Tab"),
        TextAs("key", "Backspace"),
        TextAs("key", "Delete"),
        TextAs("key", "Home"),
        TextAs("key", "End"),
        TextAs("key", "PageUp"),
        TextAs("key", "PageDown"),
        TextAs("key", "Left"),
        TextAs("key", "Right"),
        TextAs("key", "Up"),
        TextAs("key", "Down"),
    )
}

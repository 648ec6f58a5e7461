"""Two made-up classes that between them bring out every part of the pages."""

from tests.grading.classroom import ONE_STEP, RIGHT, TASK, WORD_FILE, write, write_task

EVIL = "<img src=x onerror=document.title='taken'>"
GOLD = """main = walk &> bend &> walk &> dig

walk = While front_free go_forward
bend = IfThenElse right_free turn_right (Repeat 3 turn_right)
dig  = While field_has_item take_item
"""
DIGS_ONCE = GOLD.replace("While field", "IfThen field")
DETOUR = GOLD.replace("bend &>", "Repeat 4 turn_right &> bend &>")
ENDLESS = "main = While front_free do_nothing"
PROGRAMS = {  # for `gold` and for `walk`
    "9a/Zoe\u0308 Ångström": ("-- by Zoë\n" + DIGS_ONCE.replace("item\n", "item {- secret\nwords -}\n"), RIGHT),
    "9a/Anna Example": (DIGS_ONCE.replace("walk", "annas_walk"), ONE_STEP),
    "9a/Łukasz O'Neill": (DIGS_ONCE.replace("dig", "mine"), ONE_STEP + "-- short"),
    "9a/Pat Sample": (DETOUR, ENDLESS),
    "9b/Kim Sample": ("\n".join(reversed(DETOUR.replace("walk", "stroll").splitlines())), RIGHT),
    "9b/Lee Sample": (GOLD.replace("go_forward", "go_foward"), WORD_FILE),
    "9b/Max Sample": ("main = walk\nwalk = While front_free go_forward", None),
    "9b/Ned Sample": (GOLD, RIGHT),
    "9b/Nobody Sample": (None, None),
}
ADJUSTMENTS = f"""student,task,score,comment
Lee Sample,gold,8,Only a slip. {EVIL}
Lee Sample,,9,
Ned Sample,,,Well done!
"""
SHEET = "Name,Grade\nNed Sample,3\nLee Sample,\nKim Sample,\nAbsent Sample,\n"
OPTIONS = ["9a", "9b", "--task", "gold", "--task", "walk", "--adjust", "adjust.csv", "--scale", "A=90,B=40,F=0"]
OPTIONS += ["--fill", "sheet.csv", "--grade-column", "Grade"]


def write_class(folder):
    write_task(folder / "walk", TASK, **{"long.map": "S(60,1) R(0,0,1)"})
    for student, programs in PROGRAMS.items():
        files = {f"{name}.rob": text for name, text in zip(("gold", "walk"), programs, strict=True) if text}
        write(folder / student, files or {"./": ""})
    return write(folder, {"adjust.csv": ADJUSTMENTS, "sheet.csv": SHEET})

"""What beginners write in place of Haski's words: English, German and Spanish, other Karels and other languages.

Words are looked up by their `key`, so `pick_beeper` stands for `pickBeeper` and `pick beeper` too.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import product

from haski.messages import Text


@lru_cache(maxsize=4096)
def key(word: str) -> str:
    """What is left of a word without its capitals, its accents and whatever divides its parts."""
    return re.sub(r"[-_'.()?°\s\u0300-\u036f]", "", unicodedata.normalize("NFKD", word[:100]).casefold())


def _by_word(table: dict[str, str]) -> dict[str, str]:
    return {key(word): meaning for meaning, words in table.items() for word in words.split()}


# A borrowed name is made of stems, each of which stands for an idea. So `LinksDrehen` and `turn to the left` are alike.
IDEAS = _by_word({  # not for readers
    "": "is ist um robot karel karol reeborg there liegt once eine einen 1 90 degree degrees grad grados side seite "
    "lado direction richtung touching sees detect check hacia dich second seconds",
    "move": "move moves moving go goto walk run drive advance geh gehe gehen lauf laufe laufen fahr fahre fahren "
    "bewege bewegen avanza avanzar mover mueve muevete anda andar camina caminar",
    "step": "step steps schritt schritte paso pasos",
    "front": "front forward forwards foward fwd fd ahead infront straight vor vorn vorne voraus vorwärts vorwaerts "
    "geradeaus weiter frente enfrente adelante delante recto",
    "back": "back backward backwards bk zurück zurueck rückwärts atrás retroceder",
    "turn": "turn rotate dreh drehe drehen drehung abbiegen gira girar giro voltear dobla doblar",
    "right": "right rt clockwise cw rechts rechte derecha",
    "left": "left lt anticlockwise counterclockwise ccw links linke izquierda izq",
    "around": "around round uturn 180 wenden mediavuelta vuelta umdrehen umkehren drehum dreheum drehdichum",
    "take": "take pick grab get collect fetch lift nimm nehmen heb hebe heben sammeln sammle einsammeln "
    "löschen aufheben aufnehmen aufsammeln coge coger recoge recoger toma "
    "tomar agarra agarrar",
    "drop": "drop put place leave release lay leg lege legen ablegen hinlegen gib setzen setze deja dejar pon "
    "poner suelta soltar coloca colocar",
    "wait": "wait pass skip pause sleep idle stay noop nop warte warten espera esperar donothing tunichts nichtstun "
    "nohacernada nohagasnada",
    "up": "up top oben arriba",
    "down": "down bottom unten abajo hin ab",
    "north": "north norden nord norte",
    "east": "east osten ost este",
    "south": "south süden sueden süd sur",
    "west": "west westen oeste",
    "facing": "facing face faces looking look looks heading pointing schaut blickt blick mira mirando orientado",
    "free": "free clear open can canmove cango possible frei libre despejado",
    "way": "way path space weg camino",
    "wall": "wall walls blocked block obstacle edge border closed wand mauer hindernis blockiert pared muro bloqueado",
    "item": "item items beeper beepers object objects thing token ball parcel package coin gold mushroom cookie "
    "treasure gem key leaf box something etwas gegenstand ding ziegel marke korn paket algo objeto zumbador cosa",
    "here": "here on at field present found ground floor tile cell square next hier da feld aquí campo casilla junto",
    "has": "has have got hat habe tiene tengo",
    "bag": "bag beeperbag carry carrying carries hold holding holds hand hands inventory backpack loaded rucksack "
    "tasche trägt traegt mochila lleva llevando",
    "empty": "empty nothing leer nichts vacío vacía nada",
    "not": "not no isnt nicht kein keine sin without ohne",
})  # fmt: skip
# These say nothing either, but only as whole parts of a name: `goal` is not `go` and `al`.
SMALL_WORDS = frozenset(_by_word({  # not for readers
    "": "es esta the a an la el al de der die das den dem zur nach auf to it in im en my i bot hay any some "
    "one ein eins un uno una of by for deg see ir if",
}))  # fmt: skip
ONCE = frozenset(["move", "step", "front", "turn", "right", "left", "take", "drop", "wait", "wall", "not", "free"])

# What ideas say together. One with `?` may be left out. Ideas in brackets may well mean something else.
_SAYINGS = {  # not for readers
    "go_forward": "move step? front? here?, step front?, front, take step front?",
    "turn_right": "turn? right, (turn), (move right)",
    "turn_left": "turn? left, (move left)",
    "turn_around": "turn? around right? left?, turn back",
    "go_back": "(move? step? back)",
    "take_item": "take up? item? here?",
    "drop_item": "drop down? item? here?",
    "do_nothing": "wait, empty",
    "front_free": "free front? way? move?, way front, front empty here?, (front)",
    "right_free": "right free way? move? turn? here?, right way, right empty, (right)",
    "left_free": "left free way? move? turn? here?, left way, left empty, (left)",
    "Not front_free": "wall front? way? here? facing?",
    "Not right_free": "wall right way? here? has?",
    "Not left_free": "wall left way? here? has?",
    "field_has_item": "item here?, item here has, free take item?, (has item)",
    "Not field_has_item": "empty here, (empty), (free here)",
    "is_carrying": "bag item? has? here?, free drop item?, (has item)",
    "Not is_carrying": "empty bag here?, (empty)",
    "facing_up": "facing up, facing? north",
    "facing_right": "facing right, facing? east, (right)",
    "facing_down": "facing down, facing? south",
    "facing_left": "facing left, facing? west, (left)",
}
SAYINGS: dict[frozenset[str], list[tuple[str, bool]]] = {}  # to the code that they stand for, and whether that is sure
for _code, _sayings in _SAYINGS.items():
    for _saying in _sayings.split(", "):
        for _ideas in product(*([idea[:-1], ""] if "?" in idea else [idea] for idea in _saying.strip("()").split())):
            SAYINGS.setdefault(frozenset(_ideas) - {""}, []).append((_code, _saying[0] != "("))

# Words that are as good a name for a definition as for a built-in command.
LOOSE = {"walk", "run", "go", "collect", "turn", "step", "laufen", "gehen", "sammeln", "andar", "caminar", "paso"}
MAINS = frozenset(["start", "program", "programm", "programa", "hauptprogramm", "inicio", "principal", "begin", "run"])

# Commands that Haski leaves to the student, with the ways to define them.
RECIPES = {
    "turn_left": ("turn_right &> turn_right &> turn_right", "Repeat 3 turn_right"),
    "turn_around": ("turn_right &> turn_right", "Repeat 2 turn_right"),
    "go_back": ("Repeat 2 turn_right &> go_forward &> Repeat 2 turn_right",),
}

NUMBERS = _by_word({  # not for readers
    "1": "one once eins einmal uno", "2": "two twice zwei zweimal dos", "3": "three thrice drei dreimal tres",
    "4": "four vier viermal cuatro", "5": "five fünf fünfmal cinco", "6": "six sechs seis", "7": "seven sieben siete",
    "8": "eight acht ocho", "9": "nine neun nueve", "10": "ten zehn diez", "12": "twelve", "20": "twenty",
})  # fmt: skip

# Words that give a program its structure, by the part that they play in `habits`.
KEYWORDS = {role: frozenset(map(key, words.split())) for role, words in {  # not for readers
    "IfThen": "if when wenn falls si cuando wenn_dann si_entonces then_if",
    "IfThenElse": "if_else if_or_else if_else_then wenn_sonst wenn_dann_sonst si_entonces_sino",
    "While": "solange während mientras mientras_que as_long_as while_do repeat_while loop_while "
    "wiederhole_solange repetir_mientras",
    "Repeat": "wiederhole wiederholen wiederhol repetir repite iterate loop for do rep",
    "Not": "no nicht kein ! ~ ¬",
    "until": "until bis hasta hasta_que repeat_until do_until loop_until wiederhole_bis "
    "repetir_hasta repetir_hasta_que",
    "unless": "unless",
    "do": "do tue mache hacer haz repeat wiederhole repetir",
    "else": "else otherwise or_else sonst ansonsten andernfalls sino si_no",
    "times": "times time x mal veces steps step fields schritte pasos",
    "and": "and und y & + , ∧",
    "or": "or oder o | / ∨",
    "link": "and or then do times time x steps next und oder dann danach mal tue mache y o luego entonces después "
    "veces hacer haz begin inicio range",
    "head": "def define function func fun void public private static let var const procedure proc sub to "
    "method boolean bool anweisung methode prozedur funktion definiere bedingung definir función "
    "define_nueva_instruccion define_new_instruction",
    "stop": "stop quit exit halt turn_off return beenden apágate",
}.items()}  # fmt: skip

# Words that no other word can replace.
_RANGE = Text(
    "`Repeat 3 go_forward` repeats a number of times, and `While front_free go_forward` while a condition holds."
)
_FOREVER = Text("A definition that ends by using itself goes on for ever: `spin = turn_right &> spin`.")
_STOP = Text("Remove it. A loop stops when its condition no longer holds, and the robot when `main` is done.")
ADVICE = {
    "until": Text("To repeat until something holds, use `While` with `Not`: `While (Not field_has_item) go_forward`."),
    "range": _RANGE,
    **dict.fromkeys(["forever", "true", "always", "immer", "siempre"], _FOREVER),
    **dict.fromkeys(["break", *KEYWORDS["stop"]], _STOP),
}

# Several tokens that count as one word. Each group's name is the word's kind.
_BLOCK = "(?:if|while|repeat|loop|for|def|do|main|program+a?|wiederhole|solange|wenn|anweisung|si|mientras|repetir)"
PHRASES = re.compile(
    r"(?!(?<=&> )\w+ *&>)"  # a word between two `&>` is meant as a step
    rf"(?P<end>(?:(?:ende?|fin)(?:[ _-]?{_BLOCK}(?!\w| *[\w(]))?|\*{_BLOCK}|done|wend|fi)(?![\w']| *=))"
    r"|(?P<for>for *\(? *(?:int |let |var )?\w+ *(?:in range *(?:\d+|\( *\d+ *(?:, *\d+ *)?\))"
    r"|in \d+ *\.\. *\d+|:?= *\d+ *(?:to|bis) *\d+"
    r"|= *\d+ *; *\w+ *<=? *\d+ *; *(?:\w+ *\+\+|\+\+\w+|\w+ *\+= *1) *\)))"
    r"|(?P<true>(?:={1,3}|is\b) *(?:true|wahr|yes)\b|!= *false\b)"
    r"|(?P<false>(?:={1,3}|is\b) *(?:false|falsch)\b|!= *true\b)"
    r"|(?P<else>el(?:se?)?(?=if\b)|sonst(?=wenn\b))"
    r"|(?P<empty>\( *\))|(?P<sign>:=|==+>?|=>|->|&=|x(?=\d))|(?P<odd>(?<= )-\d+|\d+\.\d+)",
    re.I,
)

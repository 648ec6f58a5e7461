"""A slow and obvious interpreter for the engine to be held to, and random programs and worlds to try both on.

It shares no code with Haski. Its programs are nested tuples, which `text_of` writes out for the real parser.
"""

from collections import Counter
from dataclasses import dataclass, field

COMMANDS = ["go_forward", "go_forward", "turn_right", "turn_right", "take_item", "drop_item", "do_nothing"]
FACINGS = ["facing_up", "facing_right", "facing_down", "facing_left"]
SENSORS = ["front_free", "front_free", "right_free", "left_free", "field_has_item", "is_carrying", *FACINGS]
PATIENCE = 20_000  # steps of thought without a command


def random_program(chance):
    names = ["main", "a", "b", "c"][: chance.randint(1, 4)]
    may_recurse = chance.random() < 0.6

    def condition(depth=0):
        kind = chance.choice(["sensor"] * (3 + 9 * depth) + ["Not", "Not", ":|", ":&"])
        if kind == "sensor":
            return chance.choice(SENSORS)
        return (kind, condition(depth + 1)) if kind == "Not" else (kind, condition(depth + 1), condition(depth + 1))

    def action(callees, depth):
        if depth > 3 or chance.random() < 0.15 + 0.2 * depth:
            return chance.choice(callees if callees and chance.random() < 0.3 else COMMANDS)
        first, second = action(callees, depth + 1), action(callees, depth + 1)
        return chance.choice(
            [
                *[("&>", first, second)] * 4,
                ("IfThen", condition(), first),
                ("IfThenElse", condition(), first, second),
                ("While", condition(), first),
                ("DoWhile", first, condition()),
                ("Repeat", chance.choice([0, 1, 2, 2, 3, 5, 150]), first),
            ]
        )

    return {name: action(names if may_recurse else names[index + 1 :], 0) for index, name in enumerate(names)}


def text_of(program):
    def text(term):
        if not isinstance(term, tuple):
            return str(term)
        word, *parts = term
        return f"({word} {' '.join(map(text, parts))})" if word.isalpha() else f"({f' {word} '.join(map(text, parts))})"

    return "\n".join(f"{name} = {text(body)}" for name, body in program.items())


@dataclass
class Bot:
    x: int
    y: int
    facing: int
    carrying: int
    program: dict
    to_do: list = field(default_factory=list)
    steps: int = 0
    misses: int = 0


class StuckInThoughtError(Exception):
    pass


class Naive:
    def __init__(self, chance, robots):
        self.width, self.height = chance.randint(1, 4), chance.randint(1, 3)
        spots = [(x, y) for x in range(self.width) for y in range(self.height)]
        edges = [{(x, y), other} for x, y in spots for other in [(x + 1, y), (x, y + 1)] if other in spots]
        self.walls = [edge for edge in edges if chance.random() < 0.2]
        self.items = Counter({spot: chance.choice([1, 1, 2, 7]) for spot in spots if chance.random() < 0.3})
        self.bots = [
            Bot(*chance.choice(spots), chance.randrange(4), chance.choice([0, 0, 1, 5]), random_program(chance))
            for _ in range(robots)
        ]
        for bot in self.bots:
            bot.to_do.append(bot.program["main"])
        self.work = 0

    def number(self, x, y):
        return y * self.width + x

    def map_text(self):
        robots = [f"R({self.number(bot.x, bot.y)},{bot.carrying},{bot.facing})" for bot in self.bots]
        items = [f"I({self.number(*spot)},{count})" for spot, count in self.items.items()]
        walls = [f"({self.number(*one)},{self.number(*other)})" for one, other in map(sorted, self.walls)]
        return " ".join([f"S({self.width},{self.height})", *robots, *items, *walls])

    def state(self):
        robots = [(self.number(bot.x, bot.y), bot.facing, bot.carrying, bot.steps, bot.misses) for bot in self.bots]
        return robots, {self.number(*spot): count for spot, count in self.items.items() if count}

    def run(self, ticks, strict=False):
        """Go on for that many ticks. The answer is `finished`, `crashed`, `thinking` or `going`."""
        try:
            for _ in range(ticks):
                for bot in self.bots:
                    if (command := self.next_command(bot)) and not self.perform(bot, command) and strict:
                        return "crashed"
                if not any(bot.to_do for bot in self.bots):
                    return "finished"
            return "going" if any(map(self.next_command_kept, self.bots)) else "finished"
        except StuckInThoughtError:
            return "thinking"

    def next_command_kept(self, bot):
        """Think once more, on a copy of the memory."""
        memory = bot.to_do.copy()
        command = self.next_command(bot)
        bot.to_do = memory
        return command

    def next_command(self, bot):
        for _ in range(PATIENCE):
            if not bot.to_do:
                return None
            match bot.to_do.pop():
                case ("&>", first, second):
                    bot.to_do += [second, first]
                case ("IfThen", condition, then):
                    bot.to_do += [then] * self.test(bot, condition)
                case ("IfThenElse", condition, then, otherwise):
                    bot.to_do.append(then if self.test(bot, condition) else otherwise)
                case ("While", condition, body) as loop:
                    bot.to_do += [loop, body] * self.test(bot, condition)
                case ("DoWhile", body, condition):
                    bot.to_do += [("While", condition, body), body]
                case ("Repeat", times, body):
                    self.work += 1
                    bot.to_do += [("Repeat", times - 1, body), body] if times else []
                case name if name in bot.program:
                    self.work += 1
                    bot.to_do.append(bot.program[name])
                case command:
                    return command
        raise StuckInThoughtError

    def test(self, bot, condition):
        self.work += 1
        return self.holds(bot, condition)

    def holds(self, bot, condition):
        match condition:
            case ("Not", inner):
                return not self.holds(bot, inner)
            case (":|", one, other):
                return self.holds(bot, one) or self.holds(bot, other)
            case (":&", one, other):
                return self.holds(bot, one) and self.holds(bot, other)
            case "field_has_item":
                return self.items[bot.x, bot.y] > 0
            case "is_carrying":
                return bot.carrying > 0
            case facing if facing in FACINGS:
                return FACINGS[bot.facing] == facing
            case side:
                return self.beyond(bot, {"front_free": 0, "right_free": 1, "left_free": 3}[side]) is not None

    def beyond(self, bot, turns):
        x, y = [(bot.x, bot.y - 1), (bot.x + 1, bot.y), (bot.x, bot.y + 1), (bot.x - 1, bot.y)][
            (bot.facing + turns) % 4
        ]
        is_free = 0 <= x < self.width and 0 <= y < self.height and {(bot.x, bot.y), (x, y)} not in self.walls
        return (x, y) if is_free else None

    def perform(self, bot, command):
        """Whether it worked."""
        self.work += 1
        bot.steps += 1
        if command == "go_forward" and (ahead := self.beyond(bot, 0)):
            bot.x, bot.y = ahead
        elif command == "turn_right":
            bot.facing = (bot.facing + 1) % 4
        elif command == "take_item" and self.items[bot.x, bot.y]:
            self.items[bot.x, bot.y] -= 1
            bot.carrying += 1
        elif command == "drop_item" and bot.carrying:
            self.items[bot.x, bot.y] += 1
            bot.carrying -= 1
        elif command != "do_nothing":
            bot.misses += 1
            return False
        return True

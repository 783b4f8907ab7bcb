"""More families done the plain way: those that go by states, places or turns, and not only counts.

A rule's `fate` is given the states around a cell as a function of the offset, with x, y and the
generation, and gives the cell's next state.
"""

from dataclasses import replace

from plain import AROUND, HEXAGON, SIDES, Rule, counting, isotropic, mapped, shown_alive, some

TRIPOD = [(0, -1), (-1, 0), (1, 1)]


def hexagonal_letters(chance):
    def name(around):
        count = sum(around)
        fewer = [at for at in range(6) if around[at] == (count <= 3)]
        gaps = sorted((b - a) % 6 for a, b in zip(fewer, fewer[1:] + fewer[:1], strict=True))
        letters = {"15": "o", "24": "m", "33": "p", "114": "o", "123": "m", "222": "p"}
        return f"{count}{letters.get(''.join(map(str, gaps)), '')}"

    names = ["0", "1", *(count + letter for count in "234" for letter in "omp"), "5", "6"]
    births, survivals = some(chance, names[1:]), some(chance, names, 0.5)
    return Rule(
        f"B{''.join(births)}/S{''.join(survivals)}H",
        HEXAGON,
        lambda alive, around: name(around) in (births, survivals)[alive],
    )


def stem(chance):
    """A rule that takes a suffix, with exactly the neighbours that it is spelled with."""
    b0 = chance.random() < 0.3
    rule = chance.choice(
        [
            counting(chance, b0=b0),
            counting(chance, SIDES, "V", b0),
            counting(chance, HEXAGON, "H", b0),
            counting(chance, TRIPOD, "HT", b0),
            isotropic(chance, b0),
            hexagonal_letters(chance),
            mapped(chance, b0, orders=["701682543"]),
        ]
    )
    dead, live = [0] * len(rule.offsets), [1] * len(rule.offsets)
    return stem(chance) if rule.lives(0, dead) and not rule.lives(1, live) else rule


def suffixed(rule, suffix, states, next_state):
    def fate(look, x, y, generation):
        around = [look(*offset) for offset in rule.offsets]

        def lives(live_states):
            flags = [int(state in live_states) for state in around]
            return shown_alive(rule, int(look(0, 0) in live_states), flags, 0)

        return next_state(look(0, 0), set(around), lives)

    return replace(rule, text=rule.text + suffix, states=states, fate=fate)


def next_super(state, beside, lives):
    live = {each for each in beside if each % 2}
    if 6 in beside and (state in (7, 8) or state >= 13):
        return 0
    thrives = lives(range(1, 26, 2))
    if state % 2:
        dead = {1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12}.get(state, 0)
        return state if thrives and 6 not in beside else dead
    if thrives:
        return {4: 3, 8: 7, 6: 6}.get(state) or newborn(live)
    if state == 16 and (live or 14 in beside):
        return 14
    if state == 24 and (live or beside & {14, 18}):
        return 18
    cycled = {18: 22, 22: 20, 20: 18}.get(state)
    return cycled if cycled in beside else 0 if state == 14 else state


def newborn(live):
    top = max(live)
    if top >= 9 and live in ({top}, {3, top} if top >= 13 else {7, top}):
        return top
    return 13 if all(each == 7 or each >= 13 for each in live) else 1


def next_investigator(state, beside, lives):
    counted = {1, 2, 4, 6, 8, 10, 12, 15, 16}
    if state == 1:
        return int(not beside & {2, 3, 6, 7, 14, 16} and lives(counted | {18, 20}))
    if state == 0:
        if beside & {8, 9, 12, 13, 14}:
            return 1
        return int(not (beside & {15, 16} and 1 not in beside) and lives(counted | {17, 19}))
    swaps = {6: 7, 10: 11, 12: 13, 19: 20}
    return (swaps | {b: a for a, b in swaps.items()}).get(state, state)


def summing(text, weights, births, survivals, states, worth=(0, 1), down=None):
    """`weights` are by offset. `down` says of x and y whether a triangle points down."""

    def fate(look, x, y, generation):
        way = 1 if down is None or down(x, y) else -1

        def lives(state_at):
            total = sum(
                weight * [*worth, *[0] * states][state_at(dx, way * dy)]
                for (dx, dy), weight in weights.items()
            )
            return total in (survivals if state_at(0, 0) else births)

        if (state := look(0, 0)) > 1:
            return (state + 1) % states
        if not lives(lambda *_: 0):
            thrives = lives(look)
        elif lives(lambda *_: 1):
            thrives = not lives(lambda *at: 1 - look(*at))
        else:
            thrives = lives(lambda *at: 1 - look(*at)) if generation % 2 else not lives(look)
        return 1 if thrives else 2 * state % states

    radius = max(abs(step) for offset in weights for step in offset)
    return Rule(text, list(weights), None, states, radius=radius, ranged=True, fate=fate)


def triangular(chance, suffix=None, states=None):
    def picture(rows):
        return {(at % 6 - 2, at // 6 - 1) for at, mark in enumerate(rows) if mark == "1"}

    every, edges = picture("11111/11c11/01110"), picture("00100/01c10/00000")
    inner = picture("10101/01c10/00100")
    shapes = {"L": every, "LE": edges, "LV": every - edges, "LI": inner, "LO": every - inner}
    shapes |= {"LR": inner - edges, "LB": every - (inner - edges)}
    suffix, paired = suffix or chance.choice(list(shapes)), states is not None
    states, counts = states or chance.choice([2, 2, 4]), range(len(shapes[suffix]) + 1)
    births, survivals = some(chance, counts[states > 2 or paired :]), some(chance, counts)
    b, s = ("".join("0123456789xyz"[count] for count in half) for half in (births, survivals))
    text = f"B{b}/S{s}{suffix}" if states == 2 else f"{s}/{b}/{states}{suffix}"
    weights = dict.fromkeys(shapes[suffix], 1)
    rule = summing(text, weights, births, survivals, states, down=lambda x, y: (x + y) % 2 == 0)
    return replace(rule, radius=2, even_sides=True)


def shaped(chance, shape):
    """On a bounded grid its sides are multiples of 4, which puts an even cell at the top left."""
    r, states = chance.randint(1, 3), chance.choice([2, 2, 3])
    square = [(x, y) for y in range(-r, r + 1) for x in range(-r, r + 1)]
    inside = {
        "+": lambda x, y: x == 0 or y == 0,
        "X": lambda x, y: x * x == y * y,
        "*": lambda x, y: x == 0 or y == 0 or x * x == y * y,
        "#": lambda x, y: 1 in (x * x, y * y),
        "A": lambda x, y: x == 0 or y == 0 or x == y,
        "2": lambda x, y: x * x + y * y <= r * r,
        "B": lambda x, y: (x + y) % 2,
        "D": lambda x, y: (x + y + 1) % 2,
        "H": lambda x, y: -r <= x - y <= r,
        "3": lambda x, y: x == 0 > y or y == 0 > x or x == y > 0,
    }
    worth, tail = (0, 1), chance.choice(["", "H", "L"]) if shape in "@W" else ""
    if shape in inside:
        weights = {at: 1 for at in square if any(at) and inside[shape](*at)}
    elif shape == "L":
        reaches = {y: 2 * r + 1 + y if y < 0 else 2 * r - y for y in range(-r, r + 1)}
        weights = {(x, y): 1 for y, far in reaches.items() for x in range(-far, far + 1) if x or y}
    elif shape == "G":
        weights = {(x, y): (r + 1 - abs(x)) * (r + 1 - abs(y)) for x, y in square}
    elif shape == "@":
        weights = {at: chance.randint(0, 1) for at in square if any(at)}
        shape += f"{int(''.join(map(str, weights.values())), 2):0{len(weights) // 4}x}"
    else:
        minus, width = chance.choice([(8, 1), (128, 2)])
        weights = {at: chance.randint(-3, min(minus - 1, 12)) for at in square}
        shape += "".join(f"{w if w >= 0 else minus - w:0{width}x}" for w in weights.values())
        if chance.random() < 0.5:
            worth = [chance.randint(0, 2) * (states == 2), *chance.choices(range(4), k=states - 1)]
            shape += "," + "".join(map(str, worth))
    counts = range(max(worth) * sum(max(weight, 0) for weight in weights.values()) + 1)
    share = min(0.4, 100 / len(counts))
    births, survivals = some(chance, counts[states > 2 :], share), some(chance, counts, share)
    lists = f"S{','.join(map(str, survivals))},B{','.join(map(str, births))}"
    down = (lambda x, y: (x + y) % 2 == 0) if "L" in shape + tail else None
    text = f"R{r},C{states},{lists},N{shape}{tail}"
    return replace(summing(text, weights, births, survivals, states, worth, down), even_sides=True)


def margolus(chance, may_invert=True):
    blocks = [0, *chance.choices(range(16), k=15)]
    if may_invert and chance.random() < 0.5:
        blocks[0], blocks[15] = 15, 0

    def fate(look, x, y, generation):
        column, row = (x - generation) % 2, (y - generation) % 2
        old = sum(look(at % 2 - column, at // 2 - row) << at for at in range(4))
        new = blocks[old]
        if blocks[0]:
            new = blocks[15 - old] if generation % 2 else 15 - new
        return new >> 2 * row + column & 1

    return Rule("M" + ",".join(map(str, blocks)), AROUND, None, fate=fate, even_sides=True)


def alternating(chance):
    halves, suffix = chance.choice(
        [
            (lambda: suffixed(isotropic(chance), "", 2, lambda _, __, lives: int(lives({1}))), ""),
            (lambda: suffixed(counting(chance, SIDES, "V"), "", 26, next_super), "Super"),
            (lambda: triangular(chance, "LV", 3), ""),
            (lambda: margolus(chance, may_invert=False), ""),
        ]
    )
    left, right = halves(), halves()
    return replace(
        left,
        text=f"{left.text}|{right.text}{suffix}",
        fate=lambda look, x, y, time: (right if time % 2 else left).fate(look, x, y, time),
    )


FAMILIES = {
    "hexagonal letters": hexagonal_letters,
    "tripod": lambda chance: counting(chance, TRIPOD, "HT"),
    "walls": lambda chance: suffixed(stem(chance), "History", 7, next_super),
    "Super": lambda chance: suffixed(stem(chance), "Super", 26, next_super),
    "Investigator": lambda chance: suffixed(stem(chance), "Investigator", 21, next_investigator),
    "triangular": triangular,
    "Margolus": margolus,
    "alternating": alternating,
    "HROT shapes": lambda chance: shaped(chance, chance.choice("+X*#A2BDH3")),
    "HROT on triangles": lambda chance: shaped(chance, "L"),
    "HROT masks": lambda chance: shaped(chance, "@"),
    "HROT weights": lambda chance: shaped(chance, chance.choice("WWG")),
}

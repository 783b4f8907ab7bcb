"""Programs for the console. Their titles are in the catalogue, as `terminal.example_NAME`."""

EXAMPLES = {
    "future": """\
later = board.advance(1000)
print(board.population, "->", later.population)
later""",
    "array": """\
y, x = np.ogrid[-30:31, -30:31]
distance = np.hypot(x, y)
ring = (24 < distance) & (distance < 28)
show(Pattern.from_array(ring))""",
    "soups": """\
from collections import Counter

rng = np.random.default_rng(1)
found, first = Counter(), {}
for _ in range(100):
    cells = rng.random((16, 16)) < 0.5
    soup = Pattern.from_array(cells)
    for code, n in lifefield.census(soup).items():
        found[code] += n
        first.setdefault(code, soup)
for code, n in found.most_common():
    print(f"{n:5} {code}")
rarest = min(found, key=found.get)
show(first[rarest])
lifefield.loads(rarest)""",
    "field": """\
field = Field(10, 10)
field.insert(".O.\\n..O\\nOOO", 0, 0)
for generation in range(3):
    print(generation)
    print(field)
    field.next_gen()""",
    "film": """\
pulsar = lifefield.named("pulsar")
print(lifefield.identify(pulsar))
lifefield.render(pulsar, "gif")""",
}

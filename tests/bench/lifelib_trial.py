"""One timed trial of lifelib, in its own environment: a file and generations, or calls to time."""

import json
import sys
from time import perf_counter
from timeit import repeat

import lifelib

universe = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=4000)
if sys.argv[-1].isdigit():
    pattern = universe.load(sys.argv[1])
    start = perf_counter()
    later = pattern[int(sys.argv[2])]
    outcome = {"seconds": perf_counter() - start, "population": later.population}
else:
    glider = universe.pattern("bo$2bo$3o!")
    names = {"glider": glider, "other": glider.shift(9, 9)}
    outcome = {call: min(repeat(call, globals=names, number=1000)) / 1000 for call in sys.argv[1:]}
print(json.dumps(outcome))

"""Large patterns from Golly's collection, threads and Ctrl+C."""

import os
import random
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Timer

import golly
import numpy as np
import pytest

from lifefield import Pattern, load, loads, set_memory_limit
from lifefield.engine.memory.store import DEFAULT_LIMIT, STORE, memory_in_use
from lifefield.pattern import Run


@pytest.mark.parametrize(
    ("name", "generations", "population"),
    [
        ("switch-engine-breeder.rle", 2**30, 800_640_419_921_884),
        ("metapixel-galaxy.mc.gz", 2**20, 6_835_194),
    ],
)
def test_famous_patterns_reach_their_known_populations(name, generations, population):
    pattern = load(next((golly.folder() / "Patterns").rglob(name)))
    assert pattern.advance(generations).population == population


def test_threads_share_the_engine():
    def story(seed):
        noise = np.frombuffer(random.Random(seed).randbytes(200 * 200), np.uint8) & 1
        start = Pattern.from_array(noise.reshape(200, 200), ["B3/S23", "B36/S23"][seed % 2])
        end = start.advance(700, ["auto", "hashlife", "sweep"][seed % 3])
        return (end.rotate() ^ start).cells().tolist()

    expected = [story(seed) for seed in range(12)]
    with STORE:
        STORE.collect(keep_results=False)
    before = STORE.collections
    set_memory_limit(memory_in_use() / 2**20 + 4)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(story, range(12))) == expected
    finally:
        set_memory_limit(DEFAULT_LIMIT)
    assert STORE.collections > before


INTERRUPTED = """
import sys, threading, lifefield
seeds = lifefield.loads("x = 3, y = 3, rule = B2/S\\n2o$2o$obo!")
for _ in range(8):
    try:
        print("running", flush=True)
        seeds.advance(10**9, sys.argv[1])
    except KeyboardInterrupt:
        pass
pentomino = lifefield.loads("b2o$2o$bo!")
threading.Thread(target=lambda: print(pentomino.advance(1103).population)).start()
"""


@pytest.mark.parametrize("engine", ["hashlife", "sweep"])
def test_ctrl_c_stops_a_run_and_leaves_the_package_usable(engine):
    command = [sys.executable, "-c", INTERRUPTED, engine]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            for _ in range(8):
                assert process.stdout.readline() == "running\n"
                with pytest.raises(subprocess.TimeoutExpired):
                    process.wait(0.2)
                process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[0] == "116\n"
        finally:
            process.kill()


def test_ctrl_c_at_any_moment_is_neither_lost_nor_leaves_the_lock_held():
    glider = loads("bo$2bo$3o!").with_rule("B3/S23:T100000")
    glider.advance(2000)
    rng = random.Random(1)
    for _ in range(150):
        run = Run(glider)
        run.target = 10**12
        timer = Timer(rng.uniform(0, 0.004), os.kill, [os.getpid(), signal.SIGINT])
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            run.work(20)
        assert not STORE.lock.locked()

"""The tables of stepping, memory, reading and census, each beside its peer in the same run."""

from math import inf
from statistics import geometric_mean, median
from typing import NamedTuple

import golly
from contestants import in_golly
from trial import hashes, soup

import lifefield

BOSCO = "R5,C0,M1,S34..58,B34..45,NM"
PROPAGATOR = "linear-propagator-p237228340.mc.gz"
AUTO_MARK = 1.3


class Work(NamedTuple):
    title: str
    source: str | tuple
    """One of Golly's files, or the arguments of a soup."""
    generations: int
    peer: str
    mark: float | None = None


REGULAR = [
    Work("Lidka, 2^15", "lidka-predecessor.rle", 2**15, "HashLife", 0.9),
    Work("Turing machine, 2^20", "Turing-Machine-3-state.rle", 2**20, "HashLife", 0.9),
    Work("Metapixel galaxy, 2^20", "metapixel-galaxy.mc.gz", 2**20, "HashLife", 0.9),
    Work("Metacatacryst, 2^24", "metacatacryst.mc", 2**24, "HashLife", 0.9),
    Work("Linear propagator, 2^22", PROPAGATOR, 2**22, "HashLife", 0.9),
]
CHAOTIC = [
    Work("1024² soup, 1,000", (1024,), 1000, "QuickLife", 2.5),
    Work("1024² soup, 10,000", (1024,), 10_000, "QuickLife", 1.7),
    Work("3238² soup (ten times the area), 1,000", (3238,), 1000, "QuickLife"),
    Work("1024² torus, 1,000", (1024, "B3/S23:T1024,1024"), 1000, "QuickLife", 25),
    Work("1000×700 Klein bottle, 1,000", (1000, "B3/S23:K1000*,700", 1, 700), 1000, "QuickLife"),
    Work("4000×100 HighLife soup, 4,000", (4000, "B36/S23", 1, 100), 4000, "QuickLife"),
    Work("1024² Day & Night, 1,000", (1024, "B3678/S34678"), 1000, "QuickLife"),
    Work("1024² Star Wars, 100", (1024, "345/2/4"), 100, "Generations", 20),
    Work("1024² Bosco's rule, 100", (1024, BOSCO), 100, "Larger than Life", 2),
    Work("1024² tlife, 1,000", (1024, "B3/S2-i34q"), 1000, "QuickLife", 1),
]
FILES = [
    *(("RLE", "rle", (side,), "QuickLife") for side in (2561, 3620, 8100)),
    ("macrocell", "mc", (3000,), "HashLife"),
    ("four-state macrocell", "mc", (3250, "345/2/4"), "Generations"),
]


def file_for(source, scratch):
    if isinstance(source, str):
        return next((golly.folder() / "Patterns").rglob(source))
    path = scratch / "soup.rle"
    path.write_text(lifefield.dumps(soup(*source)))
    return path


def middle(outcomes, key="seconds"):
    return median(outcome[key] for outcome in outcomes)


def race(runs, entrants):
    """Everyone in turn, so that a slow spell falls on all. Populations must agree."""
    outcomes = {name: [] for name in entrants}
    for _ in range(runs):
        for name, enter in entrants.items():
            if not is_outclassed(name, outcomes):
                outcomes[name].append(enter())
    populations = {outcome["population"] for each in outcomes.values() for outcome in each}
    assert len(populations - {None}) == 1, outcomes
    return outcomes


def is_outclassed(name, outcomes):
    """A fixed stepper that took three times as long as `auto` need not run again."""
    if not (isinstance(name, tuple) and outcomes[name]):
        return False
    return middle(outcomes[name]) > 3 * middle(outcomes[name[0], "auto"])


def verdict(mark, holds):
    return f"{mark}: {'holds' if holds else 'MISSED'}"


def stepping(hosts, runs, scratch, only):
    yield "Work", "Golly", "Host", "Time", "Speed-up", "Mark", "Auto / best", "Load", "Compile"
    ratios = {host: [] for host in hosts}
    for work in (work for work in REGULAR + CHAOTIC if only.search(work.title)):
        path = file_for(work.source, scratch)
        times = race(runs, entrants_for(work, path, hosts))
        peer = middle(times["golly"])
        for host in hosts:
            auto = times[host, "auto"]
            ratio = peer / middle(auto)
            best = min(middle(times.get((host, each), auto)) for each in ("hashlife", "sweep"))
            ratios[host] += [ratio] * (work in REGULAR)
            yield (
                work.title,
                f"{work.peer} {peer:.3f} s (load {middle(times['golly'], 'loading'):.3f} s)",
                host,
                f"{middle(auto):.3f} s",
                f"{ratio:.1f}×",
                verdict(f"{work.mark}×", ratio >= work.mark) if work.mark else "",
                f"{middle(auto) / best:.2f}" + " MISSED" * (middle(auto) > AUTO_MARK * best),
                f"{middle(auto, 'loading'):.2f} s",
                f"{middle(auto, 'compiling'):.2f} s",
            )
    for host, each in ratios.items():
        if len(each) == len(REGULAR):
            mean = geometric_mean(each)
            yield (
                "Geometric mean against HashLife",
                "",
                host,
                "",
                f"{mean:.1f}×",
                verdict("2×", mean >= 2),
            )


def entrants_for(work, path, hosts):
    """A fixed stepper gives up once it has taken longer than Golly did, and a second besides."""
    patience = 1 + in_golly(path, work.peer, work.generations)["seconds"]
    engines = {"auto": inf}
    if hashes(lifefield.load(path)):
        engines |= {"hashlife": patience, "sweep": patience}

    def entrant(host, engine):
        return lambda: hosts[host](path, "advance", work.generations, engine, engines[engine])

    ours = {(host, engine): entrant(host, engine) for host in hosts for engine in engines}
    return {"golly": lambda: in_golly(path, work.peer, work.generations)} | ours


def memory(hosts, runs, scratch, only):
    yield "Linear propagator, 2^22, in 32 MB", "Time", "Population", "Start unchanged", "Process"
    for name, host in hosts.items():
        outcome = host(file_for(PROPAGATOR, scratch), "advance", 2**22, "auto", inf, 32)
        process = outcome.get("process_megabytes")
        yield (
            name,
            f"{outcome['seconds']:.2f} s",
            verdict(f"{outcome['population']:,}", outcome["population"] == 290_152),
            verdict("unchanged", outcome["unchanged"]),
            f"{process:.0f} MB; " + verdict("200 MB", process < 200) if process else "",
        )


def reading(hosts, runs, scratch, only):
    yield "Reading", "Golly", "Host", "Time", "Of Golly's time", "Mark"
    for title, format, source, algorithm in FILES:
        path = scratch / f"soup.{format}"
        path.write_text(lifefield.dumps(soup(*source).advance(20 * (len(source) > 1)), format))
        entrants = {name: lambda h=host, p=path: h(p, "read") for name, host in hosts.items()}
        times = race(runs, entrants | {"golly": lambda p=path, a=algorithm: in_golly(p, a, 0)})
        size, peer = f"{path.stat().st_size / 1e6:.0f} MB of {title}", middle(times["golly"])
        for host in hosts:
            ours = middle(times[host])
            mark = verdict("2×", ours <= 2 * peer)
            yield size, f"{peer:.2f} s", host, f"{ours:.2f} s", f"{ours / peer:.2f}×", mark


def census(hosts, runs, scratch, only, soups=1000):
    yield "Census of 16×16 soups", "Soups a second", "Mark"
    for name, host in hosts.items():
        rate = soups / middle([host(__file__, "census", soups) for _ in range(runs)])
        yield name, f"{rate:.0f}", verdict(100, rate >= 100) if name == "Chromium" else ""

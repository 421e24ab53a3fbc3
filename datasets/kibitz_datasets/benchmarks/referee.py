"""How fast the referee judges events, and how its cost grows with a log's length.

python -m kibitz_datasets.benchmarks.referee
"""

from collections.abc import Callable
from functools import partial
from itertools import islice
from time import process_time

from kibitz.rules import uno
from kibitz.rules.editions import load_edition
from kibitz.rules.events import Rule
from kibitz.rules.house_rules import MAX_POINTS
from kibitz.rules.log import read_log, replay, report, write_log
from kibitz_datasets.simulators.uno import UnoSimulator

PLAYERS = ("Ann", "Ben", "Cy", "Dee")
SHORT, LONG = 10_000, 100_000


def cpu_seconds(job: Callable[[], object], repeats: int = 3) -> float:
    """The least CPU time of a few runs, which other work on the machine disturbs least."""
    times = []
    for _ in range(repeats):
        start = process_time()
        job()
        times.append(process_time() - start)
    return min(times)


def long_game(name: str, rules: tuple[str, ...]) -> list[str]:
    """The lines of one simulated game that nobody wins, each with a time comment as the camera writes."""
    edition = load_edition(name)
    assert isinstance(edition, uno.Edition)
    simulator = UnoSimulator(edition, PLAYERS, seed=1, rules=[Rule("target", MAX_POINTS), *map(Rule, rules)])
    lines = write_log(edition, PLAYERS, islice(simulator.game(max_rounds=LONG), LONG)).splitlines()
    return [f"{line}  # t={number * 1.7:.1f}" for number, line in enumerate(lines[:LONG])]


def referee(text: str) -> None:
    if report(replay(read_log(text)))["fouls"]:
        raise SystemExit("the simulated game has a foul, so its timing would mean nothing")


def main() -> None:
    print(f"{'game':<40} events/s  {SHORT:,} lines  {LONG:,} lines  ratio")
    for name, rules in (("classic", ()), ("ariel", ("stacking", "jump-in", "seven-zero"))):
        lines = long_game(name, rules)
        log = read_log("\n".join(lines))
        rate = len(log.events) / cpu_seconds(partial(replay, log))
        short, long = (cpu_seconds(partial(referee, "\n".join(lines[:count]))) for count in (SHORT, LONG))
        print(
            f"{' '.join((name, *rules)):<40} {rate:8,.0f} {short:11.2f} s {long:12.2f} s {long / short:6.1f}"
        )


if __name__ == "__main__":
    main()

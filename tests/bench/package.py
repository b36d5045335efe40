"""Times the installed Python package against three baselines, and then every job, in one run.

    pip install ./crates/python && python tests/bench/package.py [COMMAND...]

COMMAND, with a number of discs added, is the four-peg search to compare with. By default it is the
one in `baselines.rs`, which cargo builds.
"""

import contextlib
import io
import json
import runpy
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import crpuzzle
from crpuzzle import Puzzle

HERE = Path(__file__).parent
RUNS = 5
ANSWERS = 4000


def best(job: Callable[[], object]) -> float:
    return min(timeit.repeat(job, number=1, repeat=RUNS))


def row(job: str, seconds: float, baseline: float, name: str, target: int) -> None:
    ratio = f"{baseline / seconds:.1f} times as fast as {name}"
    print(f"| {job} | {seconds * 1000:.0f} ms | {ratio} | at least {target} |")


def hand_written_moves(discs: int) -> Iterator[tuple[int, int, int]]:
    """The disc is one more than the step's trailing zeros, and each disc circles one way."""
    pegs = [0] * (discs + 1)
    turns = [1 + (discs - disc + 1) % 2 for disc in range(discs + 1)]
    for step in range(1, 1 << discs):
        disc = (step & -step).bit_length()
        source = pegs[disc]
        pegs[disc] = target = (source + turns[disc]) % 3
        yield disc, source, target


def go_through(moves: Iterable[object]) -> None:
    for _ in moves:
        pass


def time_moves(hanoi: Puzzle) -> None:
    assert list(hanoi.solve(6).moves()) == list(hand_written_moves(6))
    baseline = best(lambda: go_through(hand_written_moves(22)))
    seconds = best(lambda: go_through(hanoi.solve(22).moves()))
    row("iterate the moves of 22 discs", seconds, baseline, "a generator", 2)


def time_array(hanoi: Puzzle, baseline: float) -> None:
    seconds = best(lambda: hanoi.solve(20).array(take=10**6))
    row("a million states of 20 discs", seconds, baseline, "`bfs4` at 12 discs", 10)


def time_grading(hanoi: Puzzle) -> None:
    moves = hand_written_moves(7)
    answer = "".join(f"Move disk {disc} from Peg {a + 1} to Peg {b + 1}\n" for disc, a, b in moves)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "answers.jsonl")
        path.write_text((json.dumps({"pieces": 7, "answer": answer}) + "\n") * ANSWERS)
        baseline = best(lambda: grade_strictly(path))
        seconds = best(lambda: grade_one_by_one(hanoi, path))
    row(f"check {ANSWERS} answers, one to a call", seconds, baseline, "`grader.py`", 2)


def grade_strictly(path: Path) -> None:
    sys.argv = ["grader.py", str(path)]
    with contextlib.redirect_stdout(io.StringIO()) as output:
        runpy.run_path(str(HERE / "grader.py"))
    assert int(output.getvalue()) == ANSWERS


def grade_one_by_one(hanoi: Puzzle, path: Path) -> None:
    with path.open() as lines:
        records = map(json.loads, lines)
        grades = (hanoi.check(record["answer"], record["pieces"]) for record in records)
        assert sum(grade.verdict == "optimal" for grade in grades) == ANSWERS


def fresh(name: str) -> Puzzle:
    """A puzzle that remembers no earlier answer."""
    return Puzzle(HERE / "rules" / f"{name}.toml")


def time_every_job(baseline: float) -> None:
    """The jobs of `interfaces.rs`, so that the two tables show what Python adds."""
    far = tuple(place * place % 5 for place in range(1000))
    proof = fresh("dials").prove()
    answer = list(fresh("dials").solve(9).moves())
    jobs: dict[str, Callable[[], object]] = {
        "describe dials": lambda: fresh("dials").describe(),
        "length of dials, m = 5": lambda: fresh("dials").length(5),
        "length of dials, m = 10,000": lambda: fresh("dials").length(10_000),
        "length of star, m = 14": lambda: fresh("star").length(14),
        "length of star by tables, m = 200": lambda: fresh("star").length(200, engine="tables"),
        "length of slider by hand": lambda: fresh("slider").length(count="hand"),
        "plate of slider": lambda: crpuzzle.plate(fresh("slider").mazes()),
        "tally of dials, m = 1,000": lambda: fresh("dials").solve(1000).tally(),
        "1,000 states of dials, m = 1,000": lambda: list(
            fresh("dials").solve(1000).states(take=1000)
        ),
        "explain dials": lambda: fresh("dials").explain(),
        "classify dials": lambda: fresh("dials").classify(),
        "classify star": lambda: fresh("star").classify(),
        "paper on dials": lambda: fresh("dials").paper(),
        "verify dials": lambda: crpuzzle.verify(proof),
        "stats of dials, m = 1,000": lambda: fresh("dials").stats(1000),
        "graph of dials, m = 8": lambda: fresh("dials").graph(8),
        "hint in dials, m = 1,000": lambda: fresh("dials").hint(far),
        "check dials, m = 9": lambda: fresh("dials").check(answer, 9),
        "scramble dials, m = 1,000": lambda: fresh("dials").scramble(
            1000, distance=1000, number=100
        ),
        "walk in dials, m = 100": lambda: fresh("dials").walk(100),
        "find 2, 8, 22, 52": lambda: crpuzzle.find(3, lengths=[2, 8, 22, 52]),
    }
    print("\n| job | measured | over `bfs4` at 12 discs |\n|---|---|---|")
    for name, job in jobs.items():
        seconds = best(job)
        print(f"| {name} | {seconds * 1000:.1f} ms | {seconds / baseline:.3f} |")


def built_search() -> list[str]:
    command = ["cargo", "bench", "--bench", "speed", "--no-run", "--message-format", "json"]
    messages = map(json.loads, subprocess.check_output(command, cwd=HERE).splitlines())
    [program] = [
        one["executable"] for one in messages if one.get("target", {}).get("name") == "speed"
    ]
    return [program, "bfs4"]


def main() -> None:
    search = sys.argv[1:] or built_search()
    search_time = best(lambda: subprocess.check_output([*search, "12"]))
    # As a user's own file, with no solver but the one derived from its rules.
    hanoi = Puzzle.from_text(Puzzle("hanoi").to_text())
    print("| job | measured | against the baseline | target |\n|---|---|---|---|")
    time_moves(hanoi)
    time_array(hanoi, search_time)
    time_grading(hanoi)
    time_every_job(search_time)


if __name__ == "__main__":
    main()

"""A puzzle, and every job that can be asked of it."""

import json
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from typing import Unpack

from . import _answers, _arguments, _native
from ._answers import Answer, Record
from ._arguments import StateLike
from ._graph import Graph
from ._puzzle_base import PuzzleBase
from ._reports import generated as reports
from ._reports.base import Rows
from ._reports.proof import Proof
from ._settings import Settings
from ._solution import GrayTable, Solution, UpperBound
from ._values import Move, Picture, State


class Puzzle(PuzzleBase):
    """A built-in puzzle, such as `"elephant"` or `"hanoi:4"`, or the path of a puzzle file.

    Until told otherwise it has its usual size, start and goal. The size and the `Settings` can be
    given here, to `replace`, or to one job. A puzzle never changes, and keeps what its jobs learn,
    so use one for many questions. Threads can share it.

    >>> Puzzle("hanoi").length(start="022", goal=(2, 0, 0))
    5
    """

    def describe(
        self, pieces: int | None = None, **settings: Unpack[Settings]
    ) -> reports.Description:
        """Its encoding, its rules in words, and its published figures beside the computed ones."""
        return reports.Description._read(self._asking(pieces, settings).describe())

    # States and moves

    def legal_moves(self, state: StateLike) -> list[Move]:
        """Every legal move, lowest piece first. This solves nothing, so it works at any size.

        >>> Puzzle("hanoi").legal_moves((0, 0, 0))
        [Move(piece=1, source=0, target=1), Move(piece=1, source=0, target=2)]
        """
        return self._solver.legal_moves(_arguments.state(state))

    def apply(self, state: StateLike, move: Move | tuple[int, int | State, int | State]) -> State:
        """The state that a move leads to. If it is illegal, an `InputError` says why."""
        return self._solver.apply(_arguments.state(state), _arguments.move(move))

    def distance(self, source: StateLike, target: StateLike) -> int | None:
        """The fewest steps from one state to another, exactly; `None` if no moves lead there."""
        return self._solver.distance(_arguments.state(source), _arguments.state(target))

    def hint(self, state: StateLike, **settings: Unpack[Settings]) -> reports.Hint:
        """Where a state lies between the start and the goal, and which way is forward.

        >>> hint = Puzzle("chinese-rings").hint("111111001")
        >>> hint.to_goal, hint.ahead[0].say
        (337, 'take ring 1 off')
        """
        return reports.Hint._read(self._asking(None, settings).hint(_arguments.state(state)))

    def draw(self, state: StateLike | None = None) -> Picture:
        """A picture of the puzzle in a state; by default, at its start."""
        return Picture(
            self._solver.draw(_arguments.state(self.start() if state is None else state))
        )

    def mazes(self, pieces: int | None = None, **settings: Unpack[Settings]) -> reports.Layout:
        """Lays the rule out as mazes. If no layout is found, an `UnsolvableError` says why.

        >>> Puzzle("kugellager").mazes().kind
        'slider'
        """
        return reports.Layout._read(self._asking(pieces, settings).mazes())

    # Solutions

    def length(self, pieces: int | None = None, **settings: Unpack[Settings]) -> int | None:
        """The fewest moves that solve it; `None` if none do.

        Where a shorter solution may exist, the int is an `UpperBound`.
        """
        length, is_optimal = self._asking(pieces, settings).length()
        return length if is_optimal or length is None else UpperBound(length)

    def lengths(
        self, sizes: range, *, measure: bool = False, **settings: Unpack[Settings]
    ) -> Rows[reports.Length]:
        """The length at each size. With `measure`, every move is made and checked.

        The sizes may begin at 0. A `LimitError` has the lengths before it as `answered`.

        >>> [row.length for row in Puzzle("hanoi").lengths(range(1, 5))]
        [1, 3, 7, 15]
        """
        puzzle = self.replace(**settings)
        count = puzzle._settings.get("count") or "steps"
        rows = puzzle._solver.lengths(_arguments.sizes(sizes), count, bool(measure))
        return Rows._read(reports.Length, rows)

    def solve(self, pieces: int | None = None, **settings: Unpack[Settings]) -> Solution:
        """A shortest solution, unless it says otherwise. Without one, an `UnsolvableError`."""
        return Solution(self.replace(pieces, **settings))

    def gray(self, pieces: int | None = None, **settings: Unpack[Settings]) -> GrayTable:
        """The solution beside the Gray code that it follows."""
        return GrayTable(self.replace(pieces, **settings))

    def explain(
        self, pieces: int | None = None, **settings: Unpack[Settings]
    ) -> reports.Explanation:
        """The recursive solver in the puzzle's own words."""
        return reports.Explanation._read(self._asking(pieces, settings).explain())

    # Every size

    def classify(
        self,
        pieces: int | None = None,
        *,
        of: str = "length",
        terms: int = 200,
        **settings: Unpack[Settings],
    ) -> reports.Classification:
        """How a figure grows: `"length"`, `"reachable"`, `"farthest"` or `"total-distance"`.

        It is proved if a proof is found, and otherwise fitted to `terms` exact values.

        >>> result = Puzzle("elephant").classify()
        >>> result.structure, result.by_length, result.evidence
        ('ternary', 'binary', 'proved')
        """
        solver = self._asking(pieces, settings)
        return reports.Classification._read(solver.classify(of, _arguments.count("terms", terms)))

    def prove(self, *, of: str = "length", **settings: Unpack[Settings]) -> Proof:
        """Looks for a proof of a figure's recurrence at every size, from the rules alone.

        With `or_bound=True`, a length that is not proved gets a proof of an upper bound instead.
        The proof's `relation` says which it is.

        >>> Puzzle("hanoi").prove(of="reachable").recurrence.coefficients
        [3]
        """
        puzzle = self.replace(**settings)
        report, certificate = puzzle._solver.prove(of, bool(puzzle._settings.get("or_bound")))
        fields, views = json.loads(report)
        return Proof(fields, {**views, "certificate": certificate})

    def paper(
        self,
        pieces: int | None = None,
        *,
        of: str = "length",
        terms: int = 200,
        **settings: Unpack[Settings],
    ) -> reports.Paper:
        """A LaTeX article on what `classify` finds: the puzzle, the theorem, solver and proof.

        >>> Puzzle("cyclic-hanoi").paper().argument
        'table'
        """
        solver = self._asking(pieces, settings)
        return reports.Paper._read(solver.paper(of, _arguments.count("terms", terms)))

    # The state space

    def stats(
        self,
        pieces: int | None = None,
        *,
        layers: bool = False,
        detail: bool = False,
        **settings: Unpack[Settings],
    ) -> reports.Stats:
        """Surveys the states that the start reaches.

        `layers` counts them at each distance, and `detail` adds what needs the explicit graph.

        >>> Puzzle("hanoi").stats(3).mean_distance
        Fraction(14, 3)
        """
        return reports.Stats._read(self._asking(pieces, settings).stats(bool(layers), bool(detail)))

    def stats_over(
        self,
        sizes: range,
        *,
        layers: bool = False,
        detail: bool = False,
        **settings: Unpack[Settings],
    ) -> Rows[reports.Stats]:
        """The survey at each of these sizes that has a start."""
        solver = self._asking(None, settings)
        rows = solver.stats_over(_arguments.sizes(sizes), bool(layers), bool(detail))
        return Rows._read(reports.Stats, rows)

    def graph(self, pieces: int | None = None, **settings: Unpack[Settings]) -> Graph:
        """Every state that the start reaches, and every legal move."""
        return Graph(self.replace(pieces, **settings))

    def walk(
        self,
        pieces: int | None = None,
        *,
        simulate: int | None = None,
        seed: int = 0,
        **settings: Unpack[Settings],
    ) -> reports.Walk:
        """How many random moves it takes to solve it. `simulate` also runs that many real walks.

        >>> Puzzle("hanoi").walk(2).expected
        Fraction(64, 3)
        """
        walks = None if simulate is None else _arguments.count("simulate", simulate)
        solver = self._asking(pieces, settings)
        return reports.Walk._read(solver.walk(walks, _arguments.count("seed", seed)))

    # Tasks and answers

    def scramble(
        self,
        pieces: int | None = None,
        *,
        distance: int | range,
        number: int = 1,
        seed: int = 0,
        **settings: Unpack[Settings],
    ) -> reports.Scramble:
        """Picks different states at a distance from the goal, or spread over a range of distances.

        >>> Puzzle("hanoi").scramble(3, distance=range(5, 8), number=3).distances
        [5, 6, 7]
        """
        solver = self._asking(pieces, settings)
        return reports.Scramble(json.loads(solver.scramble(_draw(distance, number, seed))))

    def tasks(
        self,
        pieces: int | None = None,
        *,
        distance: int | range,
        number: int = 1,
        seed: int = 0,
        **settings: Unpack[Settings],
    ) -> list[reports.Task]:
        """A task, with its prompt, for each state that `scramble` would pick."""
        solver = self._asking(pieces, settings)
        return reports.Task._read_all(solver.tasks(_draw(distance, number, seed)))

    def check(
        self, answer: Answer, pieces: int | None = None, **settings: Unpack[Settings]
    ) -> reports.Grade:
        """Finds the list of moves in an answer, and replays it against the rules.

        The answer is text in any wording, a `Path`, an open file, or a list: of `Move`s, of lines,
        or of whatever JSON would hold. One that makes no sense is `"unreadable"`, not an error.
        With `strict=True`, so is any text that is not just a list in the manual's strict grammar.

        >>> Puzzle("hanoi").check("A -> B, A -> C, B -> C", pieces=2).verdict
        'optimal'
        """
        return reports.Grade._of(_answers.check(self._asking(pieces, settings), answer))

    def trace(
        self, answer: str, pieces: int | None = None, **settings: Unpack[Settings]
    ) -> list[reports.TraceRow]:
        """Each legal move that `check` finds in a text, with the distance that is left after it."""
        return reports.TraceRow._read_all(_native.trace(self._asking(pieces, settings), answer))

    def check_batch(
        self,
        records: Iterable[Record],
        pieces: int | None = None,
        *,
        executor: Executor | None = None,
        **settings: Unpack[Settings],
    ) -> Iterator[reports.BatchResult]:
        """Grades records, which are dicts or lines of JSON, in order and as they are needed.

        A record has an `answer`, and may have its own `id`, `puzzle` or `rules`, `pieces`, `start`
        and `goal`. A bad record is a result too. Any `concurrent.futures` executor can do the work,
        with the same results.

        >>> records = [{"id": 7, "pieces": 1, "answer": "A -> C"}]
        >>> [(result.id, result.verdict) for result in Puzzle("hanoi").check_batch(records)]
        [(7, 'optimal')]
        """
        return _answers.check_batch(self.replace(pieces, **settings), records, executor)


def _draw(distance: int | range, number: int, seed: int) -> tuple[int, int, int, int]:
    if not isinstance(distance, range):
        distance = range(_arguments.natural("distance", distance), distance + 1)
    least, most = _arguments.ends("distance", distance)
    return least, most, _arguments.count("number", number), _arguments.count("seed", seed)

"""Hands answers to the grader, one at a time or as a batch, in whatever form they come."""

import functools
import itertools
import json
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from os import PathLike
from typing import Any, TypeAlias

from . import _arguments, _native
from ._errors import InputError
from ._executor import spread
from ._puzzle_base import PuzzleBase
from ._reports.base import read_int
from ._reports.generated import BatchResult
from ._values import Move

Answer: TypeAlias = str | bytes | PathLike[str] | Iterable[Any]
Record: TypeAlias = Mapping[str, Any] | str | bytes

# Some milliseconds of grading, which is about what it costs to send a job to a worker.
_RECORDS_AT_ONCE = 256
# The types of a missing cell in pandas, which is not imported.
_MISSING = ("NAType", "NaTType")
_UNWRITABLE = "(not JSON)"


def check(solver: _native.Solver, answer: Answer) -> _native.Grade:
    if isinstance(answer, str):
        return _native.check_text(solver, answer)
    if isinstance(answer, bytes | bytearray):
        return _native.check_bytes(solver, bytes(answer))
    if isinstance(answer, PathLike):
        return _native.check_file(solver, answer)
    if hasattr(answer, "read"):
        return check(solver, answer.read())
    if isinstance(answer, Mapping):
        raise TypeError("an answer is text or a list of moves; check_batch grades records")
    given: Iterable[Any] = answer.tolist() if hasattr(answer, "tolist") else answer
    items = _arguments.listed("an answer that is not text or a file", given)
    if items and all(isinstance(item, Move) for item in items):
        # A solution's moves are a few objects, met again and again.
        distinct = {id(item): item for item in items}
        given_as = {key: _arguments.move(item) for key, item in distinct.items()}
        return _native.check_moves(solver, [given_as[id(item)] for item in items])
    if all(isinstance(item, str | bytes | bytearray) for item in items):
        lines = (_text(item).removesuffix("\n") for item in items)
        return _native.check_text(solver, "\n".join(lines))
    try:
        return _native.check_text(solver, _to_json(items))
    except (RecursionError, ValueError) as error:
        raise InputError(f"the answer cannot be written as JSON: {error}") from None


def check_batch(
    puzzle: PuzzleBase, records: Iterable[Record], executor: Executor | None
) -> Iterator[BatchResult]:
    if isinstance(records, str | bytes | Mapping | PathLike):
        raise TypeError("records must be a list of records, or a file that is open")
    lines = _numbered(iter(records))
    if executor is None:
        results = (_native.check_record(puzzle._solver, text, line) for line, text in lines)
        return map(_result, results)
    shares = iter(lambda: list(itertools.islice(lines, _RECORDS_AT_ONCE)), [])
    graded = spread(executor, functools.partial(_check_share, puzzle), shares)
    return (_result(result) for share in graded for result in share)


def _result(text: str) -> BatchResult:
    try:
        return BatchResult(json.loads(text))
    except ValueError:
        # Python's own `int` refuses an id of some thousands of digits.
        return BatchResult(json.loads(text, parse_int=read_int))


def _check_share(puzzle: PuzzleBase, share: list[tuple[int, str]]) -> list[str]:
    return [_native.check_record(puzzle._solver, text, line) for line, text in share]


def _numbered(records: Iterator[Record]) -> Iterator[tuple[int, str]]:
    """Each record as JSON, with its place from 1. A blank line is no record."""
    for line, record in enumerate(records, 1):
        if not isinstance(record, str | bytes | bytearray):
            yield line, _record_json(record)
        elif text := _text(record).removeprefix("\N{BYTE ORDER MARK}").strip():
            yield line, text


def _record_json(record: Any) -> str:
    """A value that JSON cannot hold spoils only its own field, which most often is not read."""
    try:
        return _to_json(record)
    except Exception:
        keys = record.keys() if hasattr(record, "keys") else ()
        fields = (
            f"{json.dumps(key)}: {_field_json(record[key])}" for key in keys if isinstance(key, str)
        )
        return f"{{{', '.join(fields)}}}"


def _field_json(value: object) -> str:
    try:
        return _to_json(value)
    except Exception:
        return json.dumps(_UNWRITABLE)


def _to_json(value: object) -> str:
    return json.dumps(value, default=_plain, skipkeys=True, ensure_ascii=False)


def _plain(value: Any) -> Any:
    """What JSON has for bytes, an array, a report, or anything else that a record carries along."""
    if isinstance(value, bytes | bytearray):
        return _text(value)
    if type(value).__name__ in _MISSING:
        return None
    if hasattr(value, "keys"):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    # Without a `str` of its own it would give its repr, whose numbers could be taken for moves.
    has_text = any("__str__" in vars(kind) for kind in type(value).__mro__[:-1])
    return str(value) if has_text else _UNWRITABLE


def _text(value: str | bytes | bytearray) -> str:
    if isinstance(value, str):
        return value
    return value.decode(json.detect_encoding(value), errors="replace")

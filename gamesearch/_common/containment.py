"""Keeps accidents in a student's code from spreading. It is no defence against malice."""

import gc
import io
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import FrozenInstanceError
from functools import partial
from types import FrameType
from typing import Any, NoReturn, TypeVar

from gamesearch._common.this_thread import CallWatcher, replaced
from gamesearch._common.timelimit import within

Result = TypeVar("Result")
_DEEPEST_RECURSION = 3_000
_COLLECTING = 20_000, 2, 2  # At Python's own thresholds, a third of a check is collecting garbage.


class _Nowhere(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


def contained(seconds: float, function: Callable[[], Result]) -> Result:
    """Call with a time limit and a sane depth of recursion, no printing, and no `input()`."""
    limit, thresholds = sys.getrecursionlimit(), gc.get_threshold()
    if limit > _DEEPEST_RECURSION:
        function = partial(CallWatcher(_refuse_deep_calls, 300_000).run, function)
    try:
        gc.set_threshold(*_COLLECTING)
        with (
            replaced("stdout", _Nowhere()),
            replaced("stderr", _Nowhere()),
            replaced("input", _no_input),
        ):
            return within(seconds, function, patient=True)
    finally:
        sys.setrecursionlimit(limit)  # The function may have changed it.
        gc.set_threshold(*thresholds)


def describe_failure(error: BaseException) -> str:
    """What went wrong, as the end of a sentence that begins "your code"."""
    if isinstance(error, RecursionError):
        return "called itself without end. Does each call go to a child, and stop at a leaf?"
    if isinstance(error, SystemExit):
        return "called exit(). Return the answer instead."
    if isinstance(error, FrozenInstanceError):
        return f"raised FrozenInstanceError: {error}. It is frozen, so make a new one instead."
    return f"raised {type(error).__name__}: {str(error)[:300]}"


def last_line(
    error: BaseException, is_own: Callable[[dict[str, Any]], bool]
) -> traceback.FrameSummary | None:
    """The last line that the error passed through, among the code whose globals are `is_own`."""
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    lines = zip(frames, traceback.extract_tb(error.__traceback__), strict=True)
    own = [
        line
        for frame, line in lines
        # The methods that @dataclass makes share the class's globals, but nobody wrote them.
        if is_own(frame.f_globals) and "__create_fn__" not in frame.f_code.co_qualname
    ]
    return own[-1] if own else None


def _refuse_deep_calls(frame: FrameType, event: str, _: object) -> None:
    """Under a limit that a student has raised, runaway recursion would end the kernel."""
    if event == "call":
        with suppress(ValueError):
            sys._getframe(_DEEPEST_RECURSION)
            raise RecursionError


def _no_input(prompt: object = "") -> NoReturn:
    raise RuntimeError("input() cannot be answered during a check")

"""`diagnose` for Monte Carlo tree search, whole or a phase at a time."""

import re
import traceback
from functools import cache, partial
from itertools import islice
from typing import Any

from gamesearch._common.containment import contained
from gamesearch._common.timelimit import TooSlow
from gamesearch.diagnosis.findings import Diagnosis, Place
from gamesearch.diagnosis.mcts_behaviour import WholeSearch
from gamesearch.diagnosis.mcts_calling import fitting_caller
from gamesearch.diagnosis.mcts_games import is_misfit
from gamesearch.diagnosis.mcts_mistakes import MCTS_MISTAKES, Fault, mcts_edits
from gamesearch.diagnosis.mcts_phases import PHASES, Phase
from gamesearch.diagnosis.mcts_repair import mending
from gamesearch.diagnosis.mending import mending_edits
from gamesearch.diagnosis.passages import Edit, passages_of
from gamesearch.diagnosis.private_chance import SharedDice
from gamesearch.diagnosis.wording import places_of
from gamesearch.search.mcts import mcts
from gamesearch.tracing.shapes.program import Program
from gamesearch.tracing.shapes.shape import Call, Shape

_SECONDS_A_PHASE, _SECONDS, _SECONDS_FOR_THE_LINE = 4, 60, 2.5
_STEPS = [
    ("final", r"\b(max|min|sorted)\(|^if .* [<>]=? ", "The move is chosen"),
    ("draw", r"(?i)(payoff|util|reward|outcome|result)[\w()., ]* [<>]=? 0", "A result is scored"),
    ("draw|explor|one-player", r"[\w)\]] / \(?[\w.]*[^\W\d]", "A child's mean is worked out"),
]
_OF_TOTALS = {"operator", "sign", "constant", "turn"}
_ADAPTER = """def call(function, tree):
    # tree is a Position. Make your own kind of state or root from it, and return the move.
    return function(tree, 2_000)

diagnose({}, like=mcts, call=call)"""


def is_monte_carlo(like: Any) -> bool:
    return any(like is each for each in (mcts, *PHASES))


def diagnose_mcts(function: Any, like: Any, call: Call | None) -> Diagnosis:
    """Whether it does the work of `mcts`, or of one of its phases."""
    if call is not None and (like is not mcts or not callable(call)):
        raise ValueError(
            "call(function, tree) is a function that runs a whole search, not a phase."
        )
    program = Program(function)

    def judged() -> tuple[Phase | WholeSearch, Fault | None]:
        test: Phase | WholeSearch
        if like is mcts:
            test = WholeSearch(fitting_caller(program, call))
        else:
            test = Phase(program, like, SharedDice())
        found = test.fault()
        return test, found() if found else None

    try:
        test, fault = contained(_SECONDS if like is mcts else _SECONDS_A_PHASE, judged)
    except TooSlow as slow:
        message = f"The test was {slow}. Is there a loop that never ends, or a very large budget?"
        return Diagnosis(False, message, finding="endless")
    if fault:
        return _report(test, fault)
    verdict = f"It does the work of {like.__name__} in all {test.cases} tests."
    if like is mcts:
        verdict = f"Right moves on all {test.cases} test trees."
    message = " ".join([verdict, *test.remarks])
    return Diagnosis(True, message, called=str(test), remarks=(*test.remarks,), _verdict=verdict)


def _report(test: Phase | WholeSearch, fault: Fault) -> Diagnosis:
    repair = cache(partial(_repair, test))
    is_foreign = isinstance(test, WholeSearch) and _is_foreign(test)
    adapter = _ADAPTER.format(test.program.name) * is_foreign

    def mistake() -> str | None:
        """Totals that are not kept make every reply look alike too. The repair tells which."""
        is_open = fault.mistake == "replies-at-random"
        return None if is_open and any(e.kind in _OF_TOTALS for e in repair()) else fault.mistake

    def lesson() -> str:
        return "This looks like {}. {}".format(*MCTS_MISTAKES[name]) if (name := mistake()) else ""

    def message() -> str:
        adapt = f"If it expects some other kind of game, say how to call it:\n\n{adapter}"
        return " ".join(filter(None, [fault.verdict, fault.hint, lesson(), adapt * is_foreign]))

    def places() -> list[Place]:
        # The ideas that go with edits speak of minimax.
        found = [place._replace(idea="") for place in places_of(repair(), False)]
        if found or adapter:
            return found
        return _raised_at(fault, test.program) or _step_of(mistake(), test.program)

    return Diagnosis(
        *(False, message, mistake, fault.tree, fault.picture, str(test)),
        finding="cannot-call" if adapter else fault.finding,
        _verdict=fault.verdict,
        _on_the_tree=fault.hint,
        _lesson=lesson,
        _adapter=adapter,
        _locate=places,
    )


def _is_foreign(test: WholeSearch) -> bool:
    """Whether the fault may be only that it expects another game than the one it was given."""
    if (shape := test.caller.shape).call or not test.failed:
        return False
    run = test.failed[1].watched
    if not (error := run.error):
        return shape.convention.names_players and not run.reads and run.result is not None
    is_about_moves = isinstance(getattr(error, "obj", None), tuple | range)
    is_early = not run.root.children and not is_about_moves
    kinds = AttributeError | TypeError | NameError | LookupError
    return is_misfit(error) or (is_early and isinstance(error, kinds))


def _repair(test: Phase | WholeSearch) -> tuple[Edit, ...]:
    if isinstance(test, Phase):
        like, dice = test.like, test.dice
        edits = mending_edits(
            Shape(test.program),
            Phase(test.program, like, dice).run,
            lambda program: not Phase(program, like, dice).fault(),
            _SECONDS_FOR_THE_LINE,
            mcts_edits,
        )
    else:
        edits = mending(test, _SECONDS_FOR_THE_LINE)
    return (*islice(edits, 1),)


def _step_of(mistake: str | None, program: Program) -> list[Place]:
    """With no repair, the line that takes the step which the mistake is about."""
    names = {code.co_name for code in program.codes}
    lines = [
        (number, passage, text.partition("#")[0].strip())
        for passage in passages_of(program, names - {*program.stubs, "__repr__", "__str__"})
        for number, text in passage.lines.items()
        if "print(" not in text
    ]
    for about, pattern, step in _STEPS:
        if mistake and re.search(about, mistake):
            found = [each for each in lines if re.search(pattern, each[2])]
            if about == "final":
                found = [each for each in found if each[1].function.__code__ is program.code][-1:]
            for number, passage, text in found[:1]:
                opening = f"No small change mends it. {step} at"
                return [Place(number, passage.function_at(number), text, opening=opening)]
    return []


def _raised_at(fault: Fault, program: Program) -> list[Place]:
    frames = traceback.extract_tb(fault.error.__traceback__) if fault.error else []
    own = [frame for frame in frames if frame.filename in program.files]
    return [Place(f.lineno, f.name, f.line) for f in own[-1:] if f.lineno and f.line]

"""Tests a search on many trees, and explains a failure on a small one."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import groupby, islice
from math import inf
from typing import Any

from gamesearch._common.arguments import check_function, is_number
from gamesearch._common.containment import contained
from gamesearch._common.timelimit import TooSlow
from gamesearch.diagnosis import wording
from gamesearch.diagnosis.behaviour import Behaviour
from gamesearch.diagnosis.explanation import Report, how_called
from gamesearch.diagnosis.findings import Diagnosis as Diagnosis
from gamesearch.diagnosis.mcts_diagnosis import diagnose_mcts, is_monte_carlo
from gamesearch.diagnosis.standard import FINDINGS, WRONG_ANSWERS, Standard, Terms
from gamesearch.diagnosis.trial_trees import DEEPEST, Probe, shrink, strangeness
from gamesearch.drawing.trees import draw
from gamesearch.mistakes.mutants import SEARCHES, is_faulty
from gamesearch.position import MAX
from gamesearch.search.alphabeta import alphabeta
from gamesearch.search.expectiminimax import expectiminimax
from gamesearch.search.mcts import mcts
from gamesearch.tracing.narrator import listed
from gamesearch.tracing.shapes.free_functions import FREE
from gamesearch.tracing.shapes.inference import Fit, fit
from gamesearch.tracing.shapes.shape import Call, Shape
from gamesearch.trees.tree import Tree

_SECONDS = 8
_MOST_FAILURES, _MOST_SLOW_FAILURES, _FAILURES_SHRUNK = 40, 4, 3
_MODEST = range(-64, 65)


def diagnose(
    function: Any,
    like: Callable[..., Any] = alphabeta,
    call: Call | None = None,
    *,
    alternating: bool = False,
    exact: bool = False,
    payoffs: Iterable[float] | None = None,
) -> Diagnosis:
    """Whether a search gives the values or the moves of `like`, and makes its cuts.

    It may be a function or an agent of any usual shape; `call(function, tree)` says how to call
    another. With `alternating`, it may assume that the players take turns. With `exact`, it must
    have the tie rule of `like`, and give a value for MAX. `payoffs` are all those that its game
    has: what goes wrong only with others is then a remark. `like` may also be `mcts`, or one of
    its four phases.

    >>> def hasty(position):
    ...     return position.utility() if position.is_terminal() else hasty(position.play(1))
    >>> found = diagnose(hasty)
    >>> found.ok, found.finding, found.mistake
    (False, 'wrong-value', 'returns-in-loop')
    """
    check_function("like", like)
    if getattr(like, "__module__", "") == "__main__":  # A pasted search may have taken its name.
        like = {each.__name__: each for each in (*SEARCHES, mcts)}.get(like.__name__, like)
    if is_monte_carlo(like):
        return diagnose_mcts(function, like, call)
    terms = Terms(like, alternating, payoffs=_as_payoffs(payoffs))
    if exact or is_faulty(function):
        terms = replace(terms, same_ties=True, any_turns=True, returns="MAX's value")
    return examine(function, terms, call)


def examine(
    function: Any, terms: Terms, call: Call | None = None, quick: bool = False
) -> Diagnosis:
    """As `diagnose`, on any terms. A `quick` one, for a sheet, looks for one slip and not two."""
    found = fit(function, call, averages=terms.base is expectiminimax)
    examination = _Examination(found, terms, quick)
    with suppress(TooSlow):  # Counting its work ends most endless runs long before this.
        return contained(_SECONDS, examination.conclude)
    tree = examination.latest.tree
    message = f"On {tree} your function does not finish. Look for a loop that never ends."
    return Diagnosis(False, message, None, tree, draw(tree), str(found.shape), "endless")


def _as_payoffs(payoffs: Iterable[float] | None) -> tuple[float, ...]:
    if payoffs is None:
        return ()
    given = list(islice(payoffs, 10**6)) if isinstance(payoffs, Iterable) else []
    if not all(is_number(each) and abs(each) < inf for each in given) or len(set(given)) < 2:
        raise ValueError(
            "payoffs are all the finite numbers that a game can end with, such as (-1, 0, 1) or "
            f"range(-64, 65); not {payoffs!r:.60}."
        )
    return tuple(sorted(set(given)))


class _Examination:
    def __init__(self, found: Fit, terms: Terms, quick: bool = False) -> None:
        self.fit, self.terms, self.quick = found, terms, quick
        self.latest = Probe(Tree(0))
        self.standard = Standard(found.shape, terms, self.watch)
        self.shape = self.standard.shape

    def watch(self, shape: Shape, probe: Probe, is_trusted: bool) -> Behaviour:
        self.latest = probe
        seen = Behaviour(shape, probe, watched=not is_trusted)
        if isinstance(seen.error, NotImplementedError):
            raise seen.error
        return seen

    @cached_property
    def failures(self) -> list[Probe]:
        if not self.standard.first_failure(self.standard.probes):
            return []
        if self.standard.seems_to_have_bonus():
            self.standard = Standard(self.fit.shape, self.terms, self.watch, with_bonus=True)
            if not self.standard.first_failure(self.standard.probes):
                return []
        found, slow = [], 0
        for probe in islice(self.standard.failures(), _MOST_FAILURES):
            found.append(probe)
            slow += self.standard.fault(probe) == "endless"
            if slow == _MOST_SLOW_FAILURES:
                break
        return found

    def conclude(self) -> Diagnosis:
        if not any(map(self.standard.holds, self.standard.probes)):
            raise ValueError("Your call= returns NotImplemented for every one of the test trees.")
        if self.failures:
            report = Report(self.standard, self.fit, self.smallest(), self.failures, self.quick)
            return report.diagnosis(() if self.quick else tuple(self.other_terms()))
        form, standard = self.shape.form, self.standard
        parts = ["values"] * (form.value_at is not None) + ["moves"] * (form.move_at is not None)
        parts += ["cuts"] * (self.terms.prunes and standard.sees_cuts)
        what = listed(parts)
        verdict = f"Right {what} on all {sum(map(standard.holds, standard.probes))} test trees."
        program = self.shape.program
        if own := [n for n in self.shape.replaced if n in program.helpers.keys() - program.stubs]:
            verdict += f" Only the search was tested, and not your own {listed(own)}."
        remarks = tuple(self.remarks())
        message = " ".join(filter(None, [verdict, *remarks, how_called(self.shape)]))
        return Diagnosis(True, message, called=str(self.shape), remarks=remarks, _verdict=verdict)

    def remarks(self) -> Iterable[str]:
        standard, shape = self.standard, self.shape
        if standard.with_bonus:
            yield "It adds a bonus for a quick win, and still ranks the moves rightly."
        if standard.reorders:
            yield "It takes the moves in an order of its own, and cuts rightly for that order."
        if len(shape.starts) == 1 and not shape.convention.in_rounds and not shape.averages:
            yield f"It takes {shape.starts[0]} to move first, so only such trees were tried."
        elif not (
            standard.takes_extra_turns or self.terms.alternating or shape.convention.in_rounds
        ):
            yield "It takes the players to alternate, so no tree with an extra turn was tried."
        codes = [code for code in shape.program.codes if code.co_name in shape.program.recursive]
        asks = {shape.replaced.get(name) for code in codes for name in code.co_names}
        if shape.convention is FREE and asks & {"moves", "over", "winner"} == {"moves"}:
            yield "It stops only where there are no moves. Can your game be won before that?"
        if shape.sees_only_mates:
            yield "It looks for mate, which no tree has, so it was given the depth of the leaves."
        if standard.horizon < DEEPEST:
            yield f"It looks {standard.horizon} moves ahead, so no deeper tree was tried."
        if self.terms.prunes and not standard.sees_cuts:
            yield "Your call= reads every leaf before the search starts, so its cuts were not seen."
        first = shape.starts[0]
        run = standard.run(Probe(Tree([[[1, 4]], [[2, 3]]], first))).watched
        returns = len(list(groupby(run.every_read))) > len(run.reads)
        if returns and not (self.terms.prunes or shape.deepens):
            yield "It searches for some leaves more than once. Could it keep its results?"
        lost = standard.run(Probe(Tree([-inf if first is MAX else inf] * 2, first)))
        if (
            shape.form.move_at is not None
            and standard.holds(lost.probe)
            and lost.move is None
            and not self.terms.payoffs
        ):
            yield f"On {lost.probe.tree}, where every move loses outright, it gives no move."
        if self.terms.payoffs:
            wider = _Examination(self.fit, replace(self.terms, payoffs=()))
            if wider.failures:
                said = wording.outcome(wider.standard, wider.smallest())
                yield f"It would not do for a game with other payoffs. {said}"

    def smallest(self) -> Probe:
        """A wrong value convinces more than a wrong cut, and an ordinary tree more than an odd."""
        standard, order = self.standard, ["board-left-changed", *FINDINGS]

        def gravity(probe: Probe) -> int:
            fault = standard.fault(probe) if standard.allows(probe) else None
            return order.index("wrong-value" if fault == "raises" else fault) if fault else 99

        def rank(probe: Probe) -> tuple[Any, ...]:
            return strangeness(probe)[:4], gravity(probe)

        best = min(map(rank, self.failures))
        chosen = [probe for probe in self.failures if rank(probe) == best][:_FAILURES_SHRUNK]
        if standard.fault(chosen[0]) == "endless":
            return chosen[0]
        shrunk = [shrink(probe, lambda smaller: gravity(smaller) == best[1]) for probe in chosen]
        # On a tree with a tie, any mistake looks like one about ties.
        return min(shrunk, key=lambda probe: len(probe.at) + 3 * probe.has_tie)

    def other_terms(self) -> Iterable[str]:
        """On which it may have no fault."""
        if {"log", "sqrt"} <= self.shape.program.names:
            return ["If this is a Monte Carlo search, say so with like=mcts."]
        reads_all = (len(self.standard.run(p).reads) == len(p.leaves) for p in self.failures[:9])
        has_bounds = any(code.co_argcount > 3 for code in self.shape.program.codes)
        has_bounds |= bool(re.search("(?i)alpha|beta|α|break", self.shape.program.source))
        if self.standard.fault(self.failures[0]) == "reads-too-much" and not has_bounds:
            return ["If it is not meant to cut, say so with like=minimax."] * all(reads_all)
        return self.payoffs_that_suit()

    def payoffs_that_suit(self) -> Iterable[str]:
        """A limit may be harmless in the student's own game, and only they can say that it is."""
        standard, outcomes = self.standard, (-1, 0, 1)
        if self.terms.payoffs or standard.fault(self.failures[0]) not in WRONG_ANSWERS:
            return
        advice = "If your game's are as limited, this is no fault: list them, as in payoffs={}."
        modest = (p for p in standard.probes if all(v in _MODEST for v in p.leaves.values()))
        if not standard.with_bonus and not any(standard.failures(modest)):
            said = "It is right where the payoffs are whole numbers from −64 to 64."
            yield f"{said} {advice.format(_MODEST)}"
            return
        narrow = Standard(self.fit.shape, replace(self.terms, payoffs=outcomes), self.watch)
        likely = (probe.paying(outcomes) for probe in self.failures)
        if not any(narrow.failures(likely)) and not narrow.first_failure(narrow.probes):
            yield f"It is right where the payoffs are −1, 0 and 1. {advice.format(outcomes)}"

"""Explains a failure: the tree, the two runs side by side, the line and the name."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property, partial
from typing import Any, NamedTuple

from gamesearch._common.containment import contained
from gamesearch._common.timelimit import TooSlow
from gamesearch.diagnosis import wording
from gamesearch.diagnosis.adapter import adapter_for
from gamesearch.diagnosis.behaviour import DepthRule, reference
from gamesearch.diagnosis.findings import ADAPT, Diagnosis, Place
from gamesearch.diagnosis.naming import identify
from gamesearch.diagnosis.repair import Repair
from gamesearch.diagnosis.signs import Signs
from gamesearch.diagnosis.standard import Standard
from gamesearch.diagnosis.trial_trees import Probe, leftmost_leaf
from gamesearch.drawing.picture import Picture, side_by_side
from gamesearch.drawing.trees import draw, draw_outline
from gamesearch.mistakes.catalogue import MISTAKES, Mistake
from gamesearch.position import MIN
from gamesearch.practice.key import Key
from gamesearch.practice.marking import looks_of
from gamesearch.tracing.shapes.answers import Form
from gamesearch.tracing.shapes.inference import Fit
from gamesearch.tracing.shapes.plain_position import POSITION
from gamesearch.tracing.shapes.shape import Shape
from gamesearch.trees.outline import Spot

_SECONDS = 12


class Comparison(NamedTuple):
    """The two runs side by side, a sentence on where they part, and that place."""

    picture: Picture
    difference: str
    parting: Spot | None


def how_called(shape: Shape) -> str:
    """Left unsaid for a function that is called as the library's are."""
    needs = [each for each in shape.program.parameters if each.default is each.empty]
    is_plain = shape.convention is POSITION and len(needs) == 1 and shape.form == Form()
    return "" if is_plain and not shape.call else f"It was called {shape}."


class Report:
    """On `probe`, which is the smallest failure. A `quick` one looks for one slip, and not two."""

    def __init__(
        self, standard: Standard, fit: Fit, probe: Probe, failures: list[Probe], quick: bool
    ) -> None:
        self.standard, self.shape, self.terms = standard, standard.shape, standard.terms
        self.fit, self.probe, self.failures = fit, probe, failures
        self.repair = Repair(standard, [probe, *failures], fit, quick)
        is_misfit = self.may_be_misfit() and not self.repair.at_a_glance
        self.adapter = adapter_for(self.shape, self.terms.base.__name__) if is_misfit else ""
        runs = [standard.run(failures[0]).watched, *fit.runs]
        self.cannot_call = is_misfit and not any(run.root.children for run in runs)
        self.ours = self.key(probe)
        self.is_negamax = self.shape.form.for_mover or self.ours.reading.conventions.negamax

    def diagnosis(self, remarks: tuple[str, ...]) -> Diagnosis:
        standard, probe, adapter = self.standard, self.probe, self.adapter
        verdict, called = wording.outcome(standard, probe), how_called(self.shape)
        picture, difference, _ = self.comparison or (draw(probe.tree), "", None)
        step = "" if adapter or probe.after else f"Step through it: {self.stepper(probe)}"
        seen, right = standard.run(probe), reference(self.terms.like, standard.visible(probe).tree)
        cuts_differ = self.terms.prunes and not seen.error and seen.reads != right.leaves

        def message() -> str:
            sentences = [verdict, difference, self.lesson(), *remarks, called, step]
            return " ".join(filter(None, sentences)) + f" {ADAPT}\n\n{adapter}" * bool(adapter)

        return Diagnosis(
            False,
            message,
            lambda: self.mistake.name if self.mistake else None,
            probe.tree,
            picture,
            str(self.shape),
            "cannot-call" if self.cannot_call else standard.fault(probe),
            remarks,
            _verdict=verdict,
            _unusual_call=called,
            _on_the_tree=f"{difference} {step}".strip(),
            _lesson=self.lesson,
            _advice=wording.ABOUT_THE_WINDOW * (self.is_negamax and cuts_differ),
            _adapter=adapter,
            _locate=self.places,
        )

    @cached_property
    def mistake(self) -> Mistake | None:
        if self.fit.shape.form.value_at is None and self.shape.form.value_at is not None:
            return MISTAKES["returns-move"] if self.fit.score > 0.5 else None
        naming = partial(identify, self.standard, self.failures, self.repair, self.key)
        with suppress(TooSlow):
            return None if self.adapter else contained(_SECONDS, naming)
        return None

    def lesson(self) -> str:
        found = self.mistake
        return wording.lesson(found.title, found.lesson, self.is_negamax) if found else ""

    def places(self) -> list[Place]:
        """By a repair; or else by the run, or by an edit that mends this fault alone."""
        places = wording.places_of(self.repair.found, self.is_negamax)
        if self.cannot_call:
            return places
        if not places:
            signs = Signs(self.ours, self.standard, self.probe, self.repair.passages)
            if sign := signs.sure():
                return [wording.place_of_sign(*sign)]
            partly = wording.places_of(self.repair.in_part, self.is_negamax)
            places = [place._replace(mended={}) for place in partly]
        seen = self.places_seen()
        ideas = {place.line: place.idea for place in seen if place.idea}  # These say more.
        places = [place._replace(idea=ideas.get(place.line, place.idea)) for place in places]
        if places or seen or not self.comparison:
            return places or seen
        parting = self.comparison.parting
        sign = signs.origin(self.ours.node(parting) if parting else None)
        return [wording.place_of_sign(*sign)] if sign else []

    def places_seen(self) -> list[Place]:
        seen = self.standard.run(self.probe)
        with suppress(TooSlow):
            return contained(_SECONDS, partial(wording.place_seen, self.standard, seen))

        return []

    def key(self, probe: Probe) -> Key:
        shape = self.shape

        is_estimated = probe.depth is not None and not shape.has("evaluate")
        tree = probe.estimated if is_estimated else probe.tree
        return Key(shape, tree, _limits(probe, self.standard))

    def may_be_misfit(self) -> bool:
        """Whether it always fails before its second leaf, as on the wrong kind of state."""
        runs = [self.standard.run(self.failures[0]).watched, *self.fit.runs]
        error = runs[0].error
        is_foreign = isinstance(error, AttributeError | TypeError | NameError | LookupError)
        is_own = isinstance(error, UnboundLocalError) or "NoneType" in str(error) or self.shape.call
        return is_foreign and not is_own and all(run.error and len(run.reads) < 2 for run in runs)

    @cached_property
    def comparison(self) -> Comparison | None:
        standard, probe, ours = self.standard, self.probe, self.ours
        seen, fault = standard.run(probe), standard.fault(probe)
        is_comparable = not (probe.after or standard.with_bonus)
        if probe.depth is not None:
            is_comparable &= standard.depth_rule == DepthRule() and not standard.evaluates_itself
        if not is_comparable or not standard.sees_cuts or fault in ("endless", "wrong-depth"):
            return None
        right = Key(self.terms.like, probe.tree, {}, ours.outline)
        if probe.depth is not None:
            limits = {"depth": probe.depth, "evaluate": leftmost_leaf}
            right = Key(self.terms.base, probe.tree, limits, ours.outline)
        work = wording.written(ours, seen.value, bool(seen.error))
        solution = wording.written(right, right.trace.value)
        where, difference = wording.first_difference(
            work, right, fault == "reads-too-much" or self.terms.same_ties
        )
        if fault == "wrong-move":
            work.move, solution.move = (
                ours.outline.at.get((_hashable(seen.move),)),
                right.annotation().move,
            )
        for spot, first in _recalled(ours, probe)[:1] if self.repair.is_about_a_table else ():
            work.cuts |= set(spot.children)
            where, difference = (
                spot,
                (
                    f"{spot.label} is the same position as {first.label}, and it did not search it "
                    "again. Does what it kept from the first time still hold?"
                ),
            )
        pictures = [
            draw_outline(right.outline, looks_of(w, right, where)) for w in (work, solution)
        ]
        picture = side_by_side(*pictures, captions=["Your function", "A right one"])
        is_about_nodes = fault not in ("raises", "board-left-changed", "searches-twice")
        return Comparison(picture, difference * (is_about_nodes and not standard.reorders), where)

    def stepper(self, probe: Probe) -> str:
        shape, given = self.shape, [self.shape.program.name, repr(probe.tree)]
        for each in shape.program.parameters:  # A call that works as it is keeps its defaults.
            role = shape.roles.get(each.name)
            if role and role.kind == "mover" and each.default is not each.empty:
                mover = (role.players or shape.players)[probe.tree.turn is MIN]
                given += [f"{each.name}={mover!r}"] * (mover != each.default)
        if probe.depth is not None:
            given.append(f"depth={probe.depth}")
        if shape.call:
            name = getattr(shape.call, "__name__", "")
            given.append(f"call={name if name.isidentifier() else '...'}")
        return f"Stepper({', '.join(given)})"


def _recalled(ours: Key, probe: Probe) -> list[tuple[Spot, Spot]]:
    """Each node that took its value from a cache, with the equal one that was searched."""
    if probe.depth is not None or ours.trace.error:
        return []
    reached = (spot for spot in ours.outline.spots if spot not in ours.inner and ours.node(spot))
    searched = {spot.position: spot for spot in reversed([*ours.inner])}
    return [(spot, searched[spot.position]) for spot in reached if spot.position in searched]


def _hashable(move: Any) -> Any:
    return move if isinstance(move, int | str) else None


def _limits(probe: Probe, standard: Standard) -> dict[str, Any]:
    if probe.depth is None:
        return {}
    return {"depth": probe.depth} | (
        {"evaluate": leftmost_leaf} if standard.shape.has("evaluate") else {}
    )

"""Finds a program's shape, by trying the likely ones on a few trees."""

import heapq
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import islice, product
from statistics import fmean
from typing import Any, NamedTuple

from gamesearch._common.arguments import is_number
from gamesearch._common.containment import contained
from gamesearch._common.timelimit import TooSlow
from gamesearch.position import MAX, MIN, Position, Turn
from gamesearch.search.decision import best_move
from gamesearch.search.expectiminimax import expectiminimax
from gamesearch.tracing.observer import Observer
from gamesearch.tracing.shapes.agent_state import AGENTS
from gamesearch.tracing.shapes.answers import WHOLE, Form, forms_of
from gamesearch.tracing.shapes.free_functions import (
    FREE,
    failing_function,
    idle_evaluations,
    missing_functions,
    without_endings,
)
from gamesearch.tracing.shapes.game_object import GAME
from gamesearch.tracing.shapes.linked_nodes import BARE_NODES, CHILDLESS, NODES
from gamesearch.tracing.shapes.make_and_undo import BOARD
from gamesearch.tracing.shapes.nested_lists import LISTS
from gamesearch.tracing.shapes.parameters import (
    DEPTH,
    Role,
    player_names,
    possible_roles,
    unusual_names,
)
from gamesearch.tracing.shapes.plain_position import POSITION
from gamesearch.tracing.shapes.program import Program, source_of
from gamesearch.tracing.shapes.shape import NO_LIMIT, Call, Shape
from gamesearch.tracing.shapes.stand_in import MOVER, STARTER, Convention
from gamesearch.tracing.shapes.vocabulary import meaning
from gamesearch.trees.tree import Tree

CONVENTIONS = (POSITION, NODES, BARE_NODES, CHILDLESS, GAME, FREE, BOARD, AGENTS, LISTS)
_MOST_TRIED, _MOST_WORK, _SECONDS = 1_200, 12_000, 4
_SAYS_FOR_MOVER = r"(?i)(#|\"\"\").*\beval.*(to move|mover|relative)"
_FOR_ONE = r"max|maximi[sz]\w+|(ai|computer)(?=_|\(|'s| (is|plays|moves|starts))|white|for.x"
_SAYS_FOR_ONE = rf"(?i)(#|\"\"\"|\'\'\'|def )[^\n(]*(?<![a-z])({_FOR_ONE})(?![a-z])"
_CHOOSES = r"(?i)(get|choose|select|pick)_?(best_?)?(move|action)"
_NUMBERS_PLAYERS = (
    r"(turn|player|move|(player|move)\(\w+\)) *(==|!=|>|<) *-?[012]\b"
    r"|\* *[\w.]*(turn|player|to_move)\b|(turn|player|to_move)(\(\w+\))? *\*"
)
_TRIALS = (
    [[71, 52], [83, 64], [45, 96]],
    [[[-61, -92], [-53, -74]], [[-85, -47], [-66, -58]], [[-99, -78], [43, 55]]],
    [[-54, 88], [-72, 41], [67, 93], [49, -81]],
    [62, 87, -44],
)


class Fit(NamedTuple):
    """How well a shape does on the trial trees."""

    shape: Shape
    score: float
    """From 0, if every run fails at once, to 1 if all are right."""
    runs: list[Observer]
    rivals: tuple[Shape, ...] = ()
    """Others that did nearly as well. A slip can make the one that is meant come second."""


def fit(handed: Any, call: Call | None = None, averages: bool = False) -> Fit:
    """The shape in which a function or an agent does best, and a likely one if none does well.

    With `averages`, a search that cannot ask whose turn it is may take its opponent for chance.
    """
    if call is not None and not callable(call):
        raise ValueError(f"call is a function of your function and a tree, not {call!r:.60}.")
    program = Program(handed, call)
    shapes = iter([(0.0, Shape(program, call=call))]) if call else _candidates(program)
    fits: list[tuple[float, Fit]] = []

    def search() -> None:
        settled: list[object] = []  # the kind of state on which it first ran through
        for cost, shape in islice(shapes, _MOST_TRIED):
            if settled and shape.convention.wrap is not settled[0]:
                continue
            # An unlikely shape must be wholly right to win, or chance would explain faults away.
            fits.append((-cost / 8 - 1, Fit(shape, 0, [])))
            best = max(merit for merit, _ in fits)
            if best > 2 - cost / 8 + 0.06:  # One is right, and only as likely a one may do more.
                return
            found = tried(_adapted(shape), to_beat=best + cost / 8)
            asks = any(run.asked_turn for run in found.runs)
            if averages and not (asks and shape.convention is POSITION):
                other = tried(replace(found.shape, averages=True))
                found = other if other.score > found.score or not asks else found
            fits[-1] = (found.score * (1 + (found.score == 1)) - cost / 8, found)
            if found.score >= 0.35 and not any(run.error for run in found.runs):
                settled.append(shape.convention.wrap)
            if found.score == 1 and len(found.shape.starts) == 2:
                fits[-1] = (9, found)
                return

    with suppress(TooSlow):
        contained(_SECONDS, search)
    if not fits:  # Nothing fits, and the first run will say why.
        roles = {each.name: Role("default") for each in (*program.building, *program.parameters)}
        first = dict.fromkeys(list(roles)[:1] or ["position"], Role("state"))
        return Fit(Shape(program, roles=roles | first), 0, [])
    (merit, best), *others = sorted(fits, key=lambda pair: -pair[0])
    return best._replace(rivals=tuple(f.shape for m, f in others[:2] if m > merit - 0.3))


def tried(shape: Shape, to_beat: float = -1) -> Fit:
    """Run it on the trial trees, and read the results in the way that makes most of them right."""
    first_tree, *others = _trials(shape.averages)
    runs = [_observed(shape, first_tree)]
    if not shape.program.is_half and _is_hopeless(runs[0], shape, to_beat):
        return Fit(shape, 0, runs)
    if shape.has("depth") and not runs[0].error:
        shape = replace(shape, deepens=_deepens(shape, runs[0]))
    runs += [_observed(shape, tree) for tree in others]
    results = [(run.result, run.root.position) for run in runs if not run.error]
    results = [pair for pair in results if pair[0] is not None and pair[0] is not NotImplemented]
    forms = forms_of(results, shape.convention.moves_are_places)
    if shape.call:
        forms += forms_of(results, True)
    elif promises_a_move(shape.program, not results) and all(f.move_at is None for f in forms):
        forms = [Form(None, WHOLE, by_place=shape.convention.moves_are_places)]
    starts: list[tuple[Turn, ...]] = [(MAX, MIN)]
    if not _is_for_both(shape, runs):
        # One that asks at the leaves may be negamax, and so be for both.
        starts = starts * any(run.asked_turn for run in runs) + [(MAX,)]
        starts += [(MIN,)] * shape.program.is_half

    def score(first: tuple[Turn, ...], form: Form) -> float:
        held = [run for run in runs if run.result is not NotImplemented] or runs
        return fmean([_mark(run, form) for run in held if run.root.position.turn in first] or [0])

    starts = [(MAX,)] if shape.averages or shape.convention is AGENTS else starts
    first, form = max(product(starts, forms), key=lambda reading: score(*reading))
    return Fit(replace(shape, form=form, starts=first), score(first, form), runs)


def _deepens(shape: Shape, run: Observer) -> bool:
    """Whether it reads the leaves again and again, for as long as it is given the depth."""
    repeats = max(run.reads.values(), default=0) > NO_LIMIT / 4
    return shape.deepens or (
        repeats and len(_observed(shape, run.root.position, 4).every_read) < len(run.every_read) / 2
    )


def promises_a_move(program: Program, gives_nothing: bool = False) -> bool:
    """Whether its name, such as `getAction`, leaves no doubt of what it is to return.

    A weaker clue will do for one that `gives_nothing`.
    """
    name = program.code.co_name if program.code else ""
    words = r"(?i).*(move|action)" if gives_nothing else _CHOOSES
    returned = re.findall(r"return (.*)", _entry_of(program)) if gives_nothing else []
    # As in `return think(board)["action"]`.
    says_so = any(re.fullmatch(rf"""{words}(["']\])?""", each) for each in (name, *returned[-1:]))
    return name not in program.recursive and says_so


def _entry_of(program: Program) -> str:
    return next((source_of(f) for f in program.functions if f.__code__ is program.code), "")


def _is_for_both(shape: Shape, runs: list[Observer]) -> bool:
    """Whether its code provides for either player at the root."""
    if shape.has("mover") or any(run.root in run.asked_turn for run in runs):
        return True
    program = shape.program
    entry = _entry_of(program)
    if program.is_half or shape.call:
        return False
    # It has a branch for each player, and a flag that never changes chooses between them.
    for flag in re.findall(r"(?m)^ +(\w+) = (?:True|False)$", entry):
        is_fixed = len(re.findall(rf"\b{flag}\b[\w, ]*[|&^]?=(?!=)", entry)) == 1
        if is_fixed and re.search(r"(?i)max|white|(^|_)x|turn", flag):
            return bool(re.search(rf"if (not )?{flag}\b", entry))
    # One that asks at every other node knows that either player may be to move.
    asks_below = any(node.children for run in runs for node in run.asked_turn)
    is_for_one = shape.averages or re.search(_SAYS_FOR_ONE, entry)
    # So does one beside a `player` function: in CS50 it is to move for either.
    is_free = "play" in shape.replaced.values()
    can_ask = is_free and any("player" in each.__globals__ for each in program.functions)
    return (asks_below or can_ask) and not is_for_one


def _is_hopeless(run: Observer, shape: Shape, to_beat: float) -> bool:
    if run.error or to_beat < 0.5:
        return bool(run.error) and to_beat > 0.2
    forms = forms_of([(run.result, run.root.position)], shape.convention.moves_are_places)
    return all(_mark(run, form) < 0.6 for form in forms)


def _observed(shape: Shape, tree: Position, depth: int | None = None) -> Observer:
    files = shape.program.files if shape.program.may_loop else ()
    return Observer(tree, _MOST_WORK).run(partial(shape.run, depth=depth), files, lines=True)


def _mark(run: Observer, form: Form) -> float:
    if run.error:
        progress = 0.1 * any(node.parent for node in run.looked) + 0.05 * bool(run.reads)
        return progress + 0.04 * isinstance(run.error, RecursionError)
    answer, (value, move) = form.read(run.result, run.root.position), _right(run.root.position)
    if form.value_at is None:
        right = answer.move == move
    else:
        right = is_number(answer.value) and abs(answer.value - value) < 1e-6
    if right and (form.move_at is None or answer.move == move):
        return 1
    near = is_number(answer.value) and answer.value * value > 0
    with_bonus = near and abs(answer.value - value) < NO_LIMIT + 1
    if not any(node.position.is_terminal() for node in run.reads):
        return 0.12
    return 0.9 if right else 0.35 + 0.1 * near + 0.2 * with_bonus


@cache
def _trials(averaged: bool) -> list[Tree]:
    """Each player starts some, unless they are `averaged`, with chance in MIN's place."""
    trees = [Tree(lists, root) for root in (MAX, MIN)[: 2 - averaged] for lists in _TRIALS]

    def text(tree: Tree) -> str:
        below = ", ".join(map(text, tree.children()))
        return f"{'max' if tree.turn is MAX else 'chance'}({below})" if below else str(tree)

    return [Tree.parse(text(tree)) for tree in trees] if averaged else trees


@cache
def _right(tree: Tree) -> tuple[float, Any]:
    return expectiminimax(tree), best_move(tree, expectiminimax)


def _adapted(shape: Shape) -> Shape:
    """With a stand-in for each helper that turns out to need the student's own game."""
    program = shape.program
    while program.helpers and not shape.call:
        found: dict[str, str] = {}
        # A slip in the test for stopping may leave just one depth at which it evaluates.
        for depth in (None, 1, 3) if shape.has("depth") else (None,):
            run = _observed(shape, _trials(False)[1], depth)
            if run.error and not found:
                any_kind = shape.convention in (FREE, BOARD)
                found = failing_function(program, run.error, shape.replaced, any_kind)
            if not (found or run.reads or depth or shape.convention is POSITION):
                found = idle_evaluations(program, shape.replaced)
        if not found:
            break
        shape = replace(shape, replaced={**shape.replaced, **found})
    if shape.scores_for != MOVER:
        return shape
    for name, kind in shape.replaced.items():
        own = without_endings(source_of(program.helpers[name])) if name in program.helpers else ""
        if kind == "estimate" and re.search(r"\.turn\b|to_move|player\(", own):
            return shape
    says_so = shape.has("evaluate") and re.search(_SAYS_FOR_MOVER, program.source)
    return shape if says_so else replace(shape, scores_for="MAX")


def _candidates(program: Program) -> Iterator[tuple[float, Shape]]:
    """Every shape that makes sense, the likeliest first."""
    names = program.names | ({"value"} if program.node_classes else set())
    clues = {id(each): each.clues(names) for each in CONVENTIONS}
    strongest = max(clues.values())
    streams = [
        _shapes(program, each, min(2, (strongest - clues[id(each)]) / 3) + place / 100)
        for place, each in enumerate(CONVENTIONS)
        if clues[id(each)]
    ]
    return heapq.merge(*streams, key=lambda pair: pair[0])


def _shapes(program: Program, convention: Convention, cost: float) -> Iterator[tuple[float, Shape]]:
    replaced = missing_functions(program, convention) | _settings(program, convention)
    if convention is FREE and not (program.helpers or replaced):
        return
    players = [convention.players]
    if convention.names_players:
        players = player_names(program) or [*players, *unusual_names(program)]
        if re.search(_NUMBERS_PLAYERS, program.source):
            players += [(1, -1), (0, 1), (1, 2)]
    views = ["MAX"]
    if re.search(r"(?i)eval|heuristic|score\w*\(", program.source):
        views += [MOVER, STARTER] if convention is GAME else [MOVER]
    words = {name for name in program.names if meaning(name) in ("moves", "play", "children")}
    speaks_of_positions = not replaced and words <= {"moves", "play", "children"}
    for extra, roles in _assignments(program):
        has_game = "game" in (*replaced.values(), *(role.kind for role in roles.values()))
        is_needless = convention is GAME and not has_game and speaks_of_positions
        if is_needless or (has_game and convention is not GAME):
            continue
        for place, pair in enumerate(dict.fromkeys(players)):
            for view in views:
                shape = Shape(program, convention, roles, pair, replaced, view)
                yield cost + extra + place / 50 + (view != "MAX") / 100, shape


def _settings(program: Program, convention: Convention) -> dict[str, str]:
    """The globals, or an agent's attributes, that hold the depth, the evaluation or the game."""
    subject = program.subject
    agent = subject if program.method else getattr(subject, "__self__", None)
    evaluates = convention is not POSITION or any(meaning(n) == "estimate" for n in program.names)
    found: dict[str, str] = {}
    for name in sorted(program.names):
        is_own = agent is not None and (
            hasattr(agent, name) or bool(re.search(rf"self\.{name}\b", program.source))
        )
        if not is_own and name not in program.globals and name not in program.undefined:
            continue
        value = getattr(agent, name, None) if is_own else program.globals.get(name)
        if re.fullmatch(DEPTH, name.lower()) and (value is None or (is_number(value) and value)):
            counts = re.search(rf"self\.{name} *[-+]=", program.source)
            found |= {name: "depth"} if (is_own or evaluates) and not counts else {}
        elif name == "chess" and "from_uci" in program.names:
            found[name] = "chess"
        elif name.lower() == "game" and convention is GAME:
            found[name] = "game"
        elif convention is not POSITION and _holds_an_evaluation(name, program):
            found[name] = "estimate"
        elif is_own and meaning(name) == "estimate":
            is_method = hasattr(agent if isinstance(agent, type) else type(agent), name)
            found |= {name: "estimate"} if not is_method and not is_number(value) else {}
        elif is_own and name in ("player", "me", "side") and not callable(value):
            found[name] = "mover"
        elif name in program.undefined and name in ("X", "O"):
            found[name] = "first" if name == "X" else "second"
    return found


def _holds_an_evaluation(name: str, program: Program) -> bool:
    """A module or an object, as in `self.evaluator.evaluate(board)`."""
    methods = set(re.findall(rf"\b{name}\.(\w+)\(", program.source))
    return {*map(meaning, methods)} == {"estimate"} and not methods & program.recursive


def _assignments(program: Program) -> Iterator[tuple[float, dict[str, Role]]]:
    """Each way to give the parameters different roles, the cheapest first."""
    parameters = [*program.building, *program.parameters]
    options = [sorted(possible_roles(p, program), key=lambda pair: pair[0]) for p in parameters]
    least = [sum(each[0][0] for each in options[start:]) for start in range(len(options) + 1)]
    heap: list[tuple[float, int, tuple[int, ...], float]] = [(least[0], 0, (), 0)]
    while heap:
        _, _, chosen, cost = heapq.heappop(heap)
        roles = [options[place][choice][1] for place, choice in enumerate(chosen)]
        kinds = [role.kind for role in roles]
        if len(chosen) == len(options):
            if "state" in kinds and ("alpha" in kinds) >= ("beta" in kinds):
                yield cost - least[0], {p.name: r for p, r in zip(parameters, roles, strict=True)}
            continue
        for choice, (more, role) in enumerate(options[len(chosen)]):
            if kinds.count(role.kind) < {"default": 99, "mover": 2, "list": 3}.get(role.kind, 1):
                bound = cost + more + least[len(chosen) + 1]
                heapq.heappush(heap, (bound, -len(chosen), (*chosen, choice), cost + more))

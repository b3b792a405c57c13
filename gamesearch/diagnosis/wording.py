"""Puts a fault into words: what happened, where on the tree, which line, and the idea."""

from __future__ import annotations

import linecache
import reprlib
import traceback
from typing import Any

from gamesearch._common.arguments import is_number
from gamesearch._common.containment import describe_failure
from gamesearch.diagnosis.behaviour import Behaviour, reference
from gamesearch.diagnosis.findings import Place
from gamesearch.diagnosis.halves import UNLIKE
from gamesearch.diagnosis.passages import Edit, Passage
from gamesearch.diagnosis.shared_variables import OVERWRITTEN
from gamesearch.diagnosis.standard import WRONG_ANSWERS, Standard
from gamesearch.diagnosis.trial_trees import Probe
from gamesearch.position import MIN
from gamesearch.practice.annotation import Annotation, Claim
from gamesearch.practice.key import Key
from gamesearch.practice.marking import compare, explain
from gamesearch.search.alphabeta import alphabeta
from gamesearch.tracing.observer import Call
from gamesearch.tracing.records import unwatched
from gamesearch.tracing.shapes.agent_state import AGENTS
from gamesearch.trees.numbers import counted, show_number
from gamesearch.trees.outline import Spot
from gamesearch.trees.tree import Tree

IDEAS = {
    "name": "One of the names there is not the one that is meant. Say in words what each holds.",
    "compared": "Is that the right thing to compare with? Say in words what each name holds.",
    "returned": "Is that the right thing to hand back? Say in words what each name holds.",
    "passed": "Is that the right thing to hand down? Compare each argument with what it becomes.",
    "opposite": "MAX wants the larger and MIN the smaller. Whose choice is made there?",
    "mirror": "That would be right for the other player. Whose choice is made there?",
    "player": "Which player, or which case, is that line meant for?",
    "equality": "Say in words when that test is true. Is that when it should be?",
    "logic": "Something there is true just when it should be false. Whose turn is it, and next?",
    "turn": "How does that line know whose turn it is, and is it right at every node?",
    "condition": "Say in words when that test is true. Is that when it should be?",
    "comparison": "Try that comparison with the numbers on the tree. Is it the right way round?",
    "tie": "What should happen when the two sides are equal? A bound that ties proves nothing.",
    "none-yet": "0 is a value too, but Python takes it for false. How is “none yet” told?",
    "start": "A starting value must be worse than every payoff that a game could have.",
    "constant": "Work out on the smallest case what that number has to be.",
    "sign": "Whose view does each number there take? It changes sign just when the view changes.",
    "factor": "That number needs a factor. Whose view does it take, and how much does it count?",
    "operator": "Work that line out by hand on the tree. Is it the right operation?",
    "step": "Follow that number from the root down. Does it change once at each step, and rightly?",
    "surplus": "That line does something to a value, or leaves out moves, with no need to.",
    "swapped": "Two things there have changed places. Compare their order with where they go.",
    "not-passed": "A call knows only what it is handed. Does this one get what holds just now?",
    "keep-best": "A node must keep the best so far: neither the latest, nor one from elsewhere.",
    "function": "Is that the right function to call there?",
    "call": "A function does nothing until it is called.",
    "part": "Which part of that is needed: all of it, the value, or the move?",
    "key": "A stored result holds only for what it was worked out with. Is all of that in the key?",
    "flag": "A value at or below the α that came in is an upper bound; at or above β, a lower.",
    "stop": "A search stops going down when the game is over, and when its depth runs out.",
    "exit": "What should be left there: this child, the loop, or the function?",
    "no-return": "Every path through the function must hand a result back.",
    "no-update": "Something that was just found is not kept, so what comes next cannot use it.",
    "no-cut": "Once α and β have met, the other children cannot matter. Where is that noticed?",
    "no-undo": "Each move that is made must be taken back, on every way out of the loop.",
    "loop": "Which children should that loop take, and when should it stop?",
    "shared": "That changes something which the caller, or the next child, still needs as it was.",
    "global": "Each call needs a variable of its own, or a deeper one will overwrite it.",
    "eager": "All the children are searched there, before the first of them can cause a cut.",
    "after-move": "Whose turn is it once the move is made? The choice is the other player's.",
    UNLIKE: "MAX's half and MIN's should be mirror images. Compare them there, line by line.",
    OVERWRITTEN: "Every call shares that, so a deeper one overwrites what this one still needs.",
    "dropped": "That call changes nothing: it hands back a result, which is not kept.",
    "out-of-turn": "Every agent moves once in a round. Who is next after each ghost?",
    "unsearched": "The game goes on after that move. What is it worth once the reply is made?",
    "recalled": "That returns with no search. When is that safe, and is that asked?",
    "skipped": "Only one child is searched there. Every child counts towards the value.",
    "origin": "Say in words what this node should make of its children. Does that line do it?",
    "rounds": "A depth here counts rounds, in which every agent moves. When does a round end?",
    "fresh-window": "Each of the root's moves is searched with the same window. What is known by "
    "the second?",
    "extra": "What would happen without that statement?",
    "repeat": "Each call searches the whole subtree. Call once, and keep the result.",
    "indent": "Which block should that be in? It runs more often, or less often, than it should.",
    "order": "That happens at the wrong moment. What must come before it, and what after?",
}
ABOUT_THE_WINDOW = (
    "Look at the window. After each child, alpha rises to the best value so far, and the loop "
    "stops if alpha >= beta. When the turn changes, so does the point of view: if my window is "
    "(3, 7), what is the least, and the most, that my opponent can get?"
)


def lesson(title: str, text: str, is_negamax: bool) -> str:
    """The catalogue speaks of code in which α is always MAX's, which in negamax it is not."""
    is_sided = "α" in text and "MAX" in text
    return f"This looks like {title}. {ABOUT_THE_WINDOW if is_negamax and is_sided else text}"


def outcome(standard: Standard, probe: Probe) -> str:
    """What the function did on this tree that it should not have."""
    start = f"On {probe.tree}"
    if probe.after:
        start += f", searched straight after {probe.after},"
    if probe.depth is not None:
        unit = " (in rounds)" * (standard.shape.convention is AGENTS)
        how = " and each node evaluated by its leftmost leaf" * (not standard.evaluates_itself)
        start += f", with depth={probe.depth}{unit}{how},"
    text = f"{start} your function {_deed(standard, probe)}"
    seen = standard.run(probe)
    is_blind = not (seen.reads or seen.error) and standard.fault(probe) in WRONG_ANSWERS
    question = " It reads no payoff: does it notice that a game is over?" * is_blind
    return (text if text.endswith(("?", ".")) else f"{text}.") + question


def _deed(standard: Standard, probe: Probe) -> str:
    seen, visible, form = standard.run(probe), standard.visible(probe), standard.shape.form
    right = reference(standard.terms.like, visible.tree)
    match standard.fault(probe):
        case "endless":
            return "does not finish. Look for a loop that never ends."
        case "raises" if seen.error:
            return describe_failure(seen.error)
        case "board-left-changed":
            moves = counted(len(seen.left_at), "move")
            return f"leaves the board changed: it made {moves} that it did not take back"
        case "wrong-depth":
            return f"does not stop {counted(visible.height, 'move')} down"
        case "wrong-bonus":
            (payoff,) = probe.leaves.values()
            later = standard.score(payoff, probe.height + 2, probe)
            return (
                f"scores the payoff {_shown(payoff)} as {_shown(seen.value)}, and two moves later "
                f"as {_shown(later)}. A bonus must keep the payoffs in order and a draw at 0, and "
                "favour quick wins and slow losses"
            )
        case "wrong-value":
            wanted = standard.wanted(visible, probe)
            got = (
                seen.value
                if form.move_at is None or is_number(seen.value)
                else unwatched(seen.result)
            )
            if form.for_mover and probe.tree.turn is MIN and is_number(got) and is_number(wanted):
                return f"returns {_shown(-got + 0)}, not {_shown(-wanted + 0)} (the value for MIN)"
            return f"returns {_shown(got)}, not {_shown(wanted)}"
        case "wrong-move":
            return _wrong_move(standard, seen, visible, right.value)
        case "searches-twice":
            return "gets the value, but searches a child again, and so reads leaves more than once"
    reads = [path for path in seen.reads if path in visible.leaves]
    extra = [_shown(visible.leaves[path]) for path in reads if path not in right.leaves]
    return (
        f"gets the {'value' if form.value_at is not None else 'move'}, but reads "
        f"{counted(len(reads), 'leaf', 'leaves')}, not {len(right.leaves)}"
        + f": it reads the {''.join(extra)} needlessly"
        * (len(extra) == 1)
    )


def _wrong_move(standard: Standard, seen: Behaviour, visible: Probe, best: float) -> str:
    moves = visible.tree.moves()
    if seen.move is None:
        return "gives no move"
    if not any(type(move) is type(seen.move) and move == seen.move for move in moves):
        return f"gives the move {_shown(unwatched(seen.move))}, which is not one of the root's"
    place = moves.index(seen.move)
    which = f"the {('first', 'second', 'third')[place]} move" if place < 3 else f"move {place + 1}"
    worth = _shown(standard.worth(visible, seen.move))
    return f"chooses {which}, which is worth {worth}, and could have {_shown(best)}"


def written(run: Key, value: Any, failed: bool = False) -> Annotation:
    """A run as pencil work, with the function's real answer at the root."""
    work = run.annotation()
    work.move = None
    if not run.reading.conventions.has_window:
        work.alphas, work.betas = {}, {}
    if failed:
        work.cuts = set()
    for spot in list(work.values):
        node = run.node(spot)
        if node and run.reading.conventions.returned(node) is None:
            del work.values[spot]
    if is_number(value):
        work.values[run.outline.root] = Claim("=", value)
    return work


def first_difference(work: Annotation, right: Key, cuts: bool) -> tuple[Spot | None, str]:
    """Where the run parts from the right one. Without `cuts`, reading more is no fault."""
    for item in compare(work, right, windows=False):
        is_wrong = item.verdict == "wrong" and item.kind in ("value", "extra cut")
        if is_wrong or (cuts and item.kind == "missing cut"):
            return item.where, explain(item, work, right, you="it")
    return None, ""


def places_of(edits: tuple[Edit, ...], is_negamax: bool) -> list[Place]:
    places, kinds = [], {edit.kind for edit in edits}
    for edit in sorted(edits, key=lambda edit: edit.line):
        passage, patch = edit.passage, edit.patches[0]
        if edit.kind == OVERWRITTEN and patch.start == patch.end:
            continue  # This function only calls the one that overwrites.
        # Two edits may change one line, which then has both changes.
        mended = passage.mended([p for e in edits if e.passage is passage for p in e.patches])
        own = {p.line: mended[p.line] for p in edit.patches if OVERWRITTEN not in kinds}
        own = {line: text for line, text in own.items() if text != passage.lines[line]}
        text, is_gap = passage.lines[edit.line].strip(), patch.start == patch.end
        function = passage.function_at(edit.line)
        is_window = edit.kind in ("swapped", "sign", "not-passed") and "beta" in patch.text
        idea = ABOUT_THE_WINDOW if is_negamax and is_window else IDEAS[edit.kind]
        places.append(
            Place(
                edit.line,
                function,
                text,
                idea,
                own,
                "Something is missing near" if is_gap else "Look at",
            )
        )
    merged: dict[tuple[str, int], Place] = {}  # Two edits on one line are one place.
    for place in places:
        first = merged.setdefault((place.function, place.line), place)
        merged[place.function, place.line] = first._replace(mended={**first.mended, **place.mended})
    return [*merged.values()]


def place_of_sign(kind: str, passage: Passage, line: int) -> Place:
    opening = "No small change mends it. The wrong result comes from" * (kind == "origin")
    text = passage.lines[line].strip()
    return Place(line, passage.function_at(line), text, IDEAS[kind], {}, opening or "Look at")


def place_seen(standard: Standard, seen: Behaviour) -> list[Place]:
    """With no repair to go by, a line that the run itself points to."""
    files = seen.shape.program.files
    if seen.error and isinstance(seen.error, Exception):
        own = [f for f in traceback.extract_tb(seen.error.__traceback__) if f.filename in files]
        return [Place(f.lineno, f.name, f.line) for f in own[-1:] if f.lineno and f.line]
    if call := seen.repeat or _with_a_fresh_window(standard, seen):
        caller = seen.calls[call.caller].name if call.caller >= 0 else ""
        code = next((c for c in seen.shape.program.codes if c.co_name == caller), None)
        if code and (text := linecache.getline(code.co_filename, call.line).strip()):
            return [
                Place(call.line, caller, text, IDEAS["repeat" if seen.repeat else "fresh-window"])
            ]
    return []


def _with_a_fresh_window(standard: Standard, seen: Behaviour) -> Call | None:
    """The root's call for a move, if it cuts below each move just as if that were the only one."""
    if standard.fault(seen.probe) != "reads-too-much":
        return None
    first = seen.probe.tree.turn
    probe = Probe(Tree([[3], [[4, 1], [5, 9]], [[2, 0], [[1, 8]], 7], [2, 8]], first))
    probe = probe.with_leaves(lambda _, value: -value if first is MIN else value)
    below = {move: reference(alphabeta, probe.tree.play(move)) for move in probe.tree.moves()}
    apart = {(move, *path) for move, run in below.items() for path in run.leaves}
    calls = (call for call in seen.calls if call.name in seen.shape.program.recursive)
    opening = (call for call in calls if len(call.node.path) == 1)
    return next(opening, None) if set(standard.run(probe).reads) == apart else None


def _shown(value: Any) -> str:
    return show_number(value) if is_number(value) else reprlib.repr(value)

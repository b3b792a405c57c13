"""Marks pencil work against a key, and names the mistake that it matches."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import inf
from statistics import fmean
from typing import Any, Literal, NamedTuple

from gamesearch.drawing.nodes import Look, who_moves
from gamesearch.mistakes.catalogue import MISTAKES, Mistake
from gamesearch.mistakes.mutants import library_twin, mutants
from gamesearch.position import CHANCE, MAX, MIN
from gamesearch.practice import half_done
from gamesearch.practice.annotation import Annotation, Claim
from gamesearch.practice.key import MOST_NODES, Key
from gamesearch.practice.misunderstandings import TUPLE_SLIPS, Slip, backed_up
from gamesearch.search.decision import Search
from gamesearch.tracing.conventions import Window
from gamesearch.tracing.narrator import listed
from gamesearch.tracing.proven_bounds import same
from gamesearch.tracing.recorder import Limits, record
from gamesearch.trees.numbers import counted, show_number, show_payoffs
from gamesearch.trees.outline import Spot

Kind = Literal["value", "sign", "window", "missing cut", "extra cut", "cut", "move"]
Verdict = Literal["right", "wrong", "blank"]


class Item(NamedTuple):
    """One thing to be marked. For a cut, `spot` is the node below the edge."""

    spot: Spot
    kind: Kind
    verdict: Verdict

    @property
    def where(self) -> Spot:
        """The node at which the decision is made."""
        return self.spot.parent if "cut" in self.kind and self.spot.parent else self.spot


@dataclass
class Marking:
    """Every item in the order in which the search meets it, and what to tell the student."""

    items: list[Item]
    mistake: Mistake | Slip | None
    message: str
    """Its first sentence stands alone, and is about `first_open`."""

    @property
    def ok(self) -> bool:
        return all(item.verdict == "right" for item in self.items)

    @property
    def share(self) -> float:
        """How much is right. Cuts count for half; an edge rightly left uncut earns nothing."""
        cuts = [item.verdict == "right" for item in self.items if "cut" in item.kind]
        others = [item.verdict == "right" for item in self.items if "cut" not in item.kind]
        return fmean([fmean(part) for part in (cuts, others) if part] or [0])

    @property
    def first_wrong(self) -> Item | None:
        return next((item for item in self.items if item.verdict == "wrong"), None)

    @property
    def first_open(self) -> Item | None:
        """What to attend to next: the first thing that is wrong, or else the first that is left."""
        return self.first_wrong or next((i for i in self.items if i.verdict == "blank"), None)


def mark(work: Annotation, key: Key, windows: bool) -> Marking:
    """Mark everything written. Unless `windows` is set, α and β may be left blank."""
    items = list(compare(work, key, windows))
    if not half_done.is_finished(work, key):
        items = [i._replace(verdict="blank") if _is_under_way(i, work, key) else i for i in items]
    wrong = [item for item in items if item.verdict == "wrong"]
    if work.is_blank() and items:
        return Marking(items, None, "Nothing is written on the tree yet.")
    mistake = _identify(work, key, wrong) if wrong else None
    sentences = [explain(wrong[0], work, key)] if wrong else []
    if mistake:
        sentences.append(f"This looks like {mistake.title}. {mistake.pencil_lesson}")
    left = list(dict.fromkeys(_in_words(i, work, key) for i in items if i.verdict == "blank"))
    if left and not wrong:
        sentences.append(f"Right so far: go on with {left.pop(0)}.")
    if left:
        sentences.append(f"Still to fill in: {listed(left, most=4)}.")
    cuts = f", with {counted(len(key.cuts), 'cut')}" if key.cuts else ""
    return Marking(items, mistake, " ".join(sentences) or f"All correct{cuts}.")


def compare(work: Annotation, key: Key, windows: bool, spot: Spot | None = None) -> Iterator[Item]:
    """The items of a subtree. What is written where the search never goes is passed over."""
    spot = spot or key.outline.root
    if spot not in key.inner:
        if key.node(spot) and spot in work.values:  # a node at the depth limit
            yield _value_item(work, key, spot)
        return
    window = _window_item(work, key, spot, windows)
    inherited = work.betas if spot.position.turn is MAX else work.alphas
    arrived = key.arrival(spot)[spot.position.turn is MAX]
    wrong_on_arrival = window and spot in inherited and inherited[spot] != arrived
    if window and wrong_on_arrival:
        yield window
    for child in spot.children:
        if child in key.cuts:
            made = child in work.cuts
            begun = spot in work.values or half_done.has_values(work, child)
            missing = Item(child, "missing cut", "wrong" if begun else "blank")
            yield Item(child, "cut", "right") if made else missing
        elif child in work.cuts:
            yield Item(child, "extra cut", "wrong")
        else:
            yield from compare(work, key, windows, child)
    yield _value_item(work, key, spot)
    if window and not wrong_on_arrival:
        yield window
    if not spot.parent and key.best_moves:
        right = work.move in key.best_moves
        yield Item(spot, "move", "right" if right else "wrong" if work.move else "blank")


def explain(item: Item, work: Annotation, key: Key, you: str = "you") -> str:
    """Where the work goes wrong and why, without the right number."""
    spot, here = item.spot, item.where
    turn, name = here.position.turn, here.label
    if key.reading.shared and turn is not CHANCE and "cut" not in item.kind:
        rule = f"{who_moves(here.position)} takes the first child that pays them the most"
        if item.kind == "move":
            return f"That is not the move. At {name}, {rule}."
        return f"At {name} {you} gave {shown(work.values[spot])}, but {rule}, with its whole tuple."
    if item.kind == "missing cut":
        reason = key.said("cut", here).partition(". ")[2]
        return f"At {name} {you} went on to {spot.label}, which need not be read. {reason}"
    if item.kind == "extra cut":
        why = why_no_cut(key, spot, "Here" if you == "you" else "There a right search has")
        return f"At {name} {you} cut {spot.label}, which has to be read. {why}"
    if item.kind == "sign":
        if work.values[spot].relation == "=":
            return f"At {name} the number is right, but a cut makes it a bound: add ≤ or ≥."
        return (
            f"At {name} the number is right, but the leaves read do not prove that kind of bound."
        )
    if item.kind == "window":
        own, other = ("α", "β") if turn is MAX else ("β", "α")
        faulty = [
            end for end, verdict in bound_verdicts(work, key, spot).items() if verdict == "wrong"
        ]
        start = f"as they stand at {here.parent.label}" if here.parent else "as −∞ and ∞"
        changes = f"{turn} changes {own} only when a child is better for {turn}"
        stays = f"{turn} never changes {other}, so it stays as it arrived"
        if len(faulty) == 2:
            return f"At {name}, α and β are both wrong. They start {start}. {changes}. {stays}."
        why = changes if faulty == [own] else stays
        return f"At {name}, {faulty[0]} is wrong: {why}. α and β start {start}."
    if item.kind == "move" and work.move:
        said = f"The move to {work.move.label} is not a best move for {turn}."
        claim = work.values.get(work.move)
        if claim and claim.relation == ("≤" if turn is MAX else "≥"):
            bound = f"at {'most' if turn is MAX else 'least'} {show_number(claim.number)}"
            return f"{said} The search shows only that {work.move.label} is worth {bound}."
        return said
    rule = {
        MAX: "a MAX node, worth the largest of the children that are read",
        MIN: "a MIN node, worth the smallest of the children that are read",
        CHANCE: "a chance node, worth the sum of each outcome's value times its probability",
    }[turn]
    if spot not in key.inner:
        rule = "at the depth limit, where the evaluation is used"
    joint = ", but" if you == "you" else "."
    return f"At {name} {you} gave {shown(work.values[spot])}{joint} {name} is {rule}."


def bound_verdicts(work: Annotation, key: Key, spot: Spot) -> dict[str, Verdict]:
    """The verdict on a node's α and on its β, each by itself."""
    written = work.alphas.get(spot), work.betas.get(spot)

    def against(window: Window) -> list[Verdict]:
        pairs = zip(written, window, strict=True)
        return ["blank" if w is None else "right" if same(w, end) else "wrong" for w, end in pairs]

    # Of two windows that are as near, the one that has the bound which the node cannot change.
    inherited = spot.position.turn is MAX
    verdicts = map(against, key.accepted_windows(spot))
    nearest = min(verdicts, key=lambda pair: (pair.count("wrong"), pair[inherited] == "wrong"))
    return dict(zip("αβ", nearest, strict=True))


def why_no_cut(key: Key, child: Spot, opening: str = "Here") -> str:
    """Why the search must go on to this child."""
    parent, node = child.parent, key.node(child)
    assert parent and node
    if key.reading.is_bounded:
        return "Given what has been read, it could still change the root's value."
    if parent.position.turn is CHANCE:
        return "Every outcome counts towards an average."
    if child is parent.children[0]:
        return f"Nothing is known about {parent.label} until its first child has been read."
    if node not in key.reading.windows:
        return "This search reads every leaf."
    window = key.reading.windows[node][0]
    if window.alpha == window.beta:
        return f"{opening} {window}, and under this problem's rule a tie does not cut."
    return f"{opening} {window}. A value between the two could still change the choice above."


def shown(claim: Claim) -> str:
    if claim.payoffs:
        return show_payoffs(claim.payoffs)
    return f"{claim.relation} {show_number(claim.number)}".removeprefix("= ")


def looks_of(work: Annotation, key: Key, lit: Spot | None = None) -> dict[Spot, Look]:
    """The work as it appears on a picture."""
    looks: dict[Spot, Look] = {}
    for spot in key.outline.spots:
        above = looks[spot.parent] if spot.parent else Look()
        look = looks[spot] = Look(
            cut=spot in work.cuts, principal=spot is work.move, lit=spot is lit
        )
        look.unread = look.cut or above.unread
        look.value = shown(work.values[spot]) if spot in work.values else ""
        if spot in work.alphas or spot in work.betas:
            alpha, beta = (
                show_number(b[spot]) if spot in b else "?" for b in (work.alphas, work.betas)
            )
            look.window = alpha, beta
    return looks


def mistaken_keys(
    key: Key, programs: Iterable[tuple[Mistake, Search]]
) -> Iterator[tuple[Mistake, Key]]:
    """How each mistaken program works the same problem."""
    for mistake, program in programs:
        theirs = Key(program, key.trace.position, _limits_of(key), key.outline)
        if not theirs.trace.error:
            yield mistake, theirs


def window_differences(work: Annotation, theirs: Key) -> int:
    """Mistakes that read the same leaves are told apart by what they do with α and β."""
    written = theirs.annotation()
    pairs = (work.alphas, written.alphas), (work.betas, written.betas)
    return sum(ours[spot] != other.get(spot) for ours, other in pairs for spot in ours)


def _is_under_way(item: Item, work: Annotation, key: Key) -> bool:
    test = {
        "value": half_done.is_value_so_far,
        "sign": half_done.is_value_so_far,
        "window": half_done.is_window_so_far,
        "missing cut": half_done.is_cut_to_come,
    }.get(item.kind)
    return item.verdict == "wrong" and test is not None and test(work, key, item.spot)


def _in_words(item: Item, work: Annotation, key: Key) -> str:
    """Something left to do. A cut is given away only to one who has found it."""
    here = item.where
    if item.kind == "move":
        return "the move"
    if item.kind == "window":
        ends = [end for end, it in bound_verdicts(work, key, here).items() if it != "right"]
        begun = "the last " * (here in work.alphas and here in work.betas)
        return f"{begun}{' and '.join(ends)} at {here.label}"
    if "cut" in item.kind and here in work.values and key.accepts_value(here, work.values[here]):
        return f"the edges under {here.label}"
    return f"the {'final ' * (here in work.values)}value of {here.label}"


def _value_item(work: Annotation, key: Key, spot: Spot) -> Item:
    claim = work.values.get(spot)
    if not claim or key.accepts_value(spot, claim):
        return Item(spot, "value", "right" if claim else "blank")
    return Item(spot, "sign" if key.accepts_number(spot, claim.number) else "value", "wrong")


def _window_item(work: Annotation, key: Key, spot: Spot, required: bool) -> Item | None:
    accepted = key.accepted_windows(spot)
    written = work.alphas.get(spot), work.betas.get(spot)
    if not accepted or (written == (None, None) and not required):
        return None
    for window in accepted:
        if all(ours is None or same(ours, end) for ours, end in zip(written, window, strict=True)):
            return Item(spot, "window", "blank" if None in written and required else "right")
    return Item(spot, "window", "wrong")


def _identify(work: Annotation, key: Key, wrong: list[Item]) -> Mistake | Slip | None:
    if key.reading.shared:
        claims = work.values.items()
        for slip, rule in TUPLE_SLIPS.items() if any(i.kind == "value" for i in wrong) else ():
            if all(claim.payoffs == backed_up(spot.position, rule) for spot, claim in claims):
                return slip
        return None
    if not work.values:
        return None
    if all(_takes_bound_as_exact(item, work, key) for item in wrong):
        return MISTAKES["bound-as-exact"]
    is_about_search = any(item.kind not in ("sign", "move") for item in wrong)
    if is_about_search and (mistake := _nearest_mistake(work, key, wrong[0].spot)):
        return mistake
    return MISTAKES["bound-as-exact"] if _takes_bound_as_exact(wrong[0], work, key) else None


def _nearest_mistake(work: Annotation, key: Key, first_wrong: Spot) -> Mistake | None:
    """Of the mistakes that would write this, the first that differs least in α and β."""
    programs = (
        (mistake, program)
        for mistake, program in mutants(library_twin(key.function))
        if _may_follow(work, key, program)
    )
    nearest, fewest = None, inf
    for mistake, theirs in mistaken_keys(key, programs) if key.outline.root in work.values else ():
        if _differs_at(work, theirs, first_wrong):
            continue
        if _follows(work, theirs) and (differences := window_differences(work, theirs)) < fewest:
            nearest, fewest = mistake, differences
            if not differences:
                break
    return nearest


def _differs_at(work: Annotation, theirs: Key, spot: Spot) -> bool:
    """A quick test at one node, which spares comparing them all."""
    if not spot.parent or spot not in theirs.inner:
        return False
    items = _value_item(work, theirs, spot), _window_item(work, theirs, spot, False)
    return any(item and item.verdict == "wrong" and item.kind != "sign" for item in items)


def _may_follow(work: Annotation, key: Key, program: Search) -> bool:
    """A quick test, with no record of variables: it has the same cuts, and the same answer."""
    run = record(program, key.trace.position, (), _limits_of(key), Limits(MOST_NODES, frames=False))
    if run.error or not isinstance(run.value, int | float):
        return False
    cuts, answer = {spot.path for spot in work.cuts}, work.values[key.outline.root].number
    return (
        (answer == run.value or abs(answer - run.value) < 0.01 * max(1, abs(answer)))
        and cuts.isdisjoint(run.visited)
        and cuts.issuperset(path for path in run.pruned if path in key.outline.at)
    )


def _limits_of(key: Key) -> dict[str, Any]:
    return {name: given for name, given in key.arguments.items() if name in ("depth", "evaluate")}


def _takes_bound_as_exact(item: Item, work: Annotation, key: Key) -> bool:
    if item.kind == "sign":
        return work.values[item.spot].relation == "="
    chosen = key.node(work.move) if item.kind == "move" and work.move else None
    returned = key.reading.conventions.returned
    return bool(chosen and returned(chosen) == returned(key.trace.root))


def _follows(work: Annotation, theirs: Key) -> bool:
    """Whether the work is complete, and is what this mistaken run would write."""
    root, final = theirs.outline.root, theirs.trace.value
    if root not in work.values or not isinstance(final, int | float):
        return False
    returned = theirs.reading.conventions.returned(theirs.trace.root)
    only_the_answer_is_wrong = returned is not None and returned != final
    for item in compare(work, theirs, windows=False):
        if item.kind == "value" and item.spot is root and only_the_answer_is_wrong:
            continue
        if item.verdict != "right" and item.kind not in ("sign", "move"):
            return False
    return not only_the_answer_is_wrong or work.values[root].number == final

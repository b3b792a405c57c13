"""What each parameter of a search may be for. Names and uses are clues; trying decides."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable
from inspect import Parameter
from math import inf
from typing import Any, NamedTuple

from gamesearch.position import MAX, MIN
from gamesearch.tracing.shapes.program import Program
from gamesearch.tracing.shapes.stand_in import Players
from gamesearch.tracing.shapes.vocabulary import meaning


class Role(NamedTuple):
    """`kind` is one of `FIXED`, or state, game, depth, mover, evaluate, cutoff, agents, default."""

    kind: str
    players: Players | None = None
    """What the mover is passed as. None is the way that the game names its players."""


FIXED: dict[str, Callable[[], Any]] = {
    "alpha": lambda: -inf,
    "beta": lambda: inf,
    "window": lambda: (-inf, inf),
    "ply": lambda: 0,
    "table": dict,
    "list": list,
    "counts": lambda: defaultdict(int),
}
DEPTH = r"(max|search)?_?(depth|ply|plies)(_?(limit|left|remaining))?|(limit|horizon|lookahead)"
_CERTAIN = {
    "alpha": r"alpha|α|alfa",
    "beta": r"beta|β",
    "game": r"game|problem|rules",
    "state": r"(game_?|current_?|root_?)?(state|position|pos|board|node|tree|root)",
    "depth": r"max_?(depth|ply|plies)|(depth|plies)_?(limit|left|remaining)|limit|horizon",
    "cutoff": r"(is_?)?cut_?off(_?test|_?fn)?",
    "agents": r"(num|n)_?agents",
    "window": r"window|bounds",
    "table": r"cache|memo|table|tt|transpositions?(_?table)?",
    "counts": r"stats|counters?|counts",
}
_LIKELY = {
    "alpha": r"a|lo|low|lower|floor|.*alpha.*",
    "beta": r"b|hi|high|upper|ceiling|.*beta.*",
    "state": r"[snptb]|.*(state|board|node|tree|pos).*",
    "game": r"g",
    "depth": r"d|.*(depth|prof[ou]nd|tiefe|diepte).*|prof|plies|remaining|left",
    "ply": r"ply|level|.*depth.*",
    "list": r"path|visited|seen|log|order|history|line|trace|pruned|leaves",
    "evaluate": r"f|fn|.*(value|util).*",
    "mover": r"player|turn|side|who|mover|me|.*(player|turn).*",
}
_USES = {
    "alpha": r"\b{0} *= *max\(|-\w+, *-{0}\b|\b{0} >=? \w+:\s*(break|return)",
    "beta": r"\b{0} *= *min\(|-{0}, *-\w|>=? {0}:\s*(break|return)",
    "state": r"\b{0}\.\w|\bin {0}\b|(isinstance|type|len)\({0}\b",
    "game": r"\b{0}\.(actions|result|to_move)\(\w",
    "depth": r"\b{0} *-=? *1\b|(\b[dink]|depth|ply|plies|level|len\(\w+\)) *(==|>=) *{0}\b",
    "ply": r"\b{0} *\+=? *1\b",
    "evaluate": r"(?<![.\w]){0}\(",
    "mover": r"\bnot {0}\b|\bif {0}( else|:)|[(,] *-{0} *[,)]|\b{0} \*|\b{0} (==|is) [\"'A-Z]",
}
_FLAG, _SIGN, _INDEX = (True, False), (1, -1), (0, 1)
_PAIRS = [
    *(("MAX", "MIN"), ("X", "O"), ("WHITE", "BLACK"), ("AI", "HUMAN"), ("AI", "PLAYER")),
    *(("COMPUTER", "HUMAN"), ("MAXIMIZER", "MINIMIZER"), ("PLAYER", "OPPONENT")),
    *(("MAX_PLAYER", "MIN_PLAYER"), ("PLAYER_X", "PLAYER_O"), ("ME", "OPPONENT")),
]


def player_names(program: Program) -> list[Players]:
    """The pairs of values that the program seems to use for MAX and MIN."""
    known = {name.upper(): value for name, value in program.globals.items()}
    for function in program.functions:  # It may mention only one of a pair.
        names = {name for pair in _PAIRS for name in pair} & function.__globals__.keys()
        known |= {name: function.__globals__[name] for name in names}
    known = {name: value for name, value in known.items() if not callable(value)}
    used = {name.upper() for name in program.globals}
    found = [
        (known[first], known[second])
        for first, second in _PAIRS
        if used & {first, second} and known.keys() >= {first, second}
    ]
    constants = [each for code in program.codes for each in code.co_consts]
    said = " ".join(re.findall(r"print\(.*", program.source))
    constants = [c for c in constants if str(c) not in said or _is_compared(c, program)]
    constants += [each.default for each in program.parameters]
    for text in dict.fromkeys(each for each in constants if isinstance(each, str)):
        case = str.upper if text.isupper() else str.lower if text.islower() else str.title
        found += [(case(a), case(b)) for a, b in _PAIRS if text.upper() in (a, b)]
    plain = [pair for pair in found if all(isinstance(each, Hashable) for each in pair)]
    return list(dict.fromkeys(plain))


def _is_compared(text: object, program: Program) -> bool:
    return bool(re.search(rf"[=!]= *[\"']{re.escape(str(text))}[\"']", program.source))


def unusual_names(program: Program) -> list[Players]:
    """For a search that names no usual pair: what it compares a turn with, or takes for true."""
    asked = r"(?:turn|player|to_move|who|side)\w*(?:\([\w.]*\))?"
    compared = re.findall(
        rf"""{asked} *(?:==|!=|is|is not) *(["']\w+["']|[A-Z]\w*)""", program.source
    )
    known = (each for each in compared if each in program.globals or not each.isidentifier())
    values = (program.globals.get(each, each.strip("\"'")) for each in known)
    names = [*dict.fromkeys(each for each in values if isinstance(each, Hashable))]
    first, second, *_ = *names, "the other player", None
    is_tested = re.search(rf"\bif (not )?[\w.]*{asked}( else|:)", program.source)
    is_usual = compared and compared[0] in dict(_PAIRS)  # WHITE is MAX, even with no BLACK.
    orders = [(first, second), (second, first)][: 1 if is_usual else 2]
    return orders * bool(names) + [_FLAG] * bool(is_tested)


def possible_roles(parameter: Parameter, program: Program) -> list[tuple[float, Role]]:
    """Each role with its cost: the less it is expected, the more."""
    roles = _roles(parameter, program)
    # Where payoffs are for the player at the root, that player maximises, whichever it is.
    is_relative = re.search(r"utility\(\w+, ", program.source)
    flags = [cost for cost, role in roles if is_relative and role == Role("mover", _FLAG)]
    return [*roles, *((cost + 0.2, Role("mover", (True, True))) for cost in flags[:1])]


def _roles(parameter: Parameter, program: Program) -> list[tuple[float, Role]]:
    """A name that leaves no doubt gets one role.

    Otherwise a search that swaps `alpha` and `beta`, or minimises when `is_max`, would be called in
    the way that hides its fault.
    """
    name, default = parameter.name.lower(), parameter.default
    certain = next((kind for kind, words in _CERTAIN.items() if re.fullmatch(words, name)), "")
    if meaning(name) == "estimate" and not isinstance(default, bool | int | float | str):
        return [(0, Role("evaluate"))]
    if certain and default is parameter.empty:
        # Some call the position the game.
        return [(0, Role(certain)), *[(0.5, Role("state"))] * (certain == "game")]
    costs = {
        kind: 2.0
        - bool(re.fullmatch(_LIKELY.get(kind, ""), name))
        - bool(re.search(_USES.get(kind, "(?!)").format(parameter.name), f" {program.source}"))
        for kind in ("state", "depth", "alpha", "beta", "mover", "evaluate", "game", "ply", "list")
    }
    if default is not parameter.empty:
        return _optional_roles(name, default, certain, costs, program)
    if named := _named_turns(name, program):
        return named
    if "depth" in name or name == "ply":
        up = costs["ply"] / 2 + 0.1 + 1.5 * (costs["depth"] < costs["ply"])
        counts_down = re.search(rf"\b{parameter.name} *-=? *1\b", program.source)
        is_down = counts_down and re.search(rf"\b{parameter.name} *(==|<=) *0\b", program.source)
        is_sure = is_down and costs["depth"] < costs["ply"]
        return [(costs["depth"] / 2, Role("depth")), (up, Role("ply"))][: 1 if is_sure else 2]
    if re.search(rf"\b{parameter.name} (==|is|!=) (True|False)", program.source):
        return [(0, Role("mover", _FLAG)), (0.5, Role("mover", (False, True)))]
    # Where its name and its use agree, a role that neither suggests could only hide a fault.
    most = 1 if min(costs.values()) == 0 else 2
    roles = [(cost + (kind == "list"), Role(kind)) for kind, cost in costs.items() if cost <= most]
    if costs["mover"] > most:
        return roles
    pairs: list[Players | None] = [_FLAG, None, _SIGN, _INDEX, (False, True), (1, 2)]
    if re.match(r"_?min(_|[A-Z]|imi[sz])", program.name):  # MIN's half is told whom it is against.
        pairs.append((MIN, MAX))
    pairs = [*player_names(program), *pairs]
    literals = re.findall(rf"""\b{parameter.name} *[=!]= *(-?\d+|["']\w+)""", program.source)
    meant = {each.strip("\"'") if each[0] in "\"'" else int(each) for each in literals}
    is_flag = re.search(rf"\bnot {parameter.name}\b", program.source)
    counted = [pair for pair in pairs if pair and isinstance(pair[0], bool) == bool(is_flag)]
    for total in re.findall(rf"[(,=] *(\d?) *- *{parameter.name}\b", program.source)[:1]:
        # `3 - player` turns 1 and 2 into each other.
        counted = [p for p in counted if type(p[0]) is int and sum(p) == int(total or 0)]
    if fitting := [pair for pair in counted if meant & {*pair}]:
        pairs, roles = [*fitting], [each for each in roles if each[1].kind != "mover"]
    elif any(isinstance(each, int) for each in meant):
        pairs = [pair for pair in pairs if not pair or isinstance(pair[0], int)]
    elif re.search(rf"\bnot {parameter.name} *[,)]", program.source):
        pairs = [pair for pair in pairs if pair and not all(pair)]
        roles = [(cost, role) for cost, role in roles if role.kind != "mover"]
    for place, pair in enumerate(pairs):
        roles.append((costs["mover"] + 0.1 + place / 10, Role("mover", pair)))
    return [*roles, (3, Role("table"))]


def _named_turns(name: str, program: Program) -> list[tuple[float, Role]]:
    is_number = re.search(rf"(?i)[<>]=? *{name}\b|\b{name} *([<>]|- *1\b)", program.source)
    if re.search(r"max|white", name) and "depth" not in name and not is_number:
        return [(0, Role("mover", _FLAG)), *([(1, Role("mover"))] * ("player" in name))]
    if re.search(r"(^|_|is)min(i|_|$)", name):
        return [(0, Role("mover", (False, True)))]
    if re.fullmatch(r"colou?r|sign|.*multiplier", name):
        own = [(0.6, Role("mover", pair)) for pair in player_names(program)]
        return [(0, Role("mover", _SIGN)), (0.5, Role("mover", _FLAG)), *own]
    if re.fullmatch(r"agent_?(index|idx|id)?", name):
        return [(0, Role("mover", _INDEX))]
    return []


def _optional_roles(
    name: str, default: Any, certain: str, costs: dict[str, float], program: Program
) -> list[tuple[float, Role]]:
    """A default is part of the program, and stays, unless it says how deep or whose turn."""
    leave = (0.0, Role("default"))
    if certain in ("state", "game", "depth") or (certain == "cutoff" and callable(default)):
        return [(0, Role(certain))]
    if certain:
        return [leave]
    if default is None or (type(default) in (int, float) and default > 0):
        is_counted_up = default in (1, None) and costs["ply"] < costs["depth"]
        if re.fullmatch(f"{DEPTH}|d", name):
            return [leave if is_counted_up else (0, Role("depth"))]
        if costs["depth"] < min(2, costs["ply"]) and default != inf:
            return [(0, Role("depth")), (0.1, Role("default"))]
    if costs["evaluate"] < 2 and (default is None or callable(default)):
        return [(0.1, Role("evaluate")), (0.2 * (costs["evaluate"] == 0), Role("default"))]
    pairs = [*player_names(program), _FLAG, (False, True), _SIGN, _INDEX, (MAX, MIN)]
    fitting = [pair for pair in pairs if type(pair[0]) is type(default) and pair[0] == default]
    named = [role for _, role in _named_turns(name, program) if role.players in fitting]
    if named:
        return [(0, named[0])]
    if "depth" in name or name in ("ply", "level"):
        return [leave]
    return [
        (0.2 * (costs["mover"] < 2 and default != 0), leave[1]),
        *((0.1, Role("mover", p)) for p in fitting),
    ]

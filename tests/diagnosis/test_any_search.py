"""Searches of every shape: the right ones pass, and a slip in one is caught at its line."""

import copy
import runpy
from math import inf

import pytest

from gamesearch import MAX, MIN, Tree, alphabeta, alphabeta_strict, minimax, trace
from gamesearch.checks import Wrong, diagnose, expect_like, faulty
from gamesearch.tracing.recorder import answer_of
from tests.diagnosis.slips import DOUBLE, SINGLE
from tests.diagnosis.written import RIGHT, load, run_cell, slipped, text_of


def mended(source, found):
    lines = enumerate(source.splitlines(), 1)
    return "\n".join(found.repairs.get(number, line) for number, line in lines)


@pytest.mark.slow
@pytest.mark.parametrize("name", RIGHT)
def test_a_right_search_of_any_shape_passes(name):
    found = diagnose(*load(name))
    assert (found.ok, found.line, found.repair, found.finding) == (True, None, None, None), found
    assert found.called.startswith("as ")


@pytest.mark.slow
@pytest.mark.parametrize("slips", [[slip] for slip in SINGLE] + DOUBLE, ids=lambda s: s[0][0])
def test_a_slip_is_found_at_its_line_and_never_misnamed(slips):
    source, function, like, marked = slipped(*slips)
    found = diagnose(function, like)
    assert not found.ok and found.mistake in [None, *(name for s in slips for name in s[3:])]
    assert len(found.lines) == len(slips) and all(lines & {*found.lines} for lines in marked)
    search, _ = load(slips[0][0], source=mended(source, found))
    tree = Tree([[[13, -5], [6, 9]], [[21, 20], [7, 40]], [[-1, 8], [30, 2]]])
    if like is alphabeta and slips[0][0] not in ("bonus", "min-half", "agent"):
        assert answer_of(trace(search, tree)) in [(21, 2), (21, None), (None, 2)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "finding", "said"),
    [
        ("minimax", "= -inf", "= -1000", "wrong-value", "[-2000] your function returns −1000, not"),
        ("minimax", "children():", "list(position.children())[:3]:", "wrong-value", "3, not 4"),
        ("minimax", "best = score", "best = value(child)", "searches-twice", "more than once"),
        ("pair", "best is None", "not best", "wrong-value", "your function returns"),
        ("root", "value > alpha", "value >= alpha", "wrong-move", "second move, which is worth"),
        ("root", "(move), alpha, beta", "(move), -inf, inf", "reads-too-much", "the 9 needlessly"),
        ("board-hard", "            board.pop()\n", "", "board-left-changed", "board changed"),
        ("more-counted", "i += 1", "i += 0", "endless", "does not finish"),
    ],
)
def test_what_is_said(name, old, new, finding, said):
    old = f"position.{old}" if old == "children():" else old
    found = diagnose(*load(name, (old, new)))
    assert found.finding == finding and said in found.message, found


@pytest.mark.slow
def test_remarks_are_no_faults():
    assert "ranks the moves rightly" in diagnose(*load("bonus")).remarks[0]
    assert "[-inf, -inf]" in diagnose(*load("root")).remarks[0]
    narrow = load("minimax", ("= -inf", "= -2"), ("= inf", "= 2"))
    found = diagnose(*narrow, payoffs=(-1, 0, 1))
    assert found.ok and "other payoffs" in found.remarks[0]
    assert not diagnose(*narrow, payoffs=range(-5, 6)).ok
    with pytest.raises(ValueError, match="payoffs are"):
        diagnose(*narrow, payoffs=1)


@pytest.mark.slow
def test_a_tie_rule_counts_only_when_it_is_asked_for():
    strict, usual = load("nodes")[0], load("slide")[0]
    assert diagnose(strict, alphabeta_strict).ok and not diagnose(usual, alphabeta_strict).ok
    assert diagnose(strict, exact=True).mistake == "no-cut-on-tie"
    assert diagnose(faulty("no-cut-on-tie")).mistake == "no-cut-on-tie"
    with pytest.raises(Wrong) as raised:
        expect_like(strict)
    assert (raised.value.mistake, raised.value.finding) == ("no-cut-on-tie", "reads-too-much")


@pytest.mark.slow
def test_hints_come_in_steps_and_a_sheet_never_has_the_mended_line():
    function, _ = load("slide", ("min(beta, best)", "max(beta, best)"))
    found = diagnose(function)
    assert (found.line, found.repair) == (20, "            beta = min(beta, best)")
    assert "Stepper(search" in found.hints()[0] and "line 20, in search" in found.hints()[1]
    assert found._html().index("Hint 3 of 3") < found._html().index("min(beta, best)")
    with pytest.raises(Wrong) as raised:
        expect_like(function)
    assert str(raised.value).splitlines()[1:] == found.hints()
    assert "min(beta" not in str(raised.value) + found.message


@pytest.mark.slow
def test_a_file_has_its_own_line_numbers_and_no_source_still_has_a_verdict(tmp_path):
    slip = ("sign * position", "position")
    (tmp_path / "mine.py").write_text("# é\n\n" + text_of("negamax", slip), encoding="utf-8")
    assert diagnose(runpy.run_path(str(tmp_path / "mine.py"))["negamax"]).line == 8
    found = diagnose(*load("negamax", slip, with_source=False))
    assert (found.ok, found.line) == (False, None)


def test_a_function_that_fits_nothing_gets_an_adapter_that_runs(capsys):
    namespace = run_cell(
        "def odd(spot, is_max):\n"
        "    below = [odd(each, not is_max) for each in spot['below']]\n"
        "    return (max if is_max else min)(below) if below else spot['pay']\n"
    )
    found = diagnose(namespace["odd"], minimax)
    assert found.finding == "cannot-call"
    adapter = found.message[found.message.index("def convert") :]
    adapter = adapter.replace("position.utility()", "{'below': [], 'pay': position.utility()}")
    adapter = adapter.replace(
        "[convert(child) for child in position.children()]",
        "{'below': [*map(convert, position.children())]}",
    )
    namespace["diagnose"] = lambda *args, **named: print(diagnose(*args, **named))
    run_cell(adapter, namespace)
    assert capsys.readouterr().out.startswith("Right values on all")


@pytest.mark.slow
def test_call_overrides_the_shape():
    search, _ = load("slide")
    assert diagnose(search, call=lambda f, t: f(t, 9, -inf, inf, t.turn is MAX)).ok
    assert not diagnose(search, call=lambda f, t: f(t, 9, -inf, inf, t.turn is MIN)).ok


@pytest.mark.slow
def test_nothing_of_the_students_is_changed():
    namespace = run_cell(text_of("table", ("best > alpha", "best < alpha")))
    namespace["search"](Tree([[1, 2], [3, 4]]))
    before, table = dict(namespace), copy.copy(namespace["table"])
    code = namespace["search"].__code__
    assert diagnose(namespace["search"]).repair
    assert (namespace, namespace["table"], namespace["search"].__code__) == (before, table, code)


@pytest.mark.parametrize(
    ("leaf", "value", "children"),
    [
        ("not node.children", "node.value", "node.children"),
        ("not isinstance(node, list)", "node", "node"),
        ("node.is_terminal()", "node.utility()", "node.children()"),
    ],
)
@pytest.mark.parametrize("start", [0, 1, 2])
def test_a_small_starting_value_is_not_taken_for_a_move(leaf, value, children, start):
    source = f"""def search(node, is_max):
    if {leaf}:
        return {value}
    if is_max:
        return max(search(child, False) for child in {children})
    best = {start}
    for child in {children}:
        best = min(best, search(child, True))
    return best
"""
    found = diagnose(run_cell(source)["search"], like=minimax)
    assert (found.finding, found.line) == ("wrong-value", 6)

"""Legal input near a limit gets an answer or is left undecided, and long steps see the deadline."""

import pytest
from oracles.judge import witnessed

from hypothesis_classes import parse
from vcsearch.oracles import base, bitsets
from vcsearch.oracles.choice import oracle_for
from vcsearch.oracles.lp.tableau import impose, repair, start
from vcsearch.runtime.clock import OutOfTime, until

HUGE = "(10**1000)**3"
DEEP = "".join(f"(x/a > {i} or x/a < {i + 1} and " for i in range(48)) + "x > a" + ")" * 48


@pytest.mark.parametrize(
    ("spec", "points", "labelings"),
    [
        pytest.param(f"x: {DEEP}", [1, 2], None, id="defined nests too deep"),
        (f"x: k**2*x > a**3 where k in ({HUGE}, 1)", [1, 7], {0b00, 0b10, 0b11}),
        (f"x: a**3*x**900 > b*{HUGE}", [10**5, 7], None),
        ("x: (x - a)**3 > b where a == b and a*b == 4", [1, 7], {0b10, 0b11}),
        ("x: sum(a[i]*x for i in range(400)) > b where all(a[i] == 1 for i in range(400))",
         [1, 2], {0b00, 0b10, 0b11}),
        ("x: x > a where b > 1 and b < 1", [1], set()),
        ("x: a/x > 1", [0, 1], set()),
    ],
)  # fmt: skip
def test_awkward_formulas(spec, points, labelings):
    definition, points = parse(spec).definition, tuple((x,) for x in points)
    traces = oracle_for(definition).decide(points)
    realised = witnessed(definition, points, traces)
    if labelings is None:
        assert len(realised) + traces.undecided(4) == 4
    else:
        assert (realised, traces.undecided(1 << len(points))) == (labelings, 0)


def test_an_interpreted_pivot_sees_the_deadline():
    tableau = start([[1, 2], [3, 4]], 2).astype(object)[None]
    impose(tableau, None, 0, 1, True, False)
    with until(0), pytest.raises(OutOfTime):
        repair(tableau, None, None, 0, 2)


@pytest.mark.parametrize(
    "spec",
    [
        "x: x > a",
        "x: a*x > b",
        "x: (x - a)**3 > b",
        "x: (j*x + k) % 5 < 2 where j in (1, 2) and k in (0, 1)",
    ],
)
def test_a_passed_deadline_gives_no_answer(spec):
    oracle = oracle_for(parse(spec).definition)
    with until(0), pytest.raises(OutOfTime):
        oracle.decide(((11,), (12,), (13,)))


def test_a_sample_of_the_pairs_refuses_only_what_cannot_be_held(monkeypatch):
    monkeypatch.setattr(base, "MAX_HELD", 1000)
    rays = base.masks_of([(1 << i % 41) - 1 for i in range(600)], 40)
    assert len(bitsets.pairings("and", rays, rays, 40)[0]) == 41
    spread = base.masks_of(range(600), 40)
    with pytest.raises(base.TooManyLabelings):
        bitsets.pairings("or", spread, spread << 10, 40)

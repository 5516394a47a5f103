from fractions import Fraction

import pytest

from hypothesis_classes import InputError
from vcsearch.words import point_text


@pytest.mark.parametrize(
    "text",
    [
        "0,1/2; -1,0",
        "0 0.5; -1 0;",
        "0,.5 -1,0",
        "0, 0.5  -1, 0",
        "0,0.5\n-1,0\n",
        "(0,0.5) (-1,0)",
        "(0, 0.5), (-1, 0)",
        "[0,0.5],[-1,0]",
        "[[0,1/2],[-1,0]]",
        "[(0, 0.5), (-1, 0)]",
        "{(0, 0.5), (−1, 0)}",
        "[0 0.5; -1 0]",
        '[{"x": 0, "y": "1/2"}, {"y": 0, "x": -1}]',
    ],
)
def test_points_in_the_plane(read, text):
    assert read(text) == ((0, Fraction(1, 2)), (-1, 0))


@pytest.mark.parametrize("text", ["1 2 3", "1,2,3", "1, 2, 3", "1;2;3", "[1,2,3]", "(1,) (2) (3)"])
def test_points_on_the_line(read, text):
    assert read(text, 1) == ((1,), (2,), (3,))


def test_one_point_or_none(read):
    assert read("1,2") == read("1 2") == read("(1, 2)") == ((1, 2),)
    assert read("1e-3", 1) == read("1/1000", 1) == ((Fraction(1, 1000),),)
    assert read("[]") == read("[]", 1) == ()


@pytest.mark.parametrize(
    ("text", "spec", "message"),
    [
        ("", 2, "no points were given"),
        (";", 2, "no points were given"),
        ("0,0; 1", 2, "point 2: found 1 value,"),
        ("0,0,1,1", 2, "point 1: found 4 values"),
        ("0,0 1,1", 1, "point 1: found 2 values"),
        ("(0,0) 1,1", 2, "'1' is outside a pair of brackets"),
        ("(0,0) (1,1", 2, "outside a pair of brackets"),
        ("1,,2", 1, "point 2, column 1: the value is empty"),
        ("0,0; 1,a", 2, "point 2, column 2: 'a' is not"),
        ("1/2,sqrt(3)/2", 2, "'sqrt.3./2' .* only rational numbers"),
        ("(0, 0), (cos(1), sin(1))", 2, "only rational numbers"),
        ("(1+2)/3,0", 2, "only rational numbers"),
        ("0,√3", 2, "only rational numbers"),
        ("pi/2", 1, "only rational numbers"),
        ("nan", 1, "'nan' is not a finite number"),
        ("1 -2", "x: x >= a on x > 0", "point 2: -2 is outside .* x > 0"),
    ],
)
def test_faults_are_named(read, text, spec, message):
    with pytest.raises(InputError, match=message):
        read(text, spec)


@pytest.mark.parametrize("text", ["5", "-0.25", "(1, 2/3)", "(-10, 100.000001, 1/128)"])
def test_a_point_prints_as_it_is_read(read, text):
    (point,) = read(text, text.count(",") + 1)
    assert point_text(point) == text

import itertools
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from hypothesis_classes import InputError

TENTH = Fraction(1, 10)


@pytest.mark.parametrize(
    "data",
    [
        [(0.1, 1), (2.0, 0)],
        (["1/10", True], [Decimal("2.00"), False]),
        (point for point in [(TENTH, np.True_), (Fraction(np.int64(2)), np.uint8(0))]),
        np.array([[0.1, 1], [2, 0]]),
        np.array([[0.1, 1], [2, 0]], dtype=np.float32),
        np.array([(1, 0.1), (0, 2)], dtype=[("y", "i8"), ("x", "f4")]),
        [{"y": 1, "x": 0.1}, {"y": 0, "x": 2}],
        {"y": [1, 0], "x": [0.1, 2]},
    ],
)
def test_numbers_are_exact_and_whole_ones_are_ints(read, data):
    points = read(data)
    assert points == ((TENTH, 1), (2, 0))
    assert [type(value) for point in points for value in point] == [Fraction, int, int, int]


@pytest.mark.parametrize("data", [[0, 1], range(2), np.arange(2), [[0], [1]], ["0", "1"]])
def test_one_dimension(read, data):
    assert read(data, 1) == ((0,), (1,))


def test_no_points(read):
    assert read([]) == read(np.empty((0, 2))) == ()


def test_frames_keep_each_column_exact(read):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"y": [2**60 + 1], "name": ["a"], "x": np.float32([0.1])})
    assert read(frame) == ((TENTH, 2**60 + 1),)
    assert read(frame["x"], 1) == ((TENTH,),)
    assert read(pandas.DataFrame([[1, 2]])) == ((1, 2),)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (None, "expected a list of points"),
        (np.array(3), "expected a list of points"),
        (b"1,2", "expected a list of points"),
        ([1, 2], "point 1: found 1 value,"),
        (["12"], "point 1: found 1 value,"),
        ([(1, 2), (1, 2, 3)], "point 2: found 3 values"),
        ([{1, 2}], "a set keeps no order"),
        ([(1, float("nan"))], "point 1, column 2: 'nan' is not a finite number"),
        (np.array([[np.inf, 1]]), "'inf' is not a finite number"),
        ([(1, 2j)], "'2j' is not"),
        ([(1, 10**5000)], "digits, the limit"),
        (np.zeros((1, 2, 2)), "expected a number"),
        ({"x": [1, 2], "y": [1]}, "column 2: found 1 value, but column 1 has 2"),
        (itertools.repeat((0, 0)), "over 10,000 points"),
    ],
)
def test_faults_are_named(read, data, message):
    with pytest.raises(InputError, match=message):
        read(data)

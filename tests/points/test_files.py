import io
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from hypothesis_classes import InputError
from vcsearch.points.header import MAX_COLUMNS
from vcsearch.points.reading import MAX_POINTS
from vcsearch.points.sources import MAX_BYTES


@pytest.mark.parametrize(
    "content",
    [
        '[[0.1, 2], ["1/3", 1e30]]',
        '\ufeff [{"y": 2, "x": 0.1, "name": "a"}, {"x": "1/3", "y": 1e30}]',
        '{"points": [[0.1, 2], ["1/3", 1e30]], "note": null}',
        '{"y": [2, 1e30], "x": [0.1, "1/3"]}',
        '{"format": "vcsearch-certificate", "lower": {"points": [["1/10", "2"], ["1/3", "1e30"]]}}',
    ],
)
def test_json(read_file, content):
    assert read_file(content) == ((Fraction(1, 10), 2), (Fraction(1, 3), 10**30))


@pytest.mark.parametrize("orient", ["columns", "index", "records", "split", "table", "values"])
def test_what_pandas_writes(read_file, orient):
    frame = pd.DataFrame({"x": [0, 1], "y": [2, 3]})
    assert read_file(frame.to_json(orient=orient)) == ((0, 2), (1, 3))


@pytest.mark.parametrize("show", [str, repr, lambda a: str(list(map(tuple, a))), pd.DataFrame])
def test_what_python_prints(read_file, show):
    assert read_file(str(show(np.array([[0, 2.5], [1, 3]])))) == ((0, Fraction(5, 2)), (1, 3))


def test_a_header_of_numbers_is_doubted(read_file, caplog):
    assert len(read_file(pd.DataFrame([[0.5, 2]]).to_csv(index=False))) == 2
    assert "line 1 was read as data" in caplog.text


def test_json_numbers_are_not_rounded(read_file):
    assert read_file("[1.00000000000000000001, 2]", 1) == ((1 + Fraction(1, 10**20),), (2,))


def test_a_path_may_be_text(read, tmp_path):
    (tmp_path / "1, 2").write_text("3,4")
    assert read(str(tmp_path / "1, 2")) == ((3, 4),)


def test_standard_input(read, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"y,x\n1,2\n")))
    assert read("-") == ((2, 1),)
    with pytest.raises(InputError, match="standard input: the file is empty"):
        read("-")


@pytest.mark.parametrize("name", ["points.csv", "my points, 2.json", "data/set1", "2024.csv"])
def test_a_missing_file_is_not_taken_for_points(read, name):
    with pytest.raises(InputError, match=f"{name}: .*no such file"):
        read(name)


def test_what_cannot_be_opened(read, tmp_path):
    with pytest.raises(InputError, match="is a directory"):
        read(tmp_path)
    with pytest.raises(InputError, match="cannot read the file"):
        read(tmp_path / ("x" * 5000))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (" \n", "the file is empty"),
        (b"PK\x03\x04\x00", "binary"),
        ("1,2".encode("utf-16"), "UTF-8"),
        ("[[1, 2],\n[3, 4]", "line 2, column 7: not valid JSON"),
        pytest.param("[" * 100_000, "nested too deep", id="deep"),
        ("[[1, 2], [NaN, 4]]", "point 2, column 1: 'nan' is not a finite number"),
        ("sqrt(2),pi\n0,0\n", "line 1, column 1: .* only rational numbers"),
        ("(1/2, sqrt(3)/2)\n", "only rational numbers"),
        ("[[1, null]]", "point 1, column 2: the value is empty"),
        ("[[1, [2]]]", "expected a number"),
        ("[[1, 1e999999999]]", "digits, the limit"),
        ('[{"x": 1, "x": 2, "y": 3}]', "occurs twice"),
        ('[{"x": 1, "z": 2}]', "expected the keys x, y, found x, z"),
        ('{"data": []}', "expected the keys x, y, found data"),
        ('{"data": 1}', 'expected the key "points"'),
        ('{"format": "vcsearch-certificate", "lower": null}', "holds no points"),
    ],
)
def test_faults_are_named(read_file, content, message):
    with pytest.raises(InputError, match=rf"points\.txt: .*{message}"):
        read_file(content)


def test_limits(read_file):
    assert len(read_file("x,y\n" + "1,2\n" * MAX_POINTS)) == MAX_POINTS
    with pytest.raises(InputError, match="over 10,000 points"):
        read_file("1,2\n" * (MAX_POINTS + 1))
    with pytest.raises(InputError, match="cells, the limit"):
        read_file("1," * MAX_COLUMNS + "1")
    with pytest.raises(InputError, match="bytes, the limit"):
        read_file(b" " * (MAX_BYTES + 1))

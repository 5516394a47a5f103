import gzip

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from hypothesis_classes import InputError
from vcsearch.finite import as_finite, graph, labelings, point_numbers, sets, table
from vcsearch.finite.readers import files

MATRIX_MARKET = "%%MatrixMarket matrix "
ROWS = [[0, 1, 1], [1, 0, 1], [0, 0, 0]]
NAMED = {"f": {"y", "z"}, "g": {"x", "z"}, "h": set()}
NUMBERED = {1: {2, 3}, 2: {1, 3}, 3: set()}


@pytest.fixture
def file(tmp_path):
    def write(content, name="input"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n2 3\n3 10\n",
        "# Nodes: 4\n# FromNodeId\tToNodeId\n10\t3\n2\t1\n3\t2",
        "\ufeff1 2\r\n\r\n2  3 # why\r\n% more\r\n3\t10\r\n",
        "1 2 0.5\n2 3 -1\n3 10 2e3\n",
        "1 2 {}\n2 3 {'weight': 1, 'colour': 'red'}\n3 10 {}\n",
        "1,2\n2,3\n3,10\n2,1\n1,2\n3,3\n",
        "u;v;w\n1;2;0,5\n2;3;1\n3;10;\n",
        ',weight,Source,Target\n0,7,1,2\n1,7,"2",3\n2,7,3,10\n',
        "Roads\nfrom to\n1 2\n2 3\n3 10\n",
        "[[1, 2], [2, 3], [3, 10]]",
        '{"1": [2], "3": [2, 10]}',
        '{"nodes": [{"id": 10}], "links": [{"source": 1, "target": 2}, [2, 3], [3, 10]]}',
    ],
)
def test_edge_lists(file, text):
    expected = sets({1: {1, 2}, 2: {1, 2, 3}, 3: {2, 3, 10}, 10: {3, 10}}).sha256
    assert graph(file(text)).sha256 == expected
    assert graph(file(gzip.compress(text.encode()))).sha256 == expected


@pytest.mark.parametrize(
    "text",
    [
        "c a path\np edge 4 2\ne 1 2\ne 2 3\n",
        "p edge 4 4\ne 1 2\ne 2 3\n",
        "p col 4 2\nn 1 5\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n",
        "p sp 4 2\na 1 2 7\na 3 2 7\n",
        "p ds 4 2\n1 2\nc why\n2 3\n",
        MATRIX_MARKET + "coordinate pattern symmetric\n% why\n4 4 2\n2 1\n3 2\n",
        MATRIX_MARKET + "coordinate real general\n4 4 4\n1 2 .5\n3 2 2\n1 4 0\n4 4 1\n",
    ],
)
def test_declared_graphs_keep_isolated_vertices(file, text):
    expected = graph({1: [2], 2: [3], 4: []}, open=True)
    assert len(expected.points) == 4
    assert graph(file(text), open=True).sha256 == expected.sha256


def test_names_stay_text(file):
    cities = graph(file("New York\tSão Paulo\nRome\tNA\n"))
    assert cities.points == ("New York", "São Paulo", "Rome", "NA")
    assert graph(file("Zoe\u0308 a\nZo\u00eb b\n")).points == ("Zoë", "a", "b")
    assert "'Ann' and 'ann.' were kept apart" in graph(file("Ann b\nann. c\n")).warnings[-1]
    assert graph(file("07 7\n7 8\n")).points == ("07", "7", "8")


def test_notes_say_what_was_done():
    assert graph([(1, 2), (2, 1), (1, 2), (3, 3)]).notes == (
        "Read 3 vertices and 1 edge, without direction.",
        "Merged 1 edge given in both directions.",
        "Dropped 1 repeated edge.",
        "Dropped 1 loop.",
    )


@pytest.mark.parametrize(
    ("read", "text", "expected"),
    [
        (sets, "2 3\n\n1 3 3\n{}\n", NUMBERED),
        (sets, "# why\n{2, 3}\n{1,3}\n∅\n", NUMBERED),
        (sets, "[2, 3]\n[1, 3]\n[]\n", NUMBERED),
        (sets, "[\n [2, 3],\n [1, 3],\n []\n]", NUMBERED),
        (sets, "f: y z\ng: x z\nh:\n", NAMED),
        (sets, "f = {y, z}\ng = {x, z}\nh = {}\n", NAMED),
        (sets, '{"f": ["y", "z"], "g": ["x", "z"], "h": []}', NAMED),
        (sets, "ice cream,tea,\nice cream,,\n", {1: {"ice cream", "tea"}, 2: {"ice cream"}}),
        (sets, "c why\np hs 3 2\n1 2\n3\n", {1: {1, 2}, 2: {3}}),
        (table, "0,1,1\n1,0,1\n0,0,0\n", NUMBERED),
        (table, "-1 +1 1\n1 -1 1\n-1 -1 -1.0\n", NUMBERED),
        (table, "FALSE\tTRUE\tTRUE\ntrue\tfalse\ttrue\nFalse\tFalse\tFalse\n", NUMBERED),
        (table, "011\n101\n000\n", NUMBERED),
        (table, "1,2,3\n0,1,1\n1,0,1\n0,0,0\n", NUMBERED),
        (table, "1,0,1,1\n2,1,0,1\n3,0,0,0\n", NUMBERED),
        (table, "[[0, 1, 1], [1, 0, true], [0, 0, 0]]", NUMBERED),
        (
            table,
            MATRIX_MARKET + "array integer general\n3 3\n0\n1\n0\n1\n0\n0\n1\n1\n0\n",
            NUMBERED,
        ),
        (table, MATRIX_MARKET + "coordinate pattern symmetric\n2 2 1\n2 1\n", {1: {2}, 2: {1}}),
        (table, ",x,y,z\nf,0,1,1\ng,1,0,1\nh,0,0,0\n", NAMED),
        (table, "Predictions;;;\n\nnet;x;y;z\nf;0;1;1,0\ng;1;0;1\nh;0;0;0\n;;;\n", NAMED),
        (table, '"x" "y" "z"\n"f" 0 1 1\n"g" 1 0 1\n"h" 0 0 0\n', NAMED),
        (table, "model,x,y,z\nf,ham,spam,spam\ng,spam,ham,spam\nh,ham,ham,ham\n", NAMED),
        (table, "x,y,z\n0,1,1\n1,0,1\n0,0,0\n", dict(enumerate(NAMED.values(), 1))),
        (table, "f,0,1,1\ng,1,0,1\nh,0,0,0\n", dict(zip(NAMED, NUMBERED.values(), strict=True))),
        (table, "x\n0\n1\n", {1: (), 2: {"x"}}),
        (table, "1,1\n", {1: {1, 2}}),
    ],
)
def test_sets_and_tables(file, read, text, expected):
    assert read(file(text)).sha256 == sets(expected).sha256


@pytest.mark.parametrize("labels", [[0, 1], [-1, 1], [False, True], [3, 5, 9], ["a", "b", "c"]])
@pytest.mark.parametrize("columns", [None, list("vwxyz")])
@pytest.mark.parametrize("index", [True, False])
def test_what_pandas_writes(file, labels, columns, index):
    frame = pd.DataFrame(np.random.default_rng(0).choice(labels, (12, 5)), columns=columns)
    frame.index += 1
    for separator in ",;\t":
        assert table(file(frame.to_csv(index=index, sep=separator))).sha256 == table(frame).sha256
    assert table(file(frame.to_json(orient="split"))).sha256 == table(frame).sha256


def test_python_data():
    expected = sets([{1, 2}, {0, 2}, set()]).sha256
    matrix = np.array(ROWS)
    for data in (matrix, matrix > 0, 2.0 * matrix - 1, sparse.csr_array(matrix)):
        assert as_finite(data).sha256 == table(ROWS).sha256 == expected
    assert as_finite(iter([{1, 2}, {0, 2}, set()])).sha256 == expected
    assert as_finite(pd.DataFrame(ROWS, list("fgh"), list("xyz"))).sha256 == sets(NAMED).sha256
    path = nx.path_graph(4)
    for data in (path, nx.MultiDiGraph(path), nx.to_scipy_sparse_array(path), np.array(path.edges)):
        assert graph(data).sha256 == as_finite(path).sha256
    assert (0, 1) in graph(nx.grid_2d_graph(2, 2)).points
    assert as_finite("halfplanes") is None
    with pytest.raises(InputError, match="say which"):
        as_finite(ROWS)


def test_the_hash_tells_classes_apart():
    classes = [[[0, 1]], [[1, 0]], [[0, 1, 0]], [[0, 1], [0, 0]], [[0, 1, 2]], [[0, 2, 1]]]
    assert len({table(rows).sha256 for rows in classes}) == len(classes)


def test_points_by_name():
    finite = sets(NAMED)
    for names in ("x, z", "x z", "{x;z}", ["x", "z"]):
        assert list(labelings(finite, point_numbers(finite, names))) == [
            ((0, 1), "f"),
            ((1, 1), "g"),
            ((0, 0), "h"),
        ]
    with pytest.raises(InputError, match="no point named 'w'"):
        point_numbers(finite, "w")


@pytest.mark.parametrize(
    ("read", "content", "message"),
    [
        (graph, "", "empty"),
        (graph, "# nothing\n", "only comments"),
        (graph, "1 2\n\n3\n", "line 3: found 1 value.*one edge a line"),
        (graph, "1 2\n2 3 4\n", "line 2: found 3 values"),
        (graph, "1 2\n2 3\n3 NA\n", "line 3: 'NA' stands among"),
        (graph, "a,b\n,c\n", "line 2: a vertex is empty"),
        (graph, "3 2\n1 2\n2 3\n", "line 1: .* numbers of vertices and edges"),
        (graph, "0 1 0\n1 0 1\n0 1 0\n", "adjacency matrix"),
        (graph, "p edge 3 3\ne 1 2\n", "line 1 declares 3 edges, but the file has 1"),
        (graph, "p edge 3 1\ne 1 4\n", "line 2: expected a number from 1 to 3"),
        (graph, "p edge 99999999999 0\n", "line 1: .* the limit"),
        (graph, "p hs 1 1\n1\n", "as sets"),
        (graph, MATRIX_MARKET + "coordinate pattern general\n2 3 0\n", "square"),
        (graph, MATRIX_MARKET + "coordinate real general\n2 2 1\n1 2 x\n", "line 3: expected 3"),
        (graph, b"a b\n\xe9 c\n", "line 2: .* not UTF-8"),
        (graph, gzip.compress(b"1 2\n" * 99, mtime=0)[:-9], "damaged"),
        (sets, "p hs 3 2\n1 0\n2\n", "line 2: expected a number from 1 to 3"),
        (sets, "1,2\n3 4\n", "line 2: both blanks"),
        (sets, "1 2\n{1, 2\n", "line 2: a brace"),
        (sets, "[[1],\n [2}", "line 2, column 4"),
        (sets, "[[1], [[2]]]", "set 2"),
        (sets, "[[1], [null]]", "missing"),
        (sets, '{"a": [], "a": [1]}', "twice"),
        (graph, "source,weight\na,1\n", "line 1: head"),
        (sets, "# why\n[[1], [2],]", "line 2, column 11: not valid JSON"),
        (table, "#DIV/0!,1\n0,1\n", "line 1, column 1"),
        (table, ",1,1\n0,1,0\n", "line 1, column 1"),
        (table, '""\n1\n', "line 1, column 1: '' is not a label"),
        (table, 'x\n0\n""\n1\n', "line 3, column x: '' is not a label"),
        (table, "0,1\n1\n", "line 2: found 1 value"),
        (table, "0,1,1\n1,,0\n", "line 2, column 2: '' is not a label"),
        (table, "x,y\n0,1\n1,0.5\n", "line 3, column y: '0.5' is not a label"),
        (table, "0,O,1\n1,1,0\n", "line 1, column 2: 'O' stands among numbers"),
        (table, "0,1,1\nl,1,0\n1,1,0\n", "line 2, column 1"),
        (table, ",x\nf,1\ng,1\nTotal,2\n", "line 4"),
        (table, "x,x\n0,1\n", "several points are named 'x'"),
        (table, 'x,y\n0,"1\n', "line 2: cannot cut"),
        (table, MATRIX_MARKET + "array real general\n99999 99999\n", "the limit"),
    ],
)
def test_faults_are_named(file, read, content, message):
    with pytest.raises(InputError, match=message):
        read(file(content))


@pytest.mark.parametrize(
    ("read", "data"),
    [
        (table, np.array([[0, np.nan]])),
        (table, np.zeros(3)),
        (table, [[0, 1], [1]]),
        (table, [{0, 1}]),
        (table, np.broadcast_to(0, (10**5, 10**5))),
        (table, sparse.coo_array((10**9, 10**9))),
        (sets, ["abc"]),
        (sets, [{1, "1"}]),
        (sets, 7),
        (graph, np.eye(3)),
        (graph, [(1,)]),
        (graph, "no-such-file"),
    ],
)
def test_bad_data(read, data):
    with pytest.raises(InputError):
        read(data)


def test_the_size_limit_holds_after_decompression(file, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="after decompression"):
        graph(file(gzip.compress(b"1 2\n" * 1000, mtime=0)))

"""Files as people and programs save them: the class that was meant, a warning, or a refusal."""

import io
import json
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io

from hypothesis_classes import InputError
from vcsearch.finite import graph, sets, table
from vcsearch.runtime.clock import time_limit

PAIRS = list(combinations([1, 2, 3, 4], 2))
WORDS = list(combinations(["ann", "bo", "cy", "di"], 2))
PETERSEN = nx.petersen_graph()
MATRIX = nx.to_numpy_array(PETERSEN)
EDGES = pd.DataFrame(PAIRS, columns=["source", "target"])
LABELS = pd.DataFrame([[0, 0, 1], [1, 0, 0], [0, 1, 0], [1, 1, 1]], list("fghk"), list("xyz"))
FAMILY = pd.DataFrame([[1, None], [1, 2], [None, None]], list("fgh"))


def each(form, pairs=PAIRS):
    return "".join(form.format(*pair, i=i) + "\n" for i, pair in enumerate(pairs, 1))


def written(write, *arguments, **options):
    write(buffer := io.BytesIO(), *arguments, **options)
    return buffer.getvalue().decode()


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "input").write_bytes(text.encode())
        return tmp_path / "input"

    return write


@pytest.mark.parametrize("pairs", [PAIRS, WORDS])
@pytest.mark.parametrize(
    ("above", "form"),
    [
        ('"","V1","V2"\n', '"{i}",{},{}'),
        ('"V1" "V2"\n', '"{i}" {} {}'),
        (",0,1\n", "{i},{},{}"),
        ("Index;A;B\n", "{i};{};{}"),
        ("who,whom,since\n", "{},{},2024"),
        ("author,coauthor\n", "{},{}"),
        ("Who knows whom\n\nFROM|TO\n", "{}|{}"),
        ("Saved in 2024,\n,\nsource,target\n", "{},{}\n,"),
        *[("", f"{{}} {mark} {{}}") for mark in ("->", "--", "<->", "=>", "→", "-", "–", ":")],
        *[("", f"{{}}{mark}{{}}") for mark in ("->", "--", "-", ":", ",->,", ": ")],
        ("", "  {} -- {};"),
        ("", "{} -> {} 0.5"),
        ("", "({!r}, {!r})"),
        ("", "[{}, {}],"),
        ("", "{{{}, {}}}"),
        ("", "({!r}, {!r}, {{'weight': 2}})"),
        ("", '{{"source": "{}", "target": "{}"}}'),
        ("# Nodes: 4 Edges: 6\n", "{}\t{}"),
    ],
)
def test_an_edge_a_line(file, above, form, pairs):
    found = graph(file(above + each(form, pairs)))
    assert (found.sha256, found.warnings) == (graph(pairs).sha256, ())


@pytest.mark.parametrize(
    "text",
    [
        str(PAIRS),
        str(np.array(PAIRS)),
        repr(np.array(PAIRS)),
        repr(nx.Graph(PAIRS).edges),
        str(nx.to_dict_of_lists(nx.Graph(PAIRS))),
        str(nx.to_dict_of_dicts(nx.Graph(PAIRS))),
        str(EDGES),
        "1: 2 3 4\n2: 3 4\n3: 4\n4:\n",
        "Edges of a graph\n" + each("{} {}"),
        json.dumps(EDGES.to_dict("list")),
        *(EDGES.to_json(orient=o) for o in ("columns", "records", "split", "table")),
        json.dumps(
            {
                "nodes": [{"name": name} for name in "1234"],
                "links": [{"source": u - 1, "target": v - 1} for u, v in PAIRS],
            }
        ),
    ],
)
def test_whole_graphs(file, text):
    found = graph(file(text))
    assert (found.sha256, found.warnings) == (graph(PAIRS).sha256, ())
    assert "Read 4 vertices and 6 edges, without direction." in found.notes


@pytest.mark.parametrize(
    "text",
    [
        *("\n".join(f(PETERSEN)) for f in (nx.generate_graphml, nx.generate_gml)),
        nx.to_graph6_bytes(PETERSEN).decode(),
        nx.to_graph6_bytes(PETERSEN, header=False).decode(),
        nx.to_sparse6_bytes(PETERSEN).decode(),
        json.dumps(nx.node_link_data(PETERSEN, edges="links")),
    ],
)
def test_standard_formats(file, text):
    assert graph(file(text)).sha256 == graph(PETERSEN).sha256
    with pytest.raises(InputError):
        graph(file(text[:-3].replace(":", "")))


def test_weights_in_a_long_list_are_ignored(file):
    pairs = list(combinations(range(20), 2))
    found = graph(file(each("{} {} {i}.25", pairs)))
    assert (found.sha256, found.warnings) == (graph(pairs).sha256, ())


def test_matrix_market_as_scipy_writes_it(file):
    expected = graph(nx.relabel_nodes(PETERSEN, lambda v: v + 1), open=True).sha256
    for matrix in (MATRIX, nx.to_scipy_sparse_array(PETERSEN)):
        path = file(written(scipy.io.mmwrite, matrix))
        assert graph(path, open=True).sha256 == table(path).sha256 == expected


@pytest.mark.parametrize(
    ("read", "text", "expected"),
    [
        (sets, "(1, 3)\n(1, 2, 3)\n(3,)\n()\n", {1: {1, 3}, 2: {1, 2, 3}, 3: {3}, 4: ()}),
        (sets, "[{1, 3}, set(), frozenset({2})]", {1: {1, 3}, 2: (), 3: {2}}),
        (sets, "frozenset({1, 3})\nfrozenset()\n", {1: {1, 3}, 2: ()}),
        (sets, "{'f': {1, 3}, 'g': set()}", {"f": {1, 3}, "g": ()}),
        (sets, "f = (1, 3)\ng = ()", {"f": {1, 3}, "g": ()}),
        (sets, ",0,1\n0,a,\n1,a,b\n2,,\n", {0: {"a"}, 1: {"a", "b"}, 2: ()}),
        (sets, "(a)\n(a) (b)\n", {1: {"(a)"}, 2: {"(a)", "(b)"}}),
        (sets, '"#ml",stats\nstats\n', {1: {"#ml", "stats"}, 2: {"stats"}}),
        *[
            (sets, text, {"f": {1}, "g": {1, 2}, "h": ()})
            for text in (FAMILY.to_csv(), FAMILY.to_csv(sep="\t"))
        ],
        *[
            (table, text, {"f": {"z"}, "g": {"x"}, "h": {"y"}, "k": {"x", "y", "z"}})
            for text in (
                LABELS.to_json(orient="table"),
                str(LABELS),
                "Votes cast in May, by member\n" + LABELS.to_csv(),
                "Votes cast today\n" + LABELS.to_csv(sep=" ", index_label="name"),
            )
        ],
        (table, str(np.array([[0, 1], [1, 1]])), {1: {2}, 2: {1, 2}}),
        (table, "(False, True)\n(True, True)\n", {1: {2}, 2: {1, 2}}),
    ],
)
def test_sets_and_tables(file, read, text, expected):
    found = read(file(text))
    assert (found.sha256, found.warnings) == (sets(expected).sha256, ())


@pytest.mark.parametrize(
    ("read", "text", "doubt"),
    [
        (graph, "teacher,pupil\n" + each("{},{}", WORDS), "line 1 .* could be a header"),
        (graph, "0,1\n" + each("{},{}"), "line 1 .* pandas"),
        (graph, "9 6\n" + each("{} {}"), "line 1 .* numbers of vertices and edges"),
        (graph, each("{i},{},{}"), "index"),
        (graph, each("{} knows {}", WORDS), "mark between"),
        (graph, each("{} -> {},1", WORDS), "or several"),
        (graph, "".join(f"{v} {a} {b} {c}\n" for v, (a, b, c) in PETERSEN.adj.items()), "list"),
        (graph, json.dumps([list(row) for row in PETERSEN.adj.values()]), "adjacency list"),
        (graph, "0 2 0 5\n1 0 3 0\n0 7 0 1\n4 0 0 0\n", "matrix"),
        (graph, "# Nodes: 4 Edges: 7\n" + each("{}\t{}"), "declares 7 edges, but the file has 6"),
        (graph, "p edge 4 4\ne 1 2\ne 2 3\n", "cut short"),
        (graph, EDGES.to_json(orient="index"), "could be a frame"),
        (graph, pd.DataFrame(PAIRS).to_json(), "could be a frame"),
        (graph, "[[0, 1, [1, 2]], [1, 2, [3]], [2, 3, 4]]", "an index"),
        (graph, "a,b\nb,A\n", "'a' and 'A'"),
        (graph, "1,2\n2.0,3\n", "'2' and '2.0'"),
        (graph, "Bo,Apt # 1\nBo,Apt # 2\n", "line 1: .* comment"),
        (sets, "#ml,#ai,stats\n#ml,stats\nstats\n", "line 1: .* comment"),
        (sets, "3 4\n1 2\n2 3 4\n1 4\n", "hMETIS"),
        (sets, "2 3 10\n1 2\n2 3\n5\n6\n7\n", "hMETIS"),
        (sets, "first,second\na,b\na,\n", "header"),
        (sets, "0,1\na,\na,b\n", "header"),
        (sets, "0,a\n1,a,b\n2,b\n", "index"),
        (sets, "a b\n\nb c\n", "write {}"),
        (sets, "a,b\n,\nb,c\n", "write {}"),
        (graph, '[[1, 2], ["n/a", 3]]', "could be a gap"),
        (sets, "a,NA\na,b\n", "'NA'"),
        (sets, "0 1 1\n1 0 1\n", "read a table"),
        (table, LABELS.to_json(), "pandas"),
        (table, LABELS.to_json(orient="index"), "pandas"),
        (table, "0,1\n1,1\n0,0\n", "pandas"),
        (table, "cat,dog\nCat,cat\ndog,dog\n", "look alike"),
    ],
)
def test_a_doubt_is_named(file, read, text, doubt):
    assert pd.Series(read(file(text)).warnings, dtype=str).str.contains(doubt).any()


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (graph, written(np.savetxt, MATRIX), "adjacency matrix"),
        (graph, "\n".join(nx.generate_pajek(nx.relabel_nodes(PETERSEN, str))), "Pajek"),
        (graph, "\n".join(nx.generate_gexf(PETERSEN)), "GEXF"),
        (graph, written(np.savetxt, MATRIX * 2.5, delimiter=","), "adjacency matrix"),
        (graph, pd.DataFrame(MATRIX).to_csv(), "adjacency matrix"),
        (graph, str(MATRIX), "adjacency list or matrix"),
        (graph, "\n".join(nx.generate_adjlist(PETERSEN)), "adjacency list"),
        (graph, "source,target\n" + each("Apt # {},Apt # {}"), "line 2: .*# 1.* comment"),
        (graph, each("{i},{},{}", WORDS), "an index"),
        (table, "cat,dog\ncat,dog,cat,dog\ndog,dog,cat,cat\n", "line 1: found 2 values"),
        (graph, "graph G {\n a -- b;\n}\n", "DOT"),
        (graph, str(np.zeros((2000, 2), int)), "left out"),
        (graph, "%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n", "Matrix Market"),
        (sets, FAMILY.to_json(), "expected a list of names"),
        (sets, FAMILY.to_json(orient="split"), "expected a list of names"),
        (sets, "\n".join(nx.generate_graphml(PETERSEN)), "as a graph"),
        (table, "%%MatrixMarket matrix array integer general\n1 1\n0.5\n", "not a label"),
    ],
)
def test_a_refusal_names_the_cause(file, read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(file(text))


@pytest.mark.parametrize(("read", "row"), [(table, "0,1\n"), (table, "no,yes\n"), (sets, "a b\n")])
def test_reading_keeps_to_the_time_limit(file, read, row):
    with time_limit(0), pytest.raises(InputError, match="the time ran out"):
        read(file(row * 50_000))

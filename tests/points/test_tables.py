from fractions import Fraction

import pytest

from hypothesis_classes import InputError

POINTS = ((0, Fraction(1, 10)), (Fraction(-5, 2), 3))


@pytest.mark.parametrize(
    "content",
    [
        "0,0.1\n-2.5,3",
        "0, 1/10\n−5/2, +3e0\n",
        "0\t0.1\n-2.5\t3\n",
        "  0   0.1\n-2.5 \t 3  \n",
        "0,\t0.1\n-2.5,\t3\n",
        "0;0.1\n-2.5;3\n",
        "x;y\n0;0,1\n-2,5;3\n",
        "0,0;0,1\n-2,5;3,0\n",
        "0\t0,1\n-2,5\t3\n",
        '0,"0,1"\n"-2,5",3\n',
        "sep=;\nx;y\n0;0,1\n-2,5;3\n",
        "\ufeffx,y\r\n0,0.1\r\n-2.5,3\r\n",
        "x,y\r0,0.1\r-2.5,3\r",
        '"x","y"\n"0" , "0.1"\n"-2.5","3"\n',
        "x,y,\n0,0.1,\n-2.5,3,,\n",
        "0,0.1,\n-2.5,3,\n",
        "\n# two points; 1 2 3 4 5 6\n0,0.1 # first\n\n,\n// more\n-2.5,3\n\n",
        "Survey 2024\nSaved,2024-01-05\n\nx,y\n0,0.1\n-2.5,3\n",
        "My points,\nwidth,height\n0,0.1\n-2.5,3\n",
        "A set of 2 points\n0 0.1\n-2.5 3\n",
        "[Größe]\nx,y\n0,0.1\n-2.5,3\n",
        " Y , X \n0.1,0\n3,-2.5\n",
        "y (m),x (m)\n0.1,0\n3,-2.5\n",
        "# y x\n0.1 0\n3 -2.5\n",
        "# y and x were measured\n0 0.1\n-2.5 3\n",
        'name,y,x,note\nfirst one,0.1,0,"a,\nb"\nsecond,3,-2.5,\n',
        ",x,y\n0,0,0.1\n1,-2.5,3\n",
        ",0,1\n0,0,0.1\n1,-2.5,3\n",
        "Unnamed: 0,a,b\n0,0,0.1\n1,-2.5,3\n",
        "#,y,x\n1,0.1,0\n2,3,-2.5\n",
        "x,y\n0,0.1\nx,y\n-2.5,3\n",
        "| x | y |\n|---|---|\n| 0 | 0.1 |\n| -2.5 | 3 |\n",
        "```csv\nl,w\n0,0.1\n-2.5,3\n```\n",
        "% y, x\n% in metres\n0.1,0\n3,-2.5\n",
        "Values of x and y\ny x\n0.1 0\n3 -2.5\n",
        "// two points\n[[0, 0.1], [-2.5, 3]]",
        "(0, 0.1)\n(-2.5, 3)\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read_file, content):
    assert read_file(content) == POINTS


@pytest.mark.parametrize(
    "content", ["3\n1\n3\n", "value\n3\n1\n3", "My points\nvalue\n3\n1\n3", ",0\n0,3\n1,1\n2,3"]
)
def test_one_column_keeps_order_and_repeats(read_file, content):
    assert read_file(content, 1) == ((3,), (1,), (3,))


@pytest.mark.parametrize("content", ["x1,x2,x3\n1,0,2", "x[2],X_1,x0\n2,0,1", "TRUE,false,2"])
def test_vector_coordinates(read_file, content):
    assert read_file(content, 3) == ((1, 0, 2),)


def test_names_that_differ_only_in_case(read_file):
    assert read_file("X,x\n1,2", "x, X: a*x >= X") == ((2, 1),)


@pytest.mark.parametrize(
    "first",
    ["O,0", "1,2x", "1..2,3..4", "nan,nan", "NA,NA", "#N/A,1", "inf,1", "1,", ",1", "?,?", "7"],
)
@pytest.mark.parametrize("above", ["", "x,y\n", "a,b\n", "Title\n"])
def test_a_faulty_first_row_is_never_passed_over(read_file, above, first):
    with pytest.raises(InputError, match=rf"points\.txt: line {2 if above else 1}\b"):
        read_file(f"{above}{first}\n1,2\n3,4\n")


@pytest.mark.parametrize(
    ("content", "spec", "message"),
    [
        ("1,2\n\n# c\n3,4,5", 2, "line 4: found 3 values, but line 1 has 2"),
        ("x,y\n1,2,3\n4,5,6", 2, "line 2: found 3 values, but line 1 has 2"),
        ("id,x,y,z\n1,2,3", 2, "line 2: found 3 values"),
        ("a,b,c\n1,2,3", 2, "line 2: found 3 values.*\\(x, y\\); head the columns"),
        (",a,b\n0,1,2", 3, "line 2: found 2 values"),
        ("x,y,x\n1,2,3", 2, "several columns are named x"),
        ("y,z\n1,2", 2, "'y' stands where x belongs"),
        ("1,2\nx,y\n3,4", 2, "line 2, column 1: 'x' is not"),
        ("a,b\nfoo,bar\n3,4", 2, "line 2, column a: 'foo' is not"),
        ("1\t2\t3\n4\t\t6", 3, "line 2, column 2: the value is empty"),
        ('x,y,note\n1,2,"open\n3,4,b\n', 2, "line 2: .*quotes"),
        ("1,234\t5\n", 2, "write 1.234 or 1234"),
        ("1.234;5\n", 2, "write 1,234 or 1234"),
        ("1.000;2,5\n", 2, "mix commas and points"),
        ("1,5\n2,5\n", 1, "line 1: found 2 values.*decimal points"),
        ("1O\n2\n", 1, "line 1, column 1"),
        ("name,x,y\na,1,2\nb,3,4\nTotal,4,6", 2, "line 4: .*looks like a summary"),
        ('x\n1\n""\n2\n', 1, "line 3, column x: the value is empty"),
        ('""\n2\n', 1, "line 1, column 1: the value is empty"),
        (",0,1\n,0,1\n", 1, "no row of numbers"),
        ("1,1/0", 2, "divides by zero"),
        ("x,y\n", 2, "no row of numbers"),
        ("# nothing\n", 2, "only comments"),
        ("x0,x1\n0,1\n0,2", "conjunctions(2)", r"line 3: \(0, 2\) is outside the class's domain"),
    ],
)
def test_faults_are_named(read_file, content, spec, message):
    with pytest.raises(InputError, match=message):
        read_file(content, spec)

"""Output that fails, or that lacks characters, costs nothing else."""

import os
import subprocess
import sys

import pytest
from running import VCSEARCH, run

import vcsearch
from vcsearch.cli import command, streams

pytestmark = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")


@pytest.fixture
def guarded(monkeypatch, tmp_path):
    """Run a command in this process, with its two streams on files. Return its exit status."""
    monkeypatch.chdir(tmp_path)

    def call(*words, stdout="stdout", stderr="stderr", encoding="utf-8"):
        with (
            open(stdout, "w", encoding=encoding) as output,
            open(stderr, "w", encoding=encoding) as errors,
            monkeypatch.context() as patch,
            pytest.raises(SystemExit) as ending,
        ):
            patch.setattr(sys, "stdout", output)
            patch.setattr(sys, "stderr", errors)
            streams.guard_streams()
            command(list(words), prog_name="vcsearch")
        return ending.value.code

    return call


def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    return writer


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_signs_that_the_encoding_lacks_are_spelt(guarded, tmp_path, encoding):
    def shown(stream):
        return (tmp_path / stream).read_text(encoding)

    assert guarded("samples", "intervals", "--epsilon", "0.1", encoding=encoding) == 0
    assert "epsilon = 0.1" in shown("stdout")
    assert guarded("dim", "x: x ≥ θ + k", "--set", "k=1..2", encoding=encoding) == 0
    assert "x >= theta" in shown("stdout") and "exact" in shown("stdout")
    assert guarded("verify", "≤中.json", encoding=encoding) == 2
    assert "<=\\u4e2d.json" in shown("stderr")
    for name in command.list_commands(None):
        assert guarded(name, "--help", encoding=encoding) == 0
        assert "Usage" in shown("stdout") and "\\u" not in shown("stdout")


def test_the_bytes_of_a_name_pass_through(guarded, tmp_path):
    assert guarded("verify", "caf\udce9 ≤") == 2
    assert b"caf\xe9 " + "≤".encode() in (tmp_path / "stderr").read_bytes()


@pytest.mark.parametrize(
    ("sink", "cause"), [(lambda: "/dev/full", "No space left"), (closed_pipe, "Broken pipe")]
)
@pytest.mark.parametrize("words", [["--help"], ["classes"], ["count", "intervals", "1", "--json"]])
def test_lost_output_ends_with_one_line(guarded, tmp_path, words, sink, cause):
    assert guarded(*words, stdout=sink()) == 2
    (line,) = (tmp_path / "stderr").read_text().splitlines()
    assert line.startswith(f"Error: cannot write to standard output: {cause}")


def test_files_are_written_though_both_streams_fail(guarded, tmp_path):
    full = {"stdout": "/dev/full", "stderr": "/dev/full"}
    guarded("shatter", "intervals", "1 2", "-o", "s.json", "--plot", "s.svg", **full)
    guarded("dim", "intervals(k)", "--set", "k=1..2", "-o", "d.json", "--json", **full)
    lowers = [vcsearch.verify(name).lower for name in ("s.json", "d-k1.json", "d-k2.json")]
    assert lowers == [2, 2, 4] and "<svg" in (tmp_path / "s.svg").read_text()


@pytest.mark.parametrize("redirection", [">/dev/full", ">&-"])
def test_the_status_tells_of_lost_output(tmp_path, redirection):
    words = *VCSEARCH, "dim", "intervals", "-o", tmp_path / "c.json"
    done = subprocess.run(["sh", "-c", f'"$@" {redirection}', "sh", *words], capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert vcsearch.verify(tmp_path / "c.json").lower == 2


@pytest.mark.parametrize(
    ("words", "full", "answer"),
    [
        ("dim intervals -o c.json", "c.json", "VC dimension = 2"),
        ("dim intervals(k) --set k=1..2 -o c.json", "c-k2.json", "exact"),
        ("shatter intervals 1 -o c.json", "c.json", "Shattered"),
        ("shatter intervals 1 --plot c.svg", "c.svg", "Shattered"),
        ("plot good.json -o c.svg", "c.svg", ""),
        ("report good.json -o c.html", "c.html", ""),
    ],
)
def test_a_full_disk_is_named_and_the_answer_is_printed(tmp_path, monkeypatch, words, full, answer):
    monkeypatch.chdir(tmp_path)
    vcsearch.dimension("intervals").certificate.save("good.json")
    os.symlink("/dev/full", full)
    shown = run(*words.split(), status=2)
    assert f"cannot write {full}: No space left" in shown.stderr and answer in shown.stdout

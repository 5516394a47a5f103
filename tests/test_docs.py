"""The examples of the manual, of docstrings and of `scripts/` run, and the links lead somewhere.

A page's blocks run in order, in a folder of their own:

- one whose first line is `# NAME.EXT` is saved as that file;
- `python` runs, as a doctest if it has prompts;
- elsewhere, each line that calls `vcsearch` or `python` must succeed. After a `$` prompt, it must
  also print the lines that follow, where `...` stands for any text.
"""

import doctest
import importlib
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from running import run

from vcsearch.cli import command

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/**/*.md"))]
SOURCES = [*ROOT.glob("vcsearch/**/*.py"), *ROOT.glob("hypothesis_classes/**/*.py")]

ELSEWHERE = re.compile(r"HOST|scripts/|docs/")  # on a cluster, or on the repository's own files
SECONDS = 3  # for a search whose output the page does not show
READERS_FILES = {
    "edges.txt": "a b\nb c\nc d\nd e\n",
    "family.txt": "{}\nann\nbo\nann bo cy\n",
    "votes.csv": "model,x,y,z\nf,0,1,1\ng,1,0,1\n",
    "data.csv": "x,y,label\n"
    + "".join(f"{x},{y},{int(0 < x < 3 and 0 < y < 3)}\n" for x in range(4) for y in range(4)),
}


def blocks(page):
    """Each with its language."""
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def run_python(block, names):
    if ">>>" not in block:
        exec(block, names)
        return
    session = doctest.DocTestParser().get_doctest(block, {}, "the page", None, 0)
    session.globs = names
    failed, attempted = doctest.DocTestRunner().run(session, clear_globs=False)
    assert attempted > failed == 0


def run_commands(block):
    prompted = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)
    for line, shown in prompted or [(line, "") for line in block.splitlines()]:
        if re.match(r"(vcsearch|python) ", line) and not ELSEWHERE.search(line):
            printed = output_of(*shlex.split(line, comments=True), hurry=not shown)
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert doctest.OutputChecker().check_output(shown or "...", printed, flags), printed


def output_of(program, *words, hurry):
    if program == "python":
        return subprocess.check_output([sys.executable, *words], text=True)
    subcommand = command.get_command(None, words[0])
    if hurry and subcommand and any(option.name == "time" for option in subcommand.params):
        words += ("--time", SECONDS)
    return run(*words).stdout


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_examples_in_the_manual(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])  # plug-ins add their folder
    for name, content in READERS_FILES.items():
        Path(name).write_text(content)
    shutil.copytree(ROOT / "tests/batch/version-1", "results")
    names = {"__name__": "__main__"}
    for language, block in blocks(page):
        if file := re.match(r"# (\w+\.\w+)\n", block):
            Path(file[1]).write_text(block, encoding="utf-8")
        elif language != "python":
            run_commands(block)
        elif not ELSEWHERE.search(block):
            run_python(block, names)


@pytest.mark.parametrize(
    "name",
    sorted(
        ".".join(source.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        for source in SOURCES
        if re.search(r"^ *>>> ", source.read_text(encoding="utf-8"), re.M)
    ),
)
def test_examples_in_docstrings(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testmod(importlib.import_module(name))
    assert attempted > failed == 0


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("new_class", "Strips shatter 5 points, and at most 5."),
        ("own_points", "14 of 16 labelings"),
        ("family", "31..31    31..31    60..60"),
    ],
)
def test_example_scripts(name, line, capsys):
    runpy.run_path(str(ROOT / f"scripts/example_{name}.py"))
    assert line in capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = re.findall(r"\]\((?!http)([^)#]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8"))
    for target, anchor in links:
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]

"""The ranges in the metadata agree with the README, the lock file and what the code uses."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
LISTED = map(Requirement, [*PROJECT["dependencies"], *PROJECT["optional-dependencies"]["dask"]])
RANGES = {requirement.name: requirement.specifier for requirement in LISTED}


def test_the_readme_names_the_pythons_that_may_install_it():
    readme = (ROOT / "README.md").read_text("utf-8")
    first, last = re.search(r"Python 3\.(\d+) to 3\.(\d+)", readme).groups()
    assert PROJECT["requires-python"] == f">=3.{first},<3.{int(last) + 1}"


def test_every_locked_version_is_in_range():
    locked = re.findall(r"^([\w-]+)==(\S+)", (ROOT / "requirements.lock").read_text("utf-8"), re.M)
    assert RANGES.keys() <= dict(locked).keys()
    assert not [(name, v) for name, v in locked if name in RANGES and v not in RANGES[name]]


@pytest.mark.parametrize("name", ["distributed", "joblib", "numba", "python-sat"])
def test_a_library_whose_inner_parts_are_used_has_a_cap(name):
    assert any(limit.operator == "<" for limit in RANGES[name])


def test_the_file_lock_can_refuse_to_block():
    assert "3.13.4" not in RANGES["filelock"]

import errno
import importlib
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import psutil
import pytest
from running import wait_for

from vcsearch.runtime import kernels
from vcsearch.runtime.clock import OutOfTime, until
from vcsearch.runtime.compiler import cache_folder

SOURCES = {
    "__init__.py": "",
    "constants.py": "STEP = 1",
    "inner.py": "from vcsearch.runtime.kernels import jitable\ninner = jitable(lambda x: x + 10)",
    "outer.py": """
from vcsearch.runtime.kernels import jitable
from .inner import inner
outer = jitable(lambda x: inner(x))
""",
    "main.py": """
from vcsearch.runtime.kernels import Kernel
from .constants import STEP
from .outer import outer

@Kernel
def kernel(x):
    return outer(x) + STEP

@Kernel
def first(pair):
    return pair[0][0, 0]
""",
}


@pytest.fixture
def package(tmp_path, monkeypatch):
    (folder := tmp_path / "upgraded").mkdir()
    for name, text in SOURCES.items():
        (folder / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    yield folder
    forget()


def forget():
    for name in [name for name in sys.modules if name.startswith("upgraded")]:
        del sys.modules[name]


def imported_afresh(name="kernel"):
    forget()
    return getattr(importlib.import_module("upgraded.main"), name)


def test_the_cache_notices_helpers_and_constants_in_other_files(package):
    assert imported_afresh().compiled(0) == 11
    (package / "inner.py").write_text(SOURCES["inner.py"].replace("10", "200"))
    assert imported_afresh().compiled(0) == 201
    (package / "constants.py").write_text("STEP = 30")
    assert imported_afresh().compiled(0) == 230


def test_cached_code_loads_without_the_compiler(package):
    assert imported_afresh().compiled(0) == 11
    script = (
        "import sys; from upgraded.main import kernel;"
        "print(kernel.compiled(1), 'numba.np.linalg' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], cwd=package.parent, text=True)
    assert output.split() == ["12", "False"]


def cache_files(ending):
    return list(Path(cache_folder(imported_afresh().source)).glob(f"main.*{ending}"))


def garbled(data):
    """A data file still unpickles."""
    middle = len(data) // 4
    return (
        data[:middle] + bytes(byte ^ 1 for byte in data[middle : middle + 40]) + data[middle + 40 :]
    )


@pytest.mark.parametrize("ending", [".nbi", ".nbc"])
@pytest.mark.parametrize("damage", [lambda data: data[:-30], lambda _: b"", garbled])
def test_a_damaged_cache_file_is_replaced(package, ending, damage, monkeypatch):
    assert imported_afresh().compiled(0) == 11
    (path,) = cache_files(ending)
    path.write_bytes(damaged := damage(path.read_bytes()))
    assert imported_afresh().compiled(0) == 11 and path.read_bytes() != damaged
    monkeypatch.setattr(kernels, "_prepare_to_compile", lambda: pytest.fail("it was not cached"))
    assert imported_afresh().compiled(0) == 11


@pytest.mark.parametrize(
    ("call", "code"), [("os.replace", errno.ENOSPC), ("tempfile.TemporaryFile", errno.EROFS)]
)
def test_a_cache_that_cannot_be_written_gets_a_warning(package, call, code, monkeypatch, caplog):
    def refuse(*_, **__):
        raise OSError(code, os.strerror(code))

    kernel = imported_afresh()
    monkeypatch.setattr(call, refuse)
    assert kernel.compiled(0) == 11 and "cannot be cached" in caplog.text


def test_compiling_that_runs_out_of_time_is_finished_by_another_process(package, monkeypatch):
    before = set(psutil.Process().children(recursive=True))
    with until(0), pytest.raises(OutOfTime):
        imported_afresh("first").compiled((np.ones((999, 999), np.int32), 1.5))
    assert set(psutil.Process().children(recursive=True)) <= before
    wait_for(lambda: cache_files(".nbc"))
    monkeypatch.setattr(kernels, "_prepare_to_compile", lambda: pytest.fail("it was not cached"))
    assert imported_afresh("first").compiled((np.ones((2, 2), np.int32), 0.0)) == 1

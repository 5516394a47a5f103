"""numba, with a cache that loads quickly, survives damage, and notices all that a kernel uses.

numba's own cache watches only the kernel's file, so it would run stale code after an upgrade that
changed a helper. It runs a garbled file as machine code. It also loads the whole compiler first,
which takes longer than importing numba. Its private names are why numba's version is capped.
"""

import hashlib
import inspect
import logging
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any, TypeVar

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

T = TypeVar("T")


def compiled(
    source: Callable[..., T], args: tuple[object, ...], prepare: Callable[[], object]
) -> Callable[..., T] | None:
    """Load or compile it for such arguments, unless numba is off. `prepare` precedes compiling."""
    if numba.config.DISABLE_JIT:
        return None
    dispatcher = numba.njit(source, nogil=True)
    try:
        dispatcher._cache = _Cache(source, prepare)
    except RuntimeError:
        prepare()
        _warn_uncached("no folder is writable")
    dispatcher.compile(tuple(map(numba.typeof, args)))
    return dispatcher  # type: ignore[no-any-return]


def cache_folder(source: Callable[..., Any]) -> str:
    return str(FunctionCache(source).cache_path)


def _warn_uncached(cause: object) -> None:
    logging.getLogger("vcsearch").warning("It cannot be cached: %s. See NUMBA_CACHE_DIR.", cause)


class _Cache(FunctionCache):  # type: ignore[misc]
    def __init__(self, source: Callable[..., Any], on_miss: Callable[[], object]) -> None:
        super().__init__(source)
        self._on_miss = on_miss
        self._digest = hashlib.sha256(repr(sorted(_ingredients(source))).encode()).hexdigest()

    def load_overload(self, sig: object, target_context: Any) -> object:
        rtsys.initialize(target_context)  # all the set-up that code needs, unless it hashes text
        key = self._index_key((sig, self._digest), target_context.codegen())
        try:
            checksum, code = self._cache_file.load(key) or (None, b"")
            if checksum == _checksum(key, code):
                return self._impl.rebuild(target_context, pickle.loads(code))
        except Exception:  # a damaged file can raise anything, and would hinder saving too
            with suppress(OSError):
                self.flush()
        self._on_miss()
        return None

    def save_overload(self, sig: object, result: Any) -> None:
        key = self._index_key((sig, self._digest), result.codegen)
        if self._impl.check_cachable(result):
            code = dumps(self._impl.reduce(result))
            try:
                self._cache_file.save(key, (_checksum(key, code), code))
            except Exception as fault:  # as above, if the damaged file could not be replaced
                _warn_uncached(fault)


def _checksum(key: object, code: bytes) -> bytes:
    return hashlib.sha256(repr(key).encode() + code).digest()


def _ingredients(kernel: Callable[..., Any]) -> set[str]:
    """The constants that a kernel reads, and the files of its package's functions that it calls."""
    package = kernel.__module__.partition(".")[0]
    found, functions = set(), [kernel]
    for function in functions:
        found.add(inspect.getsource(sys.modules[function.__module__]))
        for name in _names(function.__code__):
            value = function.__globals__.get(name)
            if isinstance(value, int | float | tuple):
                found.add(f"{function.__module__}.{name} = {value}")
            elif isinstance(value, FunctionType) and value.__module__.startswith(package):
                functions += {value} - {*functions}
    return found


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)

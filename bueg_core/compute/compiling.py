"""How functions become compiled code, and when that code is out of date."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from numba import njit
from numba.extending import register_jitable

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

PACKAGE = Path(__file__).parent.parent
PRESENTING = ("plots", "report", "toolkit")  # nothing that computes may import these


def _source_digest() -> str:
    digest = hashlib.sha256()
    for path in sorted(PACKAGE.rglob("*.py")):
        if path.relative_to(PACKAGE).parts[0] not in PRESENTING:
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


SOURCE_DIGEST = _source_digest()
"""Changes with any code that can change a number."""


def kernel(function: Callable[Arguments, Result], **options: Any) -> Callable[Arguments, Result]:
    """Compiles a function that Python calls, and keeps the result on disk.

    Numba watches only the function's own file, so it would keep a callee that was edited in another. It names the cache
    after the function, and with the digest in that name any edit starts a new one.

    Kernels allocate nothing. So they do without numba's runtime, whose counting of references can triple their time.
    """
    function.__qualname__ += f"_{SOURCE_DIGEST}"
    return njit(function, nogil=True, cache=True, error_model="numpy", _nrt=False, **options)


def summing_kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A kernel whose sums over plain arrays may run in any order, and so in SIMD."""
    return kernel(function, fastmath={"reassoc", "contract", "arcp"})


def inner(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compiles a function that only kernels call."""
    return njit(
        function, error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True, _nrt=False
    )


def shared(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A function that both kernels and plain Python call."""
    return register_jitable(forceinline=True)(function)

import os
import tempfile

from hypothesis import settings

# A cached kernel does not notice edits to a kernel that it calls in another file, so tests compile afresh.
CACHE = tempfile.TemporaryDirectory(prefix="bueg-numba-", ignore_cleanup_errors=True)
os.environ.setdefault("NUMBA_CACHE_DIR", CACHE.name)

settings.register_profile("quick", max_examples=30, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")

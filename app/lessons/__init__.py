"""The lessons: what to move, and what follows from it. They know nothing of widgets."""

from .causes import Causes
from .chains import Chains
from .conditioning import Conditioning
from .folding import Folding
from .holding import Holding
from .lesson import Lesson
from .matrices import Matrices
from .shrinkage import Shrinkage

LESSONS: dict[str, type[Lesson]] = dict(
    zip("abcdefg", (Conditioning, Matrices, Causes, Shrinkage, Chains, Folding, Holding), strict=True)
)

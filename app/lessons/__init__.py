"""The lessons: what to move, and what follows from it. They know nothing of widgets."""

from .causes import Causes
from .chains import Chains
from .clusters import Clusters
from .conditioning import Conditioning
from .folding import Folding
from .holding import Holding
from .lesson import Lesson
from .levels import Levels
from .matrices import Matrices
from .shrinkage import Shrinkage

LESSONS: dict[str, type[Lesson]] = dict(
    zip(
        "abcdefghi",
        (Conditioning, Matrices, Causes, Shrinkage, Chains, Folding, Holding, Clusters, Levels),
        strict=True,
    )
)

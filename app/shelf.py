"""Visitors' own data, kept in memory so that they outlive a reload. Only the visitor's own cookie reaches them."""

import threading
from collections import Counter

from .source import OWN, Source

MINUTES = 30  # after a visitor's last page has closed
MOST_BYTES = 500_000_000  # for all visitors together
MOST_VERSIONS = 100  # of one visitor's codebooks


class Shelf:
    def __init__(self, seconds: float = 60 * MINUTES, most_bytes: int = MOST_BYTES) -> None:
        self.seconds, self.most_bytes = seconds, most_bytes
        self._sources: dict[tuple[str, str], Source] = {}  # by visitor and key, with the last used last
        self._pages: Counter[str] = Counter()
        self._timers: dict[str, threading.Timer] = {}
        self._lock = threading.RLock()

    @property
    def size(self) -> int:
        """Versions of one table count once."""
        with self._lock:
            own = [source for source in self._sources.values() if source.origin == OWN]
            return sum({id(source.fit or source.table): source.size for source in own}.values())

    def arrive(self, visitor: str) -> None:
        with self._lock:
            self._pages[visitor] += 1
            if timer := self._timers.pop(visitor, None):
                timer.cancel()

    def leave(self, visitor: str) -> None:
        with self._lock:
            self._pages -= Counter([visitor])
            if not self._pages[visitor] and self._places_of(visitor):
                timer = self._timers[visitor] = threading.Timer(self.seconds, self._forget, [visitor])
                timer.daemon = True
                timer.start()

    def _places_of(self, visitor: str) -> list[tuple[str, str]]:
        return [place for place in self._sources if place[0] == visitor]

    def _forget(self, visitor: str) -> None:
        with self._lock:
            self._timers.pop(visitor, None)
            for place in [] if self._pages[visitor] else self._places_of(visitor):
                del self._sources[place]

    def put(self, visitor: str, source: Source) -> None:
        """To make room, those who have left go first, and then whatever was used longest ago."""
        if source.is_shared or source.size > self.most_bytes:
            return
        with self._lock:
            self._sources.pop((visitor, source.key), None)
            self._sources[visitor, source.key] = source
            for place in self._places_of(visitor)[:-MOST_VERSIONS]:
                del self._sources[place]
            while self.size > self.most_bytes:
                del self._sources[min(self._sources, key=lambda place: self._pages[place[0]] > 0)]

    def get(self, visitor: str, key: str) -> Source | None:
        with self._lock:
            return self._sources.get((visitor, key))


SHELF = Shelf()

"""A state as the query of an address, and back. It never holds a visitor's data or names."""

from collections.abc import Callable
from urllib.parse import parse_qsl, urlencode

from bueg_core.toolkit.data import EXAMPLES

from .shelf import MINUTES
from .source import OWN, Source, example
from .state import ABOUT_DATA, SAMPLING, SETTINGS, State

NOT_HERE = (
    f"This address was made with data that are not here, so it shows {{}}. A file, or a change to a "
    f"codebook, is kept only for the browser that brought it, and for {MINUTES} minutes after its page has closed. "
    "Stopping BUEG forgets it too. Upload your file again."
)


def _settings_for(source: Source) -> list[str]:
    """A saved fit's sampling settings are its own."""
    return [name for name in SETTINGS if not (source.fit and name in SAMPLING)]


def query_of(state: State) -> str:
    """Only what differs from how these data would open."""
    first = State()
    start = first.with_source(state.source)
    pairs = {"data": state.source.key} if state.source is not first.source else {}
    pairs |= {"draft": state.draft.key} if state.draft else {}
    pairs |= {
        name: SETTINGS[name].write(state[name]) for name in _settings_for(state.source) if state[name] != start[name]
    }
    return f"?{urlencode(pairs)}" if pairs else ""


def for_others(state: State) -> State:
    """Without what only this visitor can open."""
    source = state.source
    if not source.is_shared:
        state = state.with_source(State().source if source.origin == OWN else example(source.origin))
    return state.changed(draft=None)


def state_of(query: str, find: Callable[[str], Source | None]) -> tuple[State, list[str]]:
    """Also what could not be followed. `find` gives the visitor's own source with a key."""
    given = dict(parse_qsl(query.removeprefix("?"), keep_blank_values=True))
    state, problems = State(), []

    def source_of(key: str) -> Source | None:
        return example(key) if key in EXAMPLES else find(key)

    if key := given.get("data"):
        source = source_of(key)
        if source is None:
            source = source_of(key.partition("-")[0]) or state.source
            problems.append(NOT_HERE.format(source.name))
            given = {name: text for name, text in given.items() if name not in ABOUT_DATA}
        state = state.with_source(source)
    if key := given.get("draft"):
        state = state.changed(draft=source_of(key))
        if state.draft is None and not problems:
            problems.append(NOT_HERE.format(state.source.name))
    for name in _settings_for(state.source):
        try:
            state = state.changed(**{name: SETTINGS[name].parse(given[name])}) if name in given else state
        except ValueError as error:
            problems.append(f"Not taken from the address: {error}")
    return state, problems

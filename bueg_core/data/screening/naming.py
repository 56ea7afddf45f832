"""What a column's name suggests. A name alone never decides: the column must also behave that way."""

import re

WHO = (
    "participant|subject|subj|sub|respondent|resp|response|person|pers|case|record|row|user|patient|pat|student|stud"
    "|pupil|child|worker|pp|ppn|vp|vpn|p|s|school|class|site|cent(?:er|re)|clinic|team|fam|family|household|hh"
    "|couple|dyad|cluster|teacher|therapist|unit|group|session|study|proband(?:en)?|teilnehmer"
)
IDENTIFIER = re.compile(
    rf"(?:{WHO})(?:id|nr|no|num|number|code)|id(?:{WHO}|nr|no|num|number|code)?"
    r"|uu?id|nr|num(?:ber|mer)?|participant|subject|subj|respondent|person|patient|ppn?|vpn?|e?mail|(?:full)?name|proband|teilnehmer|sujeto?|deelnemer|participante"
    r"|lfdn|serial|seqn|unnamed|timestamp"
)
KEEPING = (
    "time|timing|timer|duration|dauer|elapsed?|rt|latency|seconds|secs?|page|progress|finished|status|click|submit"
    "|zeit|gewicht|weight|wgt|wght|wt|latitude|longitude|recaptcha|version|seed"
    "|visit|wave|occasion|session|day|beep|trial|timepoint"
)
FILLERS = (
    "tot|total|last|first|max|start|end|sum|rsi|in|ms|location|survey|test|intro|interview|completion|response|final"
    "|sampl(?:e|ing)|design|post|strat|hou|sen|sch|stu|count|score|no|nr|num|number|taken|spent|on|q|w|p|d"
)
BOOKKEEPING = re.compile(rf"(?:{FILLERS})*(?:(?:{KEEPING})(?:{FILLERS})*)+")
BOOKKEEPING_WORD = re.compile(KEEPING)
CATEGORY_WORD = re.compile(
    "country|nation|nationality|region|county|province|city|race|ethnic|ethnicity|religion|marital|language|lang"
    "|occupation|condition|cond|arm|site|cent(?:er|re)|school|clinic|hospital|zip|plz|postcode|browser|device|source"
)
LONGEST_NAME = 40


def _words(name: str) -> list[str]:
    """ "lastPage_2" has "last" and "page"."""
    return re.findall(r"[^\W\d_]+", re.sub(r"([a-z])([A-Z])", r"\1 \2", name).casefold())


def stem(name: str) -> str:
    """What the items of one scale tend to share: "phq" of "PHQ_3"."""
    return "".join(_words(name))


def names_an_identifier(name: str) -> bool:
    words = _words(name)
    return len(words) <= 4 and (bool({"id", "pid"} & set(words)) or bool(IDENTIFIER.fullmatch(stem(name))))


def names_a_person(name: str) -> bool:
    words = _words(name)
    return len(words) <= 3 and bool({"id", "pid", "participant", "subject", "person", "respondent"} & set(words))


def names_only_an_identifier(name: str) -> bool:
    """ID1 to ID5 and id_clarity may be the items of an identity scale."""
    return bool(IDENTIFIER.fullmatch(stem(name))) and not any(map(str.isdigit, name))


def names_bookkeeping(name: str) -> bool:
    """With nothing else in it, as LASTPAGE and "Duration (in seconds)"."""
    return len(name) <= LONGEST_NAME and bool(BOOKKEEPING.fullmatch(stem(name)))


def hints_at_bookkeeping(name: str) -> bool:
    """As "block2_time" does, and "screen_time" too."""
    return any(map(BOOKKEEPING_WORD.fullmatch, _words(name)))


def hints_at_categories(name: str) -> bool:
    words = _words(name)
    return len(words) <= 3 and any(map(CATEGORY_WORD.fullmatch, words))

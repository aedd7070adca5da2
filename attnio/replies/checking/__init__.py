"""The check that every reply passes before it is returned."""

from collections.abc import Sequence

from attnio.replies.brief import Brief
from attnio.replies.briefing import facts_of, names_of
from attnio.replies.checking.claims import FaultError, Reading
from attnio.replies.checking.clauses import sentences
from attnio.replies.checking.frames import own_words
from attnio.replies.checking.stance import stance_fault
from attnio.replies.checking.tokens import NAME, Token, is_in_full, tokens
from attnio.replies.checking.verdicts import verdict_fault
from attnio.replies.checking.vocabulary import COMMON
from attnio.replies.english import word_set
from attnio.replies.generators.plain import plain_sentence
from attnio.replies.wording import wording

MAX_TOKENS = 150
_SUBJECTS = word_set(
    "both he here how i it she that there these they this those we what where which who you"
)


def check(brief: Brief, text: str) -> str | None:
    """None if `text` states the brief's facts and no more, else the reason that it fails."""
    # The plain sentence is right as built, even for names that no reader could tell from words.
    return None if text == plain_sentence(brief) else fault(brief, text)


def fault(brief: Brief, text: str) -> str | None:
    """`check`, with no allowance for the plain sentence."""
    read = tokens(text, names_of(brief))
    if len(read) > MAX_TOKENS:
        return "is too long"
    tests = (_missing_name, _missing_wording, _stray_word, _misstatement, verdict_fault)
    return next(filter(None, (test(brief, read) for test in tests)), None)


def _missing_name(brief: Brief, read: Sequence[Token]) -> str | None:
    named = {token.name for token in read if is_in_full(token)}
    return next((f"doesn't name {name!r}" for name in names_of(brief) if name not in named), None)


def _missing_wording(brief: Brief, read: Sequence[Token]) -> str | None:
    def spelt(some: Sequence[Token]) -> str:
        return f" {' '.join(NAME if token.name else token.text for token in some)} "

    for said in (wording(fact.relation) for fact in facts_of(brief)):
        if said.fixed and f"{spelt(tokens(said.predicate, []))}{NAME}" not in spelt(read):
            return f"doesn't use the curator's words {said.predicate!r}"
    return None


def _stray_word(brief: Brief, read: Sequence[Token]) -> str | None:
    own = own_words(brief)
    for place, token in enumerate(read):
        if token.word == NAME:
            continue
        opens = place == 0 or read[place - 1].word in ".?"
        capital = token.text[:1].isupper() and not opens and token.word not in ("i", "ok", "tv")
        if token.word not in own and (capital or token.word not in COMMON):
            return f"brings in {token.text!r}"
        if _stands_as_name(read, place, own):
            return f"uses {token.text!r} as a name"
    return None


def _stands_as_name(read: Sequence[Token], place: int, own: set[str]) -> bool:
    """A common word as a title, in `Up is great too` or `directed Jaws and up`."""
    words = [".", ".", *(token.word for token in read), "."]
    earlier, before, word, after = words[place : place + 4]
    if before in ".?" and after == "be":
        return word not in _SUBJECTS and word not in own
    return (earlier, before) == (NAME, "and") and after in ".?," and word not in ("more", "other")


def _misstatement(brief: Brief, read: Sequence[Token]) -> str | None:
    reading = Reading(facts_of(brief))
    for sentence in sentences(read):
        try:
            claims = reading.read(sentence)
        except FaultError as error:
            return str(error)
        if reason := stance_fault(sentence, claims, own_words(brief)):
            return reason
    missing = (fact for fact in reading.facts if fact not in reading.stated)
    return next((f"doesn't state {tuple(fact)}" for fact in missing), None)

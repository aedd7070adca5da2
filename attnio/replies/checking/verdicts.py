"""A `Yes` or a `No` is a claim of its own, when the last turn asked whether something is so."""

from collections.abc import Sequence
from itertools import dropwhile, pairwise, takewhile

from attnio.replies.brief import Brief
from attnio.replies.briefing import facts_of, names_of
from attnio.replies.checking.claims import FaultError, Reading
from attnio.replies.checking.clauses import sentences
from attnio.replies.checking.frames import own_words
from attnio.replies.checking.nuances import asks_another_thing
from attnio.replies.checking.tokens import NAME, Token, tokens
from attnio.replies.checking.vocabulary import AUXILIARIES, COMMON
from attnio.replies.english import ARTICLES, word_set
from attnio.replies.turns import sentences_of, yes_would_assert

_MAX_QUESTION = 20
_LEAD_IN = word_set(", also and but hello hey hi oh ok okay so well")
_ADDRESS = word_set("? me what which who you")
_AGREEMENT = word_set("agree correct exactly indeed right yeah yep yes yup")
_ASSENT = _AGREEMENT | word_set("absolutely certainly course definitely sure")


def verdict_fault(brief: Brief, read: Sequence[Token]) -> str | None:
    turn, words = brief.dialogue[-1].text if brief.dialogue else "", {t.word for t in read}
    if yes_would_assert(turn):
        assents = opens_with_aside(read) or bool(words & _ASSENT)
        unfounded = "no" in words or (assents and not confirms(brief))
    else:
        unfounded = bool(words & _AGREEMENT) and _asserts(turn, brief)
    return "gives a yes or a no that the facts don't" if unfounded else None


def _asserts(turn: str, brief: Brief) -> bool:
    """Whether the turn ends on a statement that may be false, of the facts' kind or entities."""
    names = names_of(brief)
    last = [token.word for text in sentences_of(turn)[-1:] for token in tokens(text, names)]
    telling = set(last) - COMMON - {NAME}
    describes = (NAME, "be") in pairwise(last) and (telling or last.count(NAME) > 1)
    return bool(describes or telling & own_words(brief)) and _ADDRESS.isdisjoint(last)


def opens_with_aside(read: Sequence[Token]) -> bool:
    """Whether something stands apart before the first name, as `Yes,` and `You know` do."""
    opening = [token.word for token in takewhile(lambda token: token.word != NAME, read)]
    return bool({",", ".", "?", "you", *_ASSENT}.intersection(opening))


def confirms(brief: Brief) -> bool:
    """Whether the last turn asks just whether one of the brief's facts is so."""
    *earlier, question = sentences_of(brief.dialogue[-1].text) or [""]
    read = list(dropwhile(lambda token: token.word in _LEAD_IN, tokens(question, names_of(brief))))
    if read[1:] and read[1].word in ARTICLES:
        del read[1]
    if not 3 <= len(read) <= _MAX_QUESTION or read[0].word not in AUXILIARIES:
        return False
    if any(map(yes_would_assert, earlier)):
        return False
    # `Did S direct J` becomes `S direct J`, and `Was J directed by S` `J was directed by S`.
    verb = [] if read[0].word == "do" else [read[0]]
    said = list(sentences([read[1], *verb, *read[2:]]))
    mentions = said[0].mentions
    if len(said) > 1 or len(mentions) != 2 or read[1].word != NAME or mentions[1].after:
        return False
    reading = Reading(facts_of(brief))
    try:
        claims = reading.read(said[0])
    except FaultError:
        return False
    plain = not {",", "and", "but", "that", "which", "who"}.intersection(mentions[1].before)
    if not (plain and claims and all(mention.names for mention in mentions)):
        return False
    return any(not asks_another_thing(read, fact) for fact in reading.stated)

"""What the last turn calls for, told from its wording."""

import re
from enum import Enum, auto

from attnio.replies.english import word_set


class Ask(Enum):
    ANSWERS = auto()
    """`Who starred in Jaws?`"""
    VERDICT = auto()
    """`Did Spielberg direct Jaws?`"""
    OPEN = auto()
    """A remark, or a wish for a recommendation."""


_AUX = (
    r"(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|should|won|ca)(?:n'?t|not)?"
)
_LEAD_IN = r"(?:(?:and|but|so|oh|ok|okay|hi|hey|hello|well|wait|also|yes|no|thanks|please)\W+){0,4}"
_INVERTED = re.compile(rf"(?:^|, ){_LEAD_IN}{_AUX} (?!(?:you|u|i|we)\b)")
_CHECKING = re.compile(
    r"\b(?:(?:know|me|wonder|wondering|check|confirm|remember) (?:if|whether)|you (?:think|sure)"
    r"|did you know|true or false|am i right)\b|\b(?:right|correct|true|no|yes)\W*\?"
)
_WH = re.compile(
    rf"(?:^|, ){_LEAD_IN}(?:(?:in|on|at|to|for|from|by|with|of) )?(?:who|whom|whose|what|which|when"
    r"|where|how many|list|name)s?\b|\b(?:know|me|wonder|remember) (?:who|what|which|when|where)\b"
    r"|\b(?:who|whom|what|which|where|when)\b[^,]*\?|\b(?:me|know) (?:the|all|some|any)\b"
)
_OPEN = re.compile(
    r"\b(?:recomm?end\w*|suggest\w*|should i"
    r"|(?:what|how) about|you (?:think|like|feel)|your favou?rite|(?:me|know)(?: \w+)? about)\b"
    r"|^what an? "
)
_SIMILAR = re.compile(
    r"\bsimilar|\b(?:\w+thing|else|others?|ones?|more|movies?|films?|books?) like\b"
)
_FURTHER = re.compile(r"\b(?:else|others?|another|more|besides|additional)\b")
_ANY = re.compile(r"\bany(?:one|body|thing)?\b")
_SET_ASIDE = re.compile(r"\b(?:besides|other than|apart from|aside from|except)\b([^,?]*)", re.I)
_DOUBT = re.compile(r"(?:(?:are )?you (?:sure|certain)|really|is that (?:right|true|so))\W*")
_ACKNOWLEDGEMENT = re.compile(
    r"(?:(?:ah|all right|alright|awesome|cool|got it|great|hm+|i see|interesting|nice|oh|ok|okay"
    r"|wow)\b[ ,.!]*)+"
)
_BARE = word_set(
    "a and another any anybody anyone anything are besides can cool do else few give go great is"
    " know me more ok okay on one ones other others please so some thanks there what where"
    " which who you"
)


def sentences_of(text: str) -> list[str]:
    """A full stop after an initial or a title, as in `J. K. Rowling`, ends nothing."""
    parts = re.split(r"(?<=[?!])\s+|(?<=\w\w\.)(?<!\b[DJMS]r\.)\s+|\n", text.replace("’", "'"))
    return [part.strip() for part in parts if part.strip()]


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+(?:'\w+)?", text.lower().replace("’", "'"))


def ask_of(text: str) -> Ask:
    """The last question of a turn decides."""
    for sentence in reversed(sentences_of(text.lower())):
        if _OPEN.search(sentence) or wants_similar(sentence):
            return Ask.OPEN
        of_the_world = _INVERTED.match(sentence) and "you" not in words_of(sentence)
        polar = of_the_world or _CHECKING.search(sentence)
        if polar and not (_ANY.search(sentence) or _FURTHER.search(sentence)):
            return Ask.VERDICT
        if polar or _WH.search(sentence):
            return Ask.ANSWERS
    clipped = text.rstrip().endswith("?") and "you" not in words_of(text)  # `Jaws cast?`
    return Ask.ANSWERS if clipped or only_wants_more(text) else Ask.OPEN


def yes_would_assert(text: str) -> bool:
    """Whether `Yes` would claim something of the world. After `Do you know who...` it wouldn't."""
    return any(
        _INVERTED.search(sentence)
        or _CHECKING.search(sentence)
        or (sentence.endswith("?") and not _WH.search(sentence) and "you" not in words_of(sentence))
        for sentence in sentences_of(text.lower())
    )


def wants_more(text: str) -> bool:
    return bool(_FURTHER.search(text.lower()))


def set_aside(text: str) -> str:
    """`Roy`, in `Who starred in Jaws besides Roy?`."""
    return " ".join(_SET_ASIDE.findall(text))


def only_doubts(text: str) -> bool:
    return bool(_DOUBT.fullmatch(text.strip().lower()))


def only_acknowledges(text: str) -> bool:
    return bool(_ACKNOWLEDGEMENT.fullmatch(text.strip().lower()))


def wants_similar(text: str) -> bool:
    return bool(_SIMILAR.search(text.lower()))


def only_wants_more(text: str) -> bool:
    """`Who else?` and `Any others?` name nothing, and go on from the last reply."""
    return wants_more(text) and _BARE.issuperset(words_of(text))

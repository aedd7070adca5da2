"""Greetings, thanks and goodbyes, which get a phrase and no fact."""

import re

from attnio.replies.checking.tokens import lemma
from attnio.replies.checking.vocabulary import COMMON
from attnio.replies.english import word_set
from attnio.replies.turns import words_of

# In order: `Thanks, bye` is a goodbye, and `Hi, how are you?` asks after us.
_KINDS = {
    r"(?:good ?)?bye+|good ?night|farewell|see (?:you|ya)|take care|talk (?:to you )?(?:later|soon)"
    r"|have a \w+ (?:day|night|evening|weekend|one)|(?:that's|that is|that will be|that'll be) all"
    r"|(?:have|got) to go|gotta go|cya|adios": (
        "Goodbye! It was nice talking with you.",
        "Bye for now! Come back any time.",
        "Take care, and goodbye!",
    ),
    r"no,? thanks?(?: you)?": ("No problem. Ask me whenever you like.", "All right, no problem."),
    r"thanks|thank (?:you|u)|thankyou|thx|ty|cheers|appreciated?"
    r"|gracias|merci|danke|감사합니다|谢谢": (
        "You're welcome!",
        "You're welcome! Is there anything else you'd like to know?",
        "My pleasure. I'm glad I could help.",
    ),
    r"how(?: are|'re| r) (?:you|u|things)(?: doing)?|how(?:'s| is) (?:it going|your day)"
    r"|what'?s up|how do you do|how have you been": (
        "Hello! I'm doing well, thanks. What would you like to talk about?",
        "Hi! All is well here, thanks for asking. What can I tell you about?",
    ),
    r"hi+|hello+|he+y+a?|hiya|howdy|greetings|yo|good (?:morning|afternoon|evening|day)|^morning"
    r"|(?:nice|pleased|good) to (?:meet|see) you|hola|bonjour|hallo|안녕(?:하세요)?|你好": (
        "Hello! What would you like to talk about?",
        "Hi there! What can I tell you about?",
        "Hi! Ask me about something, and I'll tell you what I know.",
    ),
}
_CUES = {re.compile(rf"\b(?:{cue})\b"): phrases for cue, phrases in _KINDS.items()}
_MEETING = re.compile(r"\b(?:nice|pleased|good) to see you\b")
_REQUEST = re.compile(
    r"\b(?:who|whom|what|which|when|where|why|how|recommend|suggest|tell|more|else|others?|another"
    r"|looking|want|need|any)\b"
)
_ASIDE = re.compile(
    r"(?:\bi'll|\bi will|\bi'm going to|\bwhat i (?:needed|wanted|was)"
    r"|\bfor (?:the|your|all|that|telling|sharing|helping))\b"
    r"[^.!?,]*|\bmy name is \w+|\bi(?:'m| am) \w+\W*$|\b(?:can|could) you help(?: me)?\W*"
)
"""What may go with a courtesy whatever it names: `Thanks, I'll watch Jaws`."""
_SMALL_TALK = word_set(
    "anyone assistant attnio bot buddy bunch day evening everybody everyone folks friend helpful"
    " later mate million morning perfect sir today tomorrow tonight useful"
)


def courtesy_phrases(text: str) -> tuple[str, ...]:
    """Fitting replies, if the turn is a courtesy and no more. `Hi! Who directed Jaws?` is not."""
    rest = _MEETING.sub("hello", text.lower().replace("’", "'"))
    fitting = next((phrases for cue, phrases in _CUES.items() if cue.search(rest)), ())
    for cue in _CUES:
        rest = cue.sub("@", rest)
    rest = _ASIDE.sub("", rest)
    if _REQUEST.search(rest) or re.search(r"\b(?:do|does|did|is|was|can|have|are)\b.*\?", rest):
        return ()
    # In `I love Hello`, the word is a name.
    if re.search(r"\b(?:about|like|liked|love|loved|of|saw|watched|song|word) \W?@", rest):
        return ()
    words = (word.partition("'")[0] for word in words_of(rest))
    return fitting if all(w in _SMALL_TALK or lemma(w) in COMMON for w in words) else ()

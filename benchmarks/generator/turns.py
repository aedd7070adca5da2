"""What a turn is after, and what it is about, by rule. The model learns these from its lessons."""

import re
from enum import Enum

from attnio.replies.brief import Brief
from attnio.writing.prompts import Prompt, sentences


class Want(Enum):
    ANSWER = "who, what, when"
    TRUTH = "whether something is so"
    OPINION = "a view, which the generator doesn't have"
    SUGGESTION = "something to try"
    INFORMATION = "anything on a subject"
    NOTHING = "a remark"
    THANKS = "a remark with thanks"


_WANTS = {
    Want.TRUTH: r"\b(know|me|remember) (if|whether)\b|(right|correct)\?",
    Want.SUGGESTION: r"recom+end(?!ations?[.!])|suggest(?!ions?[.!])|similar|looking for"
    r"|(any|some|other) (\w+ )?(books|movies|films|novels)|(something|anything) (else )?like",
    Want.OPINION: r"\b(do|did) (you|u) (like|enjoy|love|watch|follow|listen|think)|are you (a|into)"
    r"|have you (ever )?(seen|read|watched|heard)|your fav|are you familiar|you feel about",
    Want.INFORMATION: r"(tell me|know|information|info)( \w+){0,2} (about|on|of)\b|tell me more"
    r"|do you (have|know)(?! (who|what|when|where|which|how))|what about",
    Want.ANSWER: r"(^|, |and |know |me |so )(who|what|when|where|which|how)\b|^(name|list) ",
}
_MORE = re.compile(r"\b(else|other|another)\b", re.IGNORECASE)
_TOPICS = {
    "book": re.compile(r"\b(books?|novels?|read|reading|authors?)\b", re.IGNORECASE),
    "film": re.compile(
        r"\b(movies?|films?|watch\w*|seen|sta(rs?|rred|rring)|act(ors?|ress))\b", re.IGNORECASE
    ),
}
WORDS_READ = (22, 9)
"""About how many words of the last two turns fit in a prompt."""


def want_of(brief: Brief) -> Want:
    turn = brief.dialogue[-1].text.lower() if brief.dialogue else ""
    parts = sentences(turn)
    last = next((part for part in reversed(parts) if part.endswith("?")), parts[-1])
    if "thank" in turn and "?" not in turn:
        return Want.THANKS
    found = next((want for want, pattern in _WANTS.items() if re.search(pattern, last)), None)
    return found or (Want.TRUTH if last.endswith("?") else Want.NOTHING)


def asks_for_more(brief: Brief) -> bool:
    return bool(brief.dialogue and _MORE.search(sentences(brief.dialogue[-1].text)[-1]))


def topic_of(prompt: Prompt) -> str | None:
    """`book` or `film`, if what the model reads shows which."""
    if " stars " in prompt.facts or " starred " in prompt.facts:
        return "film"
    for turn, count in zip(prompt.turns, WORDS_READ, strict=False):
        read = " ".join(turn.split()[-count:])
        found = [topic for topic, cue in _TOPICS.items() if cue.search(read)]
        if found:
            return None if found[1:] else found[0]
    return None

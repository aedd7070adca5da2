"""The little that linking knows about English."""

from functools import lru_cache

import simplemma

from attnio.replies.english import word_set

QUESTION_WORDS = word_set("who whom whose what which when where why how")

# Never a title on their own merely because they open a sentence.
SENTENCE_OPENERS = QUESTION_WORDS | word_set(
    """i you he she we they a an the is are was were am be do does did have has had can could will
    would should may might yes no not ok okay oh hi hey hello thanks thank please sure well and
    or but so if that this there these those my your"""
)

FUNCTION_WORDS = SENTENCE_OPENERS | word_set(
    """it its her hers him his me us our them their of in on at to for from with by as about up
    down out off over into than then too very also just any some all each other another else more
    most such only one ones been being s t d ll m re ve don doesn didn isn wasn haven here now
    really like know tell yeah"""
)
PRONOUNS = word_set("it its her hers him his me us them one ones")

_ROMAN = dict(zip("23456789", ["ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"], strict=True))
_NUMERALS = _ROMAN | {roman: digit for digit, roman in _ROMAN.items()}


@lru_cache(maxsize=50_000)
def is_ordinary(word: str) -> bool:
    """Whether a folded word is in the dictionary, as opposed to a name or a typo."""
    return word in FUNCTION_WORDS or (
        simplemma.is_known(word, lang="en") and simplemma.lemmatize(word, lang="en").islower()
    )


@lru_cache(maxsize=50_000)
def base_forms(word: str) -> tuple[str, ...]:
    """What a folded word may be a plural or another inflection of."""
    if word in _NUMERALS:
        return (_NUMERALS[word],)
    if word in FUNCTION_WORDS or not (word.isascii() and word.isalpha()):
        return ()
    forms = [simplemma.lemmatize(word, lang="en").lower()]
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        forms.append(word[:-1])
    return tuple(form for form in dict.fromkeys(forms) if form != word)

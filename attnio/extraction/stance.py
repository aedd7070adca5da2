"""Whether a sentence asserts a clause, or only denies, asks, supposes or hopes for it."""

import re

from attnio.extraction.tree import Word
from attnio.replies.english import word_set

_DENIALS = word_set(
    "not n't never no neither nor none nobody nothing nowhere hardly scarcely seldom rarely"
    " noone falsely wrongly mistakenly incorrectly erroneously"
)
_HEDGES = word_set(
    "perhaps maybe possibly probably allegedly supposedly reportedly presumably purportedly"
    " apparently hopefully hypothetically potentially likely unlikely ideally almost nearly"
)
_CONDITIONS = word_set("if unless whether lest provided providing assuming supposing suppose")
_REPORTS = word_set(
    "say tell report announce state note add write explain confirm show find know reveal discover"
    " learn prove admit acknowledge recall remember realize realise mention conclude observe"
    " demonstrate mean indicate true fact clear establish point"
)
"""What leaves its `that` clause standing. Any other word is taken to put it in doubt."""
_ACHIEVED = word_set("begin start continue go manage come use proceed keep happen end grow force")
_UNREAL = word_set(
    "alleged supposed rumored rumoured fake false would-be purported possible potential untrue"
    " myth hoax lie rumor rumour misconception wrong incorrect doubtful unclear"
)
UNTRUE_LINKS = word_set("without except unlike despite instead according than if unless because")
_CONTRAST = re.compile(r", not [^,]+, ")
_WITHDRAWN = re.compile(
    r"\bor so\b.*\b(heard|say|said|thought|told)\b|, (apparently|allegedly)\W*$"
)
_JUST_BEFORE = re.compile(
    r"(\b(not|cannot|never|no longer|would|might|could|may|should|will)|n['’]t) "
    r"((?!only)\w+ly |be |been |have |yet |ever |even |to )*$"
)
"""What denies or supposes the next verb, wherever the parser has hung it."""
_ASKING = re.compile(r"\?[\s\"”’')!]*$")
_OPENS_QUESTION = word_set("who what which whom whose why how is are was were do does did has can")


def is_question(words: list[Word]) -> bool:
    """With or without its question mark."""
    first = words[0]
    unmarked = first.lower in _OPENS_QUESTION and not first.token.whole
    subordinate = first.tag.startswith("W") and first.head.role in ("csubj", "advcl")
    return bool(_ASKING.search(first.sentence)) or (unmarked and not subordinate)


def is_denied(word: Word) -> bool:
    """`no film`, `not Lucas`, `never directed`. `not only` and `No. 1` deny nothing."""
    if word.lower in _DENIALS and not word.token.whole:
        return True
    if word.says("only", "just") and word.says("not"):
        return False
    return any(
        child.lower in _DENIALS
        and not child.is_name
        and child.role not in ("intj", "cc")
        and (word.is_verb or child.index < word.index or not word.tag.startswith("NN"))
        and not re.match(r" (only|just|until)\b", word.sentence[child.token.end :])
        and not _CONTRAST.fullmatch(word.sentence[max(child.token.start - 2, 0) : word.token.start])
        for child in word.children
    )


def is_unreal(noun: Word) -> bool:
    return is_denied(noun) or any(child.lower in _UNREAL for child in noun.having("amod"))


def certainty(verb: Word) -> float:
    """1 for what the writer asserts, less for what they report, and 0 for anything else."""
    if _is_doubted(verb) or _WITHDRAWN.search(verb.sentence, verb.token.end):
        return 0
    above = verb.head
    match verb.role:
        case "conj" if above.is_verb:
            return _coordinated(verb)
        case "ccomp" | "acl" if verb.having("nsubj", "nsubjpass") and not _is_spliced(verb):
            reports = {above.lemma, *(word.lemma for word in above.having("acomp", "attr"))}
            hearsay = above.lemma in ("say", "tell") and above.says(
                "some", "people", "they", "it", "legend", "many"
            )
            return (
                0.85 * certainty(above)
                if reports & _REPORTS and not (hearsay or is_denied(above))
                else 0
            )
        case "ccomp" if not verb.having("nsubj", "nsubjpass"):
            return 0
        case "acomp" | "attr" | "dep" | "advmod" if above.is_verb:
            return certainty(above)
        case "xcomp":
            return certainty(above) if above.lemma in _ACHIEVED and above.lower != "going" else 0
        case "csubj" | "csubjpass" | "dobj" | "pobj" | "nsubj" | "oprd":
            return 0
        case "pcomp":
            real = above.lower in (
                "after",
                "by",
                "since",
                "upon",
                "while",
                "before",
            ) or above.head.lower in ("known", "famous")
            return certainty(above.head) if real and not above.says("instead") else 0
        case "advcl" if (
            verb.tag == "VBG"
            and 0 < verb.index - above.index <= 2
            and "," not in verb.sentence[above.token.end : verb.token.start]
        ):
            return 0  # `turned down directing it`
        case "advcl" if not verb.having("nsubj", "nsubjpass") or verb.says("when", "once", "until"):
            return certainty(above)
        case "relcl" if above.role == "attr" and above.head.says("it"):
            return 0 if is_denied(above) else certainty(above.head)  # `It wasn't Lucas who...`
        case "relcl" | "acl" if not above.is_name and not verb.having("nsubj"):
            # What `a film that won an Oscar` says holds only if there is such a film.
            clause = next((word for word in above.lineage() if word.is_verb), None)
            return 0 if is_unreal(above) else certainty(clause) if clause else 1
    return 1


def _is_doubted(verb: Word) -> bool:
    helpers = verb.having("aux", "auxpass")
    if _JUST_BEFORE.search(verb.sentence[max(verb.token.start - 50, 0) : verb.token.start]):
        return True
    if is_denied(verb) or any(map(is_denied, verb.having("advmod", "nsubj", "nsubjpass"))):
        return True
    if any(word.tag == "MD" and word.lower != "can" for word in helpers):
        return True
    if verb.says("to") and verb.tag == "VB" and verb.role != "xcomp" and verb.head.lower != "used":
        return True
    if any(word.lower in _HEDGES for word in verb.having("advmod", "intj", "acomp")):
        return True
    if any(word.lemma in _UNREAL for word in verb.having("acomp", "attr")):
        return True
    return _is_condition(verb) or any(
        _is_condition(clause) or clause.lower in _CONDITIONS or _doubts(clause)
        for clause in verb.having("advcl", "prep", "parataxis")
    )


def _is_condition(verb: Word) -> bool:
    """`if he had won`, `as though he had won` and `had he won`."""
    subjects, helpers = verb.having("nsubj", "nsubjpass"), verb.having("aux", "auxpass")
    inverted = subjects and helpers and helpers[0].index < subjects[0].index
    marked = verb.says(*_CONDITIONS) or (verb.says("as") and verb.says("though"))
    return marked or bool(inverted and helpers[0].lower in ("had", "were", "should", "did"))


def _doubts(aside: Word) -> bool:
    """`Lucas, I think, directed it`, and `in my dream`."""
    if aside.role == "parataxis":
        return aside.lemma in ("think", "believe", "guess", "suppose", "claim", "hope", "seem")
    frames = {"dream", "theory", "legend", "rumor", "rumour", "myth", "case"}
    framed = any(
        word.lemma in frames and not word.is_name
        for word in (*aside.having("pobj"), *aside.objects("to"))
    )
    return framed and aside.index < aside.head.index and aside.lower in ("in", "according")


def _is_spliced(verb: Word) -> bool:
    """The parser hangs the first of two clauses on the second: `A won; B lost`."""
    before = verb.role == "ccomp" and verb.index < verb.head.index
    parted = ";" in verb.sentence[verb.token.end : verb.head.token.start]
    return before and (parted or bool(verb.head.having("dobj", "attr", "acomp", "nsubjpass")))


def _coordinated(verb: Word) -> float:
    """`didn't write or direct` denies both, while `didn't write but directed` denies one."""
    first = verb.head
    if first.says("or", "nor"):
        return 0
    finite = verb.tag in ("VBD", "VBZ", "VBP") or verb.having("aux", "auxpass", "nsubj")
    alone = first.role == "ROOT" and (finite or first.says("but")) and first.tag != "VB"
    restarts = first.role == "ROOT" and first.says("but")
    conditional = any(map(_is_condition, (first, *first.having("advcl"))))
    past = first.role == "ROOT" and verb.tag == "VBD"
    supposed = first.tag == "VB" and not first.having("nsubj")
    return 1 if (alone or restarts or past) and not (conditional or supposed) else certainty(first)

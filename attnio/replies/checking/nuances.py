"""What the check lets pass in a wording, and a `Yes` must not: it vouches for every word asked."""

from collections.abc import Sequence

from attnio.replies import english
from attnio.replies.briefing import Fact
from attnio.replies.checking.tokens import Token, is_in_full, lemma
from attnio.replies.checking.vocabulary import PRAISE, THINGS
from attnio.replies.wording import relation_words, wording

_QUALIFIERS = PRAISE | english.word_set("all another few many other several similar some")
_PRESENT = english.word_set("are do does is")


def asks_another_thing(question: Sequence[Token], fact: Fact) -> bool:
    """`question` is an auxiliary, a name and the rest, and reads as `fact` to the check."""
    qualifiers = _QUALIFIERS.difference(relation_words(fact.relation).split())
    return (
        any(token.word in qualifiers for token in question)
        or any(_may_be_another(token, question, fact) for token in question)
        or _changes_voice(question, fact.relation)
        or (question[0].text.lower() in _PRESENT and _is_over(fact.relation))
    )


def _may_be_another(token: Token, question: Sequence[Token], fact: Fact) -> bool:
    """`Spielberg` is Steven, but `Mexico` isn't New Mexico, nor `the film Jaws` Jaws (novel)."""
    if token.name is None or is_in_full(token):
        return False
    bare, _, bracket = token.name.partition(" (")
    if len(token.text) < len(bare):
        said = wording(fact.relation)
        return (said.head_pronoun if token.name == fact.head else said.tail_pronoun) != "who"
    return any(other.word in THINGS and other.word not in bracket.lower() for other in question)


def _changes_voice(question: Sequence[Token], relation: str) -> bool:
    """`Is Hal like Zed?` for `likes`, and `Did Ann sell to Bo?` for `was sold to`."""
    said, asked = wording(relation), [token.word for token in question[2:]]
    if "by" in asked or question[2].text.endswith("ing"):
        return False
    first, *rest = map(lemma, said.predicate.split())
    if question[0].word == "be":
        return asked[0] in (first, lemma((said.active or first).split()[0])) and asked[0] != "be"
    return first == "be" and len(rest) > 1 and asked[: len(rest)] == rest


def _is_over(relation: str) -> bool:
    """`worked at` and `was married to` tell of what may have ended, unlike `wrote`."""
    first, second, *_ = [*wording(relation).predicate.split(), ""]
    if first == "was" and not relation_words(relation).startswith(("was ", "were ")):
        return False
    verb = english.past_verb(second if first in ("was", "has") else first)
    return (verb.state or verb.intransitive) if verb else first in ("was", "had")

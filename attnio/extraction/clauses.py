"""What a parsed sentence states, as a relation's words between two of the sentence's words."""

from collections.abc import Iterator
from typing import NamedTuple

from attnio.extraction.nouns import Statement, described, equated, links, offsets, seated
from attnio.extraction.phrases import conjuncts, core, name_behind
from attnio.extraction.stance import certainty, is_denied
from attnio.extraction.tree import PLACES, Word
from attnio.replies.english import past_verb, word_set

_RELATIVES = ("who", "whom", "which", "that")
_IDIOMS = {("take", "place"), ("take", "part"), ("give", "birth"), ("give", "rise")}
_MAKING = word_set(
    "found establish create build release publish write direct produce invent design draw launch"
    " open record paint compose discover develop acquire form"
)
_BECOMING = ("be", "become", "remain")


class Clause(NamedTuple):
    verb: Word
    subject: Word
    words: str
    """The verb as a relation has it: `directed`, `grew up`, `can catch`."""


def statements(words: list[Word]) -> Iterator[Statement]:
    in_turn = any(word.lower == "respectively" for word in words)
    for found in _statements(words):
        if not in_turn or _place(found.head) == _place(found.tail):
            yield found


def _place(word: Word) -> int:
    """Its place in a list."""
    return _place(word.head) + 1 if word.role == "conj" and not word.head.is_verb else 0


def _statements(words: list[Word]) -> Iterator[Statement]:
    for word in words:
        if word.is_verb and word.role not in ("aux", "auxpass", "amod", "compound", "prep"):
            if sure := certainty(word):
                for subject in _subjects(word):
                    for found in _stated(Clause(word, subject, _verb_words(word))):
                        yield found._replace(sure=found.sure * sure)
        elif not word.is_verb:
            yield from described(word)


def _subjects(verb: Word) -> list[Word]:
    if own := verb.having("nsubj", "nsubjpass"):
        return conjuncts(own[-1])
    if verb.role in ("acl", "relcl"):
        return [verb.head]
    if verb.role == "xcomp" and verb.head.lemma == "force" and verb.head.having("dobj"):
        return verb.head.having("dobj")
    if verb.role in ("conj", "advcl", "xcomp", "pcomp", "acomp", "dep"):
        above = next((word for word in verb.head.lineage() if word.is_verb), None)
        return _subjects(above) if above and above is not verb else []
    return []


def _verb_words(verb: Word) -> str:
    text = verb.lower
    if verb.role == "xcomp" or (verb.head.lower == "used" and verb.says("to")):
        text = f"{verb.head.lower} {'to ' * verb.says('to')}{text}"
    able = ["can", *(word.lower for word in verb.having("auxpass"))] if verb.says("can") else []
    return " ".join([*able, text, *(word.lower for word in verb.having("prt"))])


def _stated(clause: Clause) -> Iterator[Statement]:
    verb, subject, words = clause
    yield from (Statement(subject, *found, verb, "noun") for found in offsets(verb))
    if verb.lemma in _BECOMING and verb.having("attr", "acomp"):
        yield from _copular(clause)
        return
    if verb.lemma in ("be", "locate", "base", "situate") and (seats := [*seated(subject, verb)]):
        yield from seats
        return
    objects = _objects(verb)
    if not objects and verb.having("xcomp", "ccomp") and not verb.having("auxpass"):
        return  # The next clause is the point of `tried in 1982 to leave`.
    for thing in objects:
        yield from _transitive(clause, thing)
    if not objects or all(thing.is_value for thing in objects):
        for thing in (each for word in verb.having("oprd", "attr") for each in conjuncts(word)):
            if thing.token.whole != "date":
                yield Statement(subject, words, thing, verb)
        for link, thing in _circumstances(verb):
            lead = (
                (
                    "located"
                    if thing.kind in PLACES
                    or (thing.is_name and link == "in" and thing.kind in ("", "PERSON"))
                    else "is"
                )
                if verb.lemma == "be"
                else words
            )
            lead = "is" if lead == "located" and link not in ("in", "at", "on", "near") else lead
            yield Statement(subject, f"{lead} {link}", thing, verb)


def _objects(verb: Word) -> list[Word]:
    """Its own, or that of `wrote and directed Jaws`, or of `the film that he directed`."""
    own = [word for word in verb.having("dobj") if word.token.whole != "date"]
    passive = verb.having("auxpass")
    if not own and not passive and not verb.having("prep", "agent"):
        own = [
            w for v in verb.having("conj") if v.index <= verb.index + 2 for w in v.having("dobj")
        ]
        subjects = [word for word in verb.having("nsubj") if word.lower not in _RELATIVES]
        if verb.role == "relcl" and subjects and not verb.says("where", "when", "why"):
            return own or ([] if subjects[0].says("whose") else [verb.head])
    return [each for word in own for each in conjuncts(word)]


def _circumstances(verb: Word) -> Iterator[tuple[str, Word]]:
    for link, thing in links(verb):
        # What opens a sentence mostly sets the scene: `In practice`, `For example`.
        if thing.index > verb.index or thing.is_name or thing.is_value or thing.tag[0] == "W":
            yield link, thing
    if not verb.having("prep", "agent", "dobj"):  # `written and directed by Nolan`
        for other in verb.having("conj"):
            if other.index <= verb.index + 2:
                yield from links(other)
    if verb.having("auxpass"):  # `is used for cutting`
        for purpose in (word for word in verb.having("prep") if word.lower == "for"):
            yield from (("for", word) for word in purpose.having("pcomp") if word.tag == "VBG")
    for word in verb.having("npadvmod", "dobj", "oprd"):
        if word.token.whole == "date" or (word.tag == "CD" and word.role == "npadvmod"):
            yield "on" if word.token.whole else "in", word
    if verb.role == "relcl" and verb.says("where"):
        yield "in", verb.head


def _transitive(clause: Clause, thing: Word) -> Iterator[Statement]:
    verb, subject, words = clause
    plain = not (
        thing.is_name
        or thing.is_value
        or thing.lower in _RELATIVES
        or thing.tag[0] in "PW"
        or name_behind(thing)
    )
    noun = " ".join(
        word.lower
        for word in core(thing)
        if word is thing or (word.head is thing and word.role in ("amod", "compound"))
    )
    if verb.lemma == "have" and plain:
        # `has a population of 500` names the relation, as does `has Tom as its leader`.
        values = [w for w in thing.objects("of") if w.is_name or w.is_value]
        if thing.having("poss"):  # `has its headquarters in Lyon`
            values += [
                w for w in (*thing.objects("in", "at"), *verb.objects("in", "at")) if w.is_name
            ]
        values += [word for word in thing.having("nummod") if word.index > thing.index]
        if values:
            yield from (Statement(subject, noun, w, thing, "noun") for w in conjuncts(values[0]))
            return
    if verb.lemma == "have" and (roles := verb.objects("as") + thing.objects("as")):
        yield Statement(subject, roles[0].lower, thing, verb, "noun")
        return
    if verb.lemma == "have" and (name := name_behind(thing)) and name.head is thing:
        yield from (Statement(subject, noun, each, thing, "noun") for each in conjuncts(name))
        return
    if any(word.says("to") for word in verb.having("xcomp", "ccomp")):
        return  # `allowed staff to leave` is no fact about allowing staff.
    if (verb.lemma, thing.lower) not in _IDIOMS:
        yield Statement(subject, "has" if words in ("have", "having") else words, thing, verb)
    for role in verb.having("oprd"):
        yield Statement(thing, words, role, verb, sure=0.8)
    for other in verb.having("dative"):
        for receiver in (other.having("pobj") or [other]) if plain else ():
            yield Statement(subject, f"{words} {noun} to", receiver, verb, sure=0.7)
    yield from _settings(clause, thing, noun if plain else None)


def _settings(clause: Clause, thing: Word, noun: str | None) -> Iterator[Statement]:
    """A third party to `subject verb thing` needs a fact of its own. `noun` is a common thing's."""
    verb, subject, words = clause
    for link, other in _circumstances(verb):
        if noun and len(noun.split()) <= 2:
            yield Statement(subject, f"{words} {noun} {link}", other, verb, sure=0.8)
        elif not noun and verb.tag in ("VBD", "VBN") and _is_made(verb, link, other):
            forms = past_verb(words)
            done = forms.participle if forms and forms.past == words else words
            yield Statement(thing, f"{done} {link}", other, verb, sure=0.7)


def _is_made(verb: Word, link: str, when: Word) -> bool:
    """When Gates founded Microsoft is a fact about Microsoft. When he left it is not."""
    dated = when.kind == "DATE" or when.kind in PLACES
    made = verb.lemma.removeprefix("co-") in _MAKING and link in ("in", "on", "at") and dated
    return made or (link in ("to", "from", "as", "for") and (when.is_name or when.is_value))


def _copular(clause: Clause) -> Iterator[Statement]:
    verb, subject, _ = clause
    for word in verb.having("attr", "acomp"):
        for each in conjuncts(word):
            if each.tag.startswith(("JJ", "RB")) and not is_denied(each):
                yield from _quality(subject, each, verb)
            elif not each.is_verb:
                yield from equated(subject, each, verb)


def _quality(subject: Word, quality: Word, verb: Word) -> Iterator[Statement]:
    measures = [word for word in quality.having("npadvmod") if word.is_value]
    completed = [*links(quality), *(() if measures else links(verb))]
    for link, thing in completed:
        yield Statement(subject, f"{quality.lower} {link}", thing, quality)
    for measure in measures:
        names = {"long": "length", "tall": "height", "high": "height", "wide": "width"}
        names |= {"old": "age", "deep": "depth"}
        yield Statement(subject, names.get(quality.lower, quality.lower), measure, quality, "noun")
    if not (completed or measures or quality.having("xcomp", "ccomp")):
        yield Statement(subject, "is", quality, verb, sure=0.8)

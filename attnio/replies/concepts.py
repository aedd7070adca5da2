"""Fitting ConceptNet's bare, lower-case names into a sentence, without respelling them.

A name doesn't say whether it is a verb, a mass noun or a proper one. So only common words that
are known get an article or a `to`, and the rest stay bare rather than risk `a paris`.
"""

from attnio.replies.english import indefinite, word_set

_COUNTABLE = word_set(
    "airplane airport animal ant apartment apple baby backpack bag bakery ball banana bank barn"
    " basement basket bathroom beach bear bed bedroom bee bicycle bike bird blade boat body book"
    " bottle bowl box boy brain bridge building bus cabinet cake camera candle car cat chair child"
    " church cinema circus city classroom clock closet coat computer country cow cup cupboard desk"
    " doctor dog door drawer drink elephant engine eye factory family farm field finger fish"
    " flower foot forest fork fridge friend frog garage garden girl guitar hammer hand hat horse"
    " hospital hotel house human insect instrument kettle key keyboard kitchen knife lake lamp"
    " leaf leg lemon library lion machine man map market monkey mountain mouse mouth movie museum"
    " newspaper ocean office orchestra oven park pen pencil person pet phone piano pig plane plant"
    " plate pocket pool refrigerator restaurant river road roof room shark shelf ship shoe shop"
    " sink snake spoon store street student suitcase supermarket table tail teacher telephone"
    " theater theatre tool toy train tree truck umbrella vehicle violin wall wallet wheel window"
    " wing woman zoo"
)
_ACTIONS = word_set(
    "ask bake be become bring build buy carry catch choose clean climb communicate cook create"
    " cut decorate do draw drink drive earn eat enjoy entertain feed feel find fix fly get give go"
    " grow have hear hide hold keep kill know learn leave listen live look lose make meet move"
    " open pay pick play prepare protect put read relax ride run see sell send sing sit sleep"
    " stand stay store swim take talk teach tell think travel turn understand use wake walk wash"
    " watch wear win write"
)
_DETERMINERS = word_set(
    "a all an another any each every her his its many most my no one some that the their this two"
    " your"
)

_NOUN_HEADS = word_set(
    "AtLocation CapableOf Desires HasA HasProperty IsA LocatedNear MadeOf NotCapableOf NotDesires"
    " NotHasA NotHasProperty NotIsA NotMadeOf PartOf ReceivesAction UsedFor"
)
_NOUN_TAILS = word_set("AtLocation Desires HasA HasPrerequisite LocatedNear NotHasA PartOf")
_BEFORE_VERBS = {
    "Causes": "makes you",
    "CausesDesire": "makes people want to",
    "Desires": "wants to",
    "HasFirstSubevent": "begins when you",
    "HasLastSubevent": "ends when you",
    "HasPrerequisite": "requires you to",
    "HasSubevent": "can lead you to",
    "MotivatedByGoal": "is done in order to",
    "NotDesires": "does not want to",
    "UsedFor": "is used to",
}


def head_phrase(relation: str, name: str) -> str:
    return _with_article(name) if relation in _NOUN_HEADS else name


def tail_phrase(relation: str, name: str) -> str:
    noun = relation in _NOUN_TAILS and not predicate_before_verb(relation, name)
    return _with_article(name) if noun else name


def predicate_before_verb(relation: str, tail: str) -> str | None:
    """`is used to` rather than `is used for`, where the tail opens with a verb."""
    if relation in _BEFORE_VERBS and tail.partition(" ")[0] in _ACTIONS:
        return _BEFORE_VERBS[relation]
    return None


def _with_article(name: str) -> str:
    first, _, rest = name.partition(" ")
    described = rest in _COUNTABLE and first not in _DETERMINERS and first not in _ACTIONS
    if name in _COUNTABLE or (described and first.islower() and not first.endswith("ing")):
        return f"{indefinite(name)} {name}"
    return name

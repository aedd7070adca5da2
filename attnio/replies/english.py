"""The English that relation names are made of: word classes and their inflections."""

import re
from typing import NamedTuple


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = word_set("a an the")
PREPOSITIONS = word_set(
    "about above across after against along among around as at before behind below beside between"
    " by during for from in inside into near of on onto outside over since than through to toward"
    " towards under until upon via with within without"
)
MODALS = word_set("can cannot could did does may might must shall should will would")
ADVERBS = word_set("also always best first last never often once sometimes")
ADJECTIVES = word_set(
    "able active adjacent afraid akin allergic available aware capable close common compatible"
    " complementary critical dependent different distinct due east effective eligible endemic"
    " equal equivalent essential famous fluent fond friends full good harmful home identical"
    " immune incompatible independent liable native necessary next north northeast northwest"
    " notable opposite parallel part popular present prior proficient proud relevant resistant"
    " responsible rich safe sensitive similar soluble south southeast southwest subject"
    " suitable superior susceptible toxic unsafe useful valid weak west"
)
"""What stands between `is` and a preposition with no article, a few nouns included."""
ONE_OF_MANY = word_set(
    "alumnus ancestor branch brother category cause child citizen class colleague component"
    " cousin customer daughter descendant division effect element employee example fan feature"
    " form friend graduate ingredient instance kind member native neighborhood neighbour parent"
    " partner product resident sibling sister son specialization species student subclass"
    " subdiscipline subset subsidiary supplier symptom synonym type variant version"
)
"""Roles that take `a`, since `the` would say that there is no other."""
FOREIGN = word_set(
    "aus av avec con da dans de dei del della der des di door du el em en es est et för für"
    " gehört ha hat heeft het im ist la le les mit nach op par para por pour sur tem tiene um un"
    " una und une van von voor zu zum"
)
"""Small words that show that a name in Latin letters is not English."""

_NOUNS = word_set(
    "actor alias area award band battle book brand child city club color colour country date"
    " episode film genre goal item job keyword label language link meaning movie name note number"
    " office page part place player point price product rating record result role setting skill"
    " song sport state tag team title topic track type unit value word year flower"
)
_NOUN_ENDING = re.compile(r"(er|or|ion|ment|ist|ent|ant|ity|ness|ship|ance|ence|ure|ory|ian|ee)$")
_VERB_ENDINGS = ("izes", "ifies", "ulates", "ivates", "olises", "anises", "erates")
_NOT_PLURAL = re.compile(r"(ss|us|is|ics|series|species|news|alias|headquarters|arms|sales)$")
_NOT_PAST = word_set("bed breed creed feed hundred need red seed shed speed weed")

# States, which are put in the present: `is owned by`, but `was built by`.
_STATES = word_set(
    "accompany affect affiliate associate attract base border call categorize cause characterize"
    " classify connect consume contain contraindicate control cover define depend derive describe"
    " distribute employ encode enjoy express follow govern guard hate head headquarter hold host"
    " house implicate include indicate inhabit inhibit insure interest involve know lead license"
    " like limit link list locate love maintain manage marry measure need offer operate own"
    " pollinate power precede prefer prescribe prevent protect provide rank rate regulate relate"
    " relieve repel represent repress require resemble run sell serve situate speak sponsor store"
    " supervise supply support surround teach transmit treat trigger use worsen"
)
# Verbs whose past form before a preposition is active: `acted in`, not `was acted in`.
_INTRANSITIVE = word_set(
    "act agree appear apply arrive begin belong collaborate come compete consist contribute"
    " correspond debut depend die emigrate evolve fight flow flower go graduate grow happen"
    " interact invest lean lie live major migrate move occur originate participate perform persist"
    " play premiere preside prey refer report reside respond result retire serve sit specialise"
    " specialize stand star stay study suffer talk thrive travel vote winter work"
)
_OTHERS = word_set(
    "absorb accept acquire adapt add adjoin admire advise alleviate allow approve assign assist"
    " attack attend audit avoid award beat become bind block bring build buy carry cite coach"
    " compose conduct cost create cross cure damage defeat deliver design desire destroy detect"
    " develop direct discover dislike dissolve drink drive earn ease eat edit emit enable end"
    " establish examine export extend feature feed find fit found fund give handle harm help hire"
    " honor honour hunt illustrate implement import improve increase induce infect influence"
    " inhibit inspect inspire invent join kill launch leave lose make manufacture mean meet"
    " mention mentor monitor narrate obey observe open oppose orbit order outbid oversee paint"
    " pair pay portray praise produce publish purchase reach read receive recommend record reduce"
    " release repair replace rescue retain review send set share ship sing start succeed take"
    " target threaten train translate trust validate verify visit want watch wear weigh wield win"
    " worship write"
)
_ALSO_NOUNS = word_set(
    "act attack audit award base beat block border call cause coach control cost cover cross cure"
    " damage debut design drink drive ease end export express feature feed flow flower fund guard"
    " harm head help honor honour host house hunt import influence interest launch lead license"
    " limit link list major measure mentor monitor offer orbit order pair pay play power praise"
    " premiere purchase rank rate record release repair report rescue result review run set share"
    " ship sponsor star start store study supply support target train trigger use winter work"
    " worship"
)
_IRREGULAR = (
    "bear bore born,beat beat beaten,become became become,begin began begun,bind bound bound,"
    "bring brought brought,build built built,buy bought bought,come came come,draw drew drawn,"
    "drink drank drunk,drive drove driven,eat ate eaten,fight fought fought,find found found,"
    "give gave given,go went gone,grow grew grown,hold held held,keep kept kept,know knew known,"
    "lead led led,leave left left,lose lost lost,make made made,mean meant meant,meet met met,"
    "pay paid paid,read read read,run ran run,see saw seen,sell sold sold,send sent sent,"
    "feed fed fed,hear heard heard,lend lent lent,outbid outbid outbid,sow sowed sown,"
    "oversee oversaw overseen,steal stole stolen,hide hid hidden,catch caught caught,"
    "choose chose chosen,fly flew flown,ride rode ridden,slay slew slain,tell told told,"
    "set set set,sit sat sat,stand stood stood,"
    "shoot shot shot,show showed shown,sing sang sung,speak spoke spoken,"
    "take took taken,teach taught taught,wear wore worn,win won won,write wrote written"
)
_DOUBLED = word_set("control emit occur prefer refer repel ship star transmit worship")


class Verb(NamedTuple):
    present: str
    past: str
    participle: str
    state: bool = False
    intransitive: bool = False

    @property
    def active(self) -> str:
        return self.present if self.state else self.past

    @property
    def passive(self) -> str:
        return f"{'is' if self.state else 'was'} {self.participle}"


def _conjugated(base: str) -> Verb:
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", base)
    present = stem + ("es" if stem.endswith(("s", "sh", "ch", "x", "o")) else "s")
    regular = stem.removesuffix("e") + (base[-1] if base in _DOUBLED else "") + "ed"
    past, participle = _PASTS.get(base, (regular, regular))
    return Verb(present, past, participle, base in _STATES, base in _INTRANSITIVE)


_PASTS = {base: rest for base, *rest in map(str.split, _IRREGULAR.split(","))}
_VERBS = {base: _conjugated(base) for base in {*_STATES, *_INTRANSITIVE, *_OTHERS, *_PASTS}}
_BY_PRESENT = {verb.present: verb for verb in _VERBS.values()}
_BY_PAST = {form: verb for verb in _VERBS.values() for form in (verb.past, verb.participle)}


def past_verb(word: str) -> Verb | None:
    """The verb that `word` is a past form of. An unknown one is taken to be regular."""
    if word in _BY_PAST:
        return _BY_PAST[word]
    regular = word.endswith("ed") and word not in _NOT_PAST and len(word) > 4
    return Verb(word, word, word) if regular else None


def is_verb(word: str) -> bool:
    return word in _VERBS


def is_known_past(word: str) -> bool:
    return word in _BY_PAST


def present_verb(word: str, following: str = "") -> str | None:
    """`word` as it follows `it`, if it is a verb in the present before the word `following`."""
    governs = following in PREPOSITIONS - {"of", "by"}
    if following == "of":
        return "consists" if word in ("consist", "consists") else None
    if word in _BY_PRESENT:
        return word if governs or singular(word) not in _NOUNS else None
    if word in _VERBS and word not in _BY_PAST:
        verb = _VERBS[word]
        clear = (governs and verb.intransitive) or (not following and word not in _ALSO_NOUNS)
        return verb.present if clear else None
    if word.endswith("s") and singular(word) != word and not is_noun(singular(word)):
        return word if governs or word.endswith(_VERB_ENDINGS) else None
    return None


def is_noun(word: str) -> bool:
    """Whether a singular word is surely a noun. Most nouns can't be told so."""
    return word in _NOUNS or word in ONE_OF_MANY or bool(_NOUN_ENDING.search(word))


def is_adverb(word: str) -> bool:
    nouns = ("family", "assembly", "supply", "ally", "apply", "reply", "anomaly")
    return word in ADVERBS or (word.endswith("ly") and word not in nouns)


def singular(word: str) -> str:
    if word in ("children", "people", "movies", "aliases"):
        return {"children": "child", "people": "person", "movies": "movie"}.get(word, "alias")
    if not word.endswith("s") or _NOT_PLURAL.search(word) or len(word) < 4:
        return word
    return re.sub(r"(?<=ss|sh|ch)es$|(?<=x)es$|s$", "", re.sub(r"(?<=..)ies$", "y", word))


def plural(noun: str) -> str:
    if singular(noun) != noun or noun.endswith(("series", "species")):
        return noun
    regular = f"{noun}s" if noun.endswith("o") else _conjugated(noun).present
    return {"child": "children", "hero": "heroes", "person": "people"}.get(noun, regular)


_VOWEL_SOUND = re.compile(
    r"(?i:(?!uni[^mnd]|u[bkrst][aeiou]|ukr|eu|one\b|once)[aeiouàáâäèéêíîóôö]|hono|hour|heir|honest)"
    r"(?<!U(?=[A-Z.]))|[FHLMNRSX](?=[A-Z]{0,2}\b)|8|1[18]\b|1[18]th"
)


def indefinite(phrase: str) -> str:
    return "an" if _VOWEL_SOUND.match(phrase) else "a"

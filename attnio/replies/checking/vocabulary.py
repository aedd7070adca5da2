"""The only words that a reply may use, beside its names and the wordings of its relations.

The list is closed, since a name, number, date or further claim needs some word outside it.
"""

from attnio.replies.english import ARTICLES, PREPOSITIONS, word_set

THINGS = word_set(
    "album book character city club company country dish drug film flick food game group item"
    " movie novel one person picture piece place product read series service show song story team"
    " thing title town track work"
)
"""What an entity may be called in passing, as in `the film Jaws`."""
PRAISE = word_set(
    "amazing awesome beautiful brilliant classic cool enjoyable entertaining excellent exciting"
    " fabulous famous fantastic fascinating favorite favourite fine fun good great iconic"
    " impressive incredible interesting legendary lovely nice outstanding popular renowned solid"
    " superb talented terrific wonderful"
)
ADVERBS = word_set(
    "absolutely actually additionally again also apparently both certainly currently definitely"
    " each even indeed interestingly naturally now pretty quite really so still too truly very"
)
FILLERS = (
    THINGS
    | PRAISE
    | ADVERBS
    | word_set("all another called do few many named other several similar some such titled")
)
"""What can stand inside a statement and leave it the same."""
JOINTS = word_set(", and but that which while who")
"""Where a further clause about the same subject may start."""
SPEAKERS = word_set("i me my our us we you your yourself myself")
NEGATIONS = word_set("never no not")
AUXILIARIES = word_set("be can could do have may might must shall should will would")
THIRD_PERSONS = word_set("he her him his it its she their them they")

_TALK = word_set(
    """
    according add additional afraid agree ah aha along alongside already alright always among answer
    any anything anyway appreciate ask aware back base because believe bet bit case chance chat
    check choice choose come consider correct could course curious detail discuss dive else enjoy
    enough especially ever exactly example explore fact familiar fan far feel find further gem get
    give glad go gotcha haha happen happy hear hello help here hey hi highly hm hmm hope how idea if
    include info information instance interest interested just keep kind know knowledge learn let
    like likely list listen little look lot love masterpiece maybe mean mention mind more most much
    need next of off oh ok okay oops option or out people perhaps personally pick please pleasure
    plus prefer probably problem question recall recommend recommendation remember right same search
    see seem share something sometime soon sorry sort sound start stuff style suggest suggestion
    sure take talk taste tell thank thanks then there these think this those though today tonight
    try tv type understand want watch way welcome well what when where why wonder worry worth wow
    yeah yep yes yet yup
    """
)
COMMON = (
    (FILLERS | JOINTS | SPEAKERS | NEGATIONS | AUXILIARIES | THIRD_PERSONS | _TALK)
    | (ARTICLES | PREPOSITIONS)
    | word_set(". ? 's whose")
)

"""Write names and questions as people type them: with slips, and among other talk."""

import re
from collections.abc import Sequence
from random import Random

from attnio.linking.english import FUNCTION_WORDS
from attnio.replies.english import word_set
from graph_store.aliases import bare_name
from graph_store.records import Node

_LEAD_INS = ["ok,", "hey,", "and", "so", "thanks!", "I wonder,", "quick question:", "do you know"]
_CHATTER = """I can never remember.|We were arguing about that last night.|Thanks in advance!
|It is one of my favourites.|I need it for a report.|My friend asked me.|That sounds good.
|I should know this.|Sorry to bother you.|I really like it.|That's interesting.|Good morning!
|I haven't looked into it yet.|It came up at work today.|No rush.|I see, thank you.|Oh, right.
|I heard about it the other day.|Just curious.|My notes are a mess.|I love that one."""
_NAME_DROPS = ["I know about {}.", "We covered {} already.", "I liked {}.", "Never mind {}."]
_SECOND_ARTICLE = re.compile(r"\b(the|a|our) (?:the|a|my|our) ")
_SYLLABLES = sorted(word_set("bra dov fen gal hux jor kel lom mir nax pol quin ros tav ulm vex"))


class Typist:
    def __init__(self, random: Random, chatter: Sequence[str] = ()) -> None:
        """`chatter` has real sentences that ask nothing, to use beside the built-in ones."""
        self._random = random
        self._chatter = [[line.strip() for line in _CHATTER.split("|")]]
        self._chatter += [list(chatter)] * 2 * bool(chatter)

    def name(self, node: Node) -> str:
        name, draw = bare_name(node.name), self._random.random()
        if draw < 0.6 and name.lower() in FUNCTION_WORDS:
            return name.lower()
        if draw < 0.2 and len(name.split()) == 2 and name.istitle():
            name = name.split()[1]
        if self._random.random() < 0.04 and len(name) > 6:
            at = self._random.randrange(2, len(name) - 2)
            slip = self._random.choice([name[at + 1] + name[at], name[at], name[at] + "n"])
            return name[:at] + slip + name[at + 2 :]
        return name

    def unknown_name(self) -> str:
        words = ("".join(self._random.sample(_SYLLABLES, 2)).title() for _ in range(2))
        return " ".join(list(words)[: self._random.randint(1, 2)])

    def remark(self) -> str:
        return self._random.choice(self._random.choice(self._chatter))

    def turn(self, question: str, others: Sequence[Node] = ()) -> str:
        """The question as a whole turn. `others` may be named in passing."""
        random = self._random
        question = _SECOND_ARTICLE.sub(r"\1 ", question)
        if random.random() < 0.12:
            question = f"{random.choice(_LEAD_INS)} {question}"
        before = [self.remark() for _ in range(2) if random.random() < 0.1]
        after = [self.remark()] * (random.random() < 0.15)
        if others:
            *some, last = map(self.name, others)
            listed = f"{', '.join(some)} and {last}" if some else last
            random.choice([before, before, after]).append(random.choice(_NAME_DROPS).format(listed))
        if before or random.random() < 0.6:
            question = question[0].upper() + question[1:]
        text = " ".join([*before, question + "?" * bool(after or random.random() < 0.6), *after])
        return text.lower() if random.random() < 0.18 else text

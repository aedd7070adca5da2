"""What the model reads: the last turns, the facts, and how the reply should end.

`Prompt` is the one description of the input, in training and in serving. A method that gives the
model more to read, such as thoughts or retrieved examples, adds a field here.
"""

import re
from dataclasses import dataclass
from typing import Self

from tokenizers import Tokenizer

from attnio.replies.brief import Brief
from attnio.replies.generators.plain import plain_sentence
from attnio.writing.slots import MARKS, SLOT, Slots

TURN_TOKENS = (36, 16)
"""How much is read of the last turn, and of the one before. A longer turn is read by its end."""
TURN_CHARACTERS = 400
FACT_TOKENS = 160
REPLY_TOKENS = 80
SENTINELS = [f"<extra_id_{index}>" for index in range(len(MARKS))]
"""The tokens of a T5 vocabulary that stand for the slots."""
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_WORD_START = "▁"


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text.strip())


def closing_of(reply: str) -> str:
    """The first word of a reply's closing question. Empty if it ends on a statement."""
    *before, last = sentences(reply)
    word = re.match(r"[A-Za-z]+", last)
    return word[0].lower() if word and before and last.endswith("?") else ""


def slotted_facts(brief: Brief, slots: Slots) -> str:
    text = slots.in_facts(plain_sentence(brief))
    return text if text.endswith(".") else f"{text}."


@dataclass(frozen=True)
class Prompt:
    """All text has slots for the brief's names."""

    turns: tuple[str, ...]
    """The last turn first."""
    facts: str
    closing: str = ""
    """The word that a closing question should open with. It is what makes replies vary."""

    @classmethod
    def of(cls, brief: Brief, slots: Slots) -> Self:
        recent = reversed(brief.dialogue[-len(TURN_TOKENS) :])
        turns = tuple(slots.in_speech(turn.text[-TURN_CHARACTERS:]) for turn in recent)
        return cls(turns, slotted_facts(brief, slots))


class Vocabulary:
    """Slotted text to a T5 model's tokens, and back."""

    end = "</s>"

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._ids = tokenizer.get_vocab()
        self._tokens = {index: token for token, index in self._ids.items()}
        self._special = {token.content for token in tokenizer.get_added_tokens_decoder().values()}
        self._sentinels = dict(zip(MARKS, SENTINELS, strict=True))
        self._marks = dict(zip(SENTINELS, MARKS, strict=True))

    def source(self, prompt: Prompt) -> list[str]:
        tokens: list[str] = []
        for turn, limit in reversed(list(zip(prompt.turns, TURN_TOKENS, strict=False))):
            tokens += self.tokens("-") + self.tokens(turn)[-limit:]
        tokens += self.tokens(f"Facts: {prompt.facts}")[:FACT_TOKENS]
        return [*tokens, *self.tokens(f"Ask: {prompt.closing or 'nothing'}"), self.end]

    def tokens(self, text: str) -> list[str]:
        """Text that spells a special token, and what the vocabulary lacks, is left out."""
        found: list[str] = []
        for index, part in enumerate(re.split(f"({SLOT})", text)):
            if index % 2:
                found.append(self._sentinels[part])
            elif part.strip():
                # After a slot, `'s` and `.` go on with its word, and need a word to be split from.
                glued = index > 0 and not part[0].isspace()
                pieces = self._pieces(f"the{part}" if glued else part)[glued:]
                found += [piece for piece in pieces if piece not in self._special]
        return found

    def text(self, tokens: list[str]) -> str:
        pieces = (f" {self._marks[t]}" if t in self._marks else t for t in tokens if t != self.end)
        return " ".join("".join(pieces).replace(_WORD_START, " ").split())

    def ids(self, tokens: list[str]) -> list[int]:
        return [self._ids[token] for token in tokens]

    def _pieces(self, text: str) -> list[str]:
        ids = self._tokenizer.encode(text.strip(), add_special_tokens=False).ids
        return [self._tokens[index] for index in ids]

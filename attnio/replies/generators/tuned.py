"""A small T5 with a trained adapter. It writes with slots, and the names are filled in after."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from attnio.model.encoder import choose_device
from attnio.replies.brief import Brief
from attnio.writing.prompts import Prompt, closing_of, sentences
from attnio.writing.runtime import Runtime
from attnio.writing.slots import MOST_SLOTS, Slots
from attnio.writing.writer import Writer

BEAMS = 4


class TunedGenerator:
    def __init__(self, name: str, writer: Writer, device: str = "auto") -> None:
        self.name = name
        self._closings = writer.card.closings
        self._runtime = Runtime(writer, choose_device(device).type)

    def candidates(self, brief: Brief) -> Iterator[str]:
        slots = Slots.of(brief)
        if len(slots.names) > MOST_SLOTS:
            return
        prompt = Prompt.of(brief, slots)
        for text in self._runtime.write(replace(prompt, closing=self.closing(brief))):
            # `Have you heard of it?` is no question for one who has just named it.
            if not (closing_of(text) and slots.marks[-1] in "".join(prompt.turns)):
                yield slots.fill(text)
            if closing_of(text):
                yield slots.fill(" ".join(sentences(text)[:-1]))
        # With no turns to answer, the model keeps closest to the facts' own words.
        yield from map(slots.fill, self._runtime.write(replace(prompt, turns=()), BEAMS))

    def closing(self, brief: Brief) -> str:
        """Drawn by the brief, so it is always the same for it, and unlike the last two replies'."""
        used = {closing_of(turn.text) for turn in brief.dialogue[-2:-5:-2]} - {""}
        fresh = {word: count for word, count in self._closings.items() if word not in used}
        if not (brief.dialogue and fresh):
            return ""
        random = Random(ascii((brief.dialogue[-1].text, brief.paths)))
        return random.choices(list(fresh), list(fresh.values()))[0]

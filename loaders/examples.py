"""Any file of dialogues or questions, as examples to train and evaluate on."""

from pathlib import Path

from graph_store.errors import InvalidInputError
from loaders.formats import Format, tell_format
from loaders.json_dialogues import json_conversations, json_examples
from loaders.opendialkg import opendialkg_dialogues
from loaders.questions import metaqa_questions, table_questions
from loaders.records import Example, Utterance
from loaders.text import Text, open_text

MAX_BYTES = 1 << 30
"""Lower than for facts, as these files are held in memory."""

_FACTS = (Format.CONCEPTNET, Format.RDF, Format.GRAPHML)


def read_examples(path: Path) -> list[Example]:
    """One example for each gold path or answered question."""
    with open_text(Path(path), max_bytes=MAX_BYTES) as text:
        match tell_format(text):
            case Format.OPENDIALKG_DIALOGUES:
                examples = [each for _, found in opendialkg_dialogues(text) for each in found]
            case Format.JSON:
                examples = list(json_examples(text))
            case Format.QUESTIONS:
                examples = list(table_questions(text))
            case Format.METAQA:
                examples = list(metaqa_questions(text))
            case other:
                raise _wrong_format(text, other)
    if not examples:
        raise text.error(None, "the file holds no gold path and no answered question")
    return examples


def read_conversations(path: Path) -> list[tuple[Utterance, ...]]:
    """Whole conversations, with or without labels."""
    with open_text(Path(path), max_bytes=MAX_BYTES) as text:
        match tell_format(text):
            case Format.OPENDIALKG_DIALOGUES:
                return [chat for chat, _ in opendialkg_dialogues(text) if chat]
            case Format.JSON:
                return [chat for chat in json_conversations(text) if chat]
            case other:
                raise _wrong_format(text, other)


def _wrong_format(text: Text, found: Format) -> InvalidInputError:
    if found is Format.TABLE:
        problem = (
            "this table holds no dialogues. If it holds facts, give it to `attnio load`; "
            "if questions, name its columns question and answer"
        )
        return text.error(None, problem)
    advice = ". Give it to `attnio load`" if found in _FACTS else ""
    return text.error(None, f"this file holds {found.value}, not dialogues{advice}")

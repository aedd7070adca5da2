"""Telling a file's format from its first lines."""

import re
from enum import Enum
from itertools import islice

from loaders.cells import label
from loaders.exported import MARK
from loaders.text import Text

QUESTION_LABELS = ("question", "questions", "query", "utterance", "prompt", "q")
ANSWER_LABELS = ("answers", "answer", "a")

_ASSERTION = re.compile(r'"?/a/\[.*\t"?/r/')
_METAQA = re.compile(r"[^\t]*\[[^\t]+\][^\t]*\t[^\t]+\t*$")
_JSON = re.compile(r'\s*(\[\s*)?(\{\s*("|$)|\[\s*\]?\s*$)|\s*\[\s*\[\s*["\d]')
_JSON_ROW = re.compile(r'\s*\[\s*("(\\.|[^"\\])*"|[\d.-]+)\s*,.*\][\s,]*$')
_MARKUP = re.compile(r"\s*(<!doctype|<html|<\?xml|<!--|<rdf:RDF|<graphml)", re.IGNORECASE)
_GRAPHML = re.compile(r"<(\w+:)?graphml[\s>]")
_NODE = r"(<[^\s<>]*>|_:\S+)"
# A directive, or a statement: a table of IRIs in angle brackets has no mark at its line's end.
_RDF = re.compile(
    r"\s*(@(prefix|base|version)\s|(?i:PREFIX\s+\S*:\s*<|BASE\s+<)|VERSION\s+.\d|<\w+:[^\s>]+>\s*$"
    rf"|({_NODE}|\[\s*\]?)\s*(<\w+:[^\s>]+>|a\s+<).*[.;,\[]\s*(#.*)?$)"
)
_COMMENT = re.compile(r"\s*(#|//|```|$)")
_CELL_END = re.compile(r"[\t,;|]")


class Format(Enum):
    """Each value finishes the sentence "this file holds ..."."""

    EMPTY = "nothing"
    CONCEPTNET = "ConceptNet's assertions"
    OPENDIALKG_DIALOGUES = "OpenDialKG's dialogues"
    JSON = "JSON"
    QUESTIONS = "questions and answers"
    METAQA = "MetaQA's questions"
    MARKUP = "a web page or XML"
    GRAPHML = "GraphML"
    RDF = "RDF"
    TABLE = "a table"


def tell_format(text: Text) -> Format:
    lines = list(islice(filter(str.strip, text.sample), 20))
    if not lines:
        return Format.EMPTY
    first = next((line for line in text.sample if not _COMMENT.match(line)), "")
    if _JSON.match(first) or _JSON_ROW.match(first):
        return Format.JSON
    if _MARKUP.match(first):
        return Format.GRAPHML if any(map(_GRAPHML.search, lines)) else Format.MARKUP
    if _RDF.match(first):
        return Format.RDF
    if MARK in first:
        return Format.TABLE
    if any(map(_ASSERTION.match, lines)):
        return Format.CONCEPTNET
    for line in lines:
        labels = set(map(label, _CELL_END.split(line, 50)))
        if "messages" in labels and any('""type""' in other for other in lines):
            return Format.OPENDIALKG_DIALOGUES
        if {"head", "tail"} <= labels or {"subject", "object"} <= labels:
            return Format.TABLE
        if names_questions(labels):
            return Format.QUESTIONS if _is_header(line, lines) else Format.TABLE
    if 2 * sum(1 for line in lines if _METAQA.match(line)) >= len(lines):
        return Format.METAQA
    return Format.TABLE


def names_questions(labels: set[str]) -> bool:
    return not (labels.isdisjoint(QUESTION_LABELS) or labels.isdisjoint(ANSWER_LABELS))


def _is_header(line: str, lines: list[str]) -> bool:
    """`question, Antonym, answer` is a fact if rows as full as it come before it."""
    widths = [sum(map(bool, map(str.strip, _CELL_END.split(row)))) for row in lines]
    place = lines.index(line)
    return widths[place] < 3 or widths[place] not in widths[:place]

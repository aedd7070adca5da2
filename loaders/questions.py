"""Questions with their answers: a table with a header, or MetaQA's lines without one."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from loaders.cells import RowError, clean_name, label, split_names
from loaders.columns import find_places
from loaders.formats import ANSWER_LABELS, QUESTION_LABELS, names_questions
from loaders.gold import group_of
from loaders.records import Example, Utterance
from loaders.tables import Row, Table, filled
from loaders.text import Text

_LABELS = {
    "question": QUESTION_LABELS,
    "answers": ANSWER_LABELS,
    "start": ("start", "startentity", "topicentity", "topic", "entity"),
}
# From the first bracket to the last, since a title may have its own.
_TOPIC = re.compile(r"([^\[]*)\[(.+)\](.*)", re.DOTALL)


def metaqa_questions(text: Text) -> Iterator[Example]:
    rows = Table(text, separators="\t").below(0)
    for number, cells in dropwhile(lambda row: not _TOPIC.fullmatch(row[1][0]), rows):
        try:
            if (found := filled(cells)[-1] + 1) != 2:
                raise RowError(f"expected 2 columns (question, answers), found {found}")
            yield _example(cells[0], cells[1])
        except RowError as error:
            raise text.error(number, str(error)) from None


def table_questions(text: Text) -> Iterator[Example]:
    table = Table(text, separators="\t,;")  # A | is between answers.
    line, header = _header(table)
    places = find_places(table, (line, header), _LABELS)
    for number, cells in table.below(line):
        if cells == header:
            continue
        try:
            if (found := filled(cells)[-1] + 1) > len(header):
                raise RowError(
                    f"expected {len(header)} columns, found {found}. "
                    "Put quotes around a cell that has the separator in it"
                )
            cells += [""] * (len(header) - len(cells))
            yield _example(**{role: cells[place] for role, place in places.items()})
        except RowError as error:
            raise text.error(number, str(error)) from None


def _header(table: Table) -> Row:
    for line, cells in table.top:
        if names_questions(set(map(label, cells))):
            return line, cells
    problem = "expected columns named question and answer, between commas, semicolons or tabs"
    raise table.error(1, problem)


def _example(question: str, answers: str, start: str = "") -> Example:
    start = clean_name(start)
    marked = _TOPIC.fullmatch(question)
    if marked and start in ("", topic := clean_name(marked[2])):
        question, start = "".join(marked.groups()), topic
    names = split_names(answers)
    if not (question.strip() and names):
        raise RowError(f"the {'answer' if question.strip() else 'question'} is empty. Fill it in")
    dialogue = (Utterance("user", question.strip()),)
    return Example(group_of(dialogue), dialogue, start or None, answers=names)

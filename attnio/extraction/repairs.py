"""Corrections for the parser's commonest slips, where a tree contradicts itself."""

from attnio.extraction.tree import Word


def repair(words: list[Word]) -> None:
    for word in words:
        if word.head.role in ("aux", "auxpass"):
            _move(word, word.head.head, word.role)  # `Ann is not married` has one verb.
        above = word.head
        if word.role == "conj" and above.is_verb and word.tag == "NNS" and _acts(word):
            word.tag = "VBZ"  # `leads the team and reports to Tom`
        if word.role in ("parataxis", "advcl") and word.tag == "VBN" and above.is_name:
            word.role = "acl"  # `Herbert (born 1920)`
        subjects = [
            other for other in above.having("nsubj", "nsubjpass") if other.index < word.index
        ]
        if word.role == "csubj" and word.tag == "VBN" and subjects:
            _move(word, subjects[0], "acl")  # `Advil, also known as ibuprofen, is...`
    for before, name, verb in zip(words, words[1:], words[2:], strict=False):
        if not name.is_name:
            continue
        twins = before.head is name.head and before.role == name.role
        if twins and before.tag == "NN" and name.role in ("nsubj", "nsubjpass", "dobj", "pobj"):
            _move(before, name, "compound")  # `founder Bill Gates`
        finite = verb.tag in ("VBD", "VBZ", "VBN") and verb.having("dobj", "attr")
        if before.lower == "and" and name.role == "conj" and finite and not verb.having("nsubj"):
            _open_clause(name, verb)


def _acts(word: Word) -> bool:
    return bool(word.having("prep", "dobj")) and word.children[0].index > word.index


def _open_clause(name: Word, verb: Word) -> None:
    """In `Scott directed Alien and Cameron directed Aliens`, Scott didn't direct Cameron."""
    first = next((word for word in name.lineage() if word.is_verb), None)
    if first and first.index < name.index and first.role == "ROOT":
        _move(verb, first, "conj")
        _move(name, verb, "nsubj")


def _move(word: Word, head: Word, role: str) -> None:
    word.head.children.remove(word)
    word.head, word.role = head, role
    head.children = sorted([*head.children, word], key=lambda child: child.index)

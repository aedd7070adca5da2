"""Dates and numbers, and the other ways in which a graph may spell them."""

import re

_MONTHS = ["Jan(?:uary)?", "Feb(?:ruary)?", "Mar(?:ch)?", "Apr(?:il)?", "May", "June?", "July?"]
_MONTHS += ["Aug(?:ust)?", "Sep(?:t|tember)?", "Oct(?:ober)?", "Nov(?:ember)?", "Dec(?:ember)?"]
_MONTH = rf"(?:{'|'.join(_MONTHS)})\b\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?\b"
DATE = re.compile(
    rf"\b(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} (?:the )?{_DAY}) ?,? ?(?:of )?\d{{4}}\b"
    r"|\b\d{4}-\d\d-\d\d\b"
)
_NUMBER = re.compile(r"[$£€]? ?(\d[\d,]{0,20}(?:\.\d{1,20})?)(?: ?[^\W\d][^\d]{0,30}| ?%)?")
_SCALED = re.compile(r"\d ?(hundred|thousand|[mb]illion|trillion|[mb]n|k\b|s\b|st|nd|rd|th)")


def spellings(text: str) -> list[str]:
    """`1933-10-17` for `17 October 1933`, and `2439` and `2439.0` for `2,439 metres`."""
    if DATE.fullmatch(text):
        months = [n for n, month in enumerate(_MONTHS, 1) if re.search(month, text)]
        numbers = re.findall(r"\d+", text)
        return [f"{numbers[-1]}-{month:02}-{int(numbers[0]):02}" for month in months]
    number = _NUMBER.fullmatch(text)
    if not number or _SCALED.search(text):
        return []
    plain = number[1].replace(",", "")
    return [plain, plain.removesuffix(".0") if "." in plain else f"{plain}.0"]

"""A spreadsheet's numbers and dates as their cells show them, by the cell's format code."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from loaders.values import plain_date, plain_number

_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|General|AM/PM|A/P|y+|m+|d+|h+|s+(?:\.0+)?'
    r"|(?:[0#?]+ )?[0#?]+/[\d#?]+|\.?[0#?][0#?,.]*(?:E[+-]0+)?|.",
    re.IGNORECASE | re.DOTALL,
)
_DIGITS = re.compile(r"\.?[0#?]")
_CLOCK = re.compile(r"\[?[hs]", re.IGNORECASE)
# These follow the settings of whichever computer opens the file, so the file doesn't say.
_LOCAL_DATE = re.compile(r"mm-dd-yy$|m/d/yy h:mm$|\[\$-(F800|F400|x-sys)|General$", re.IGNORECASE)
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)
_DAY_ZERO = datetime(1899, 12, 31)
_NAMED = {"yy": "%y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "am/pm": "%p"}


def shown_number(value: float, code: str) -> str:
    digits = f"{value:.15g}" if isinstance(value, float) else str(value)  # Excel keeps 15.
    sections = _sections(code)
    place = 1 if value < 0 else 2 if value == 0 else 0
    own = place < len(sections) and bool(sections[place])
    tokens = sections[place if own else 0]
    if code in ("General", "@") or re.search(r"\[[<>=]", code) or not tokens:
        return plain_number(digits)
    number = abs(Decimal(digits)) * 100 ** tokens.count("%")
    return ("-" if value < 0 and not own else "") + "".join(_filled(tokens, number)).strip()


def shown_date(value: date | time | timedelta, code: str) -> str:
    if _LOCAL_DATE.match(code):
        return plain_date(value) if isinstance(value, datetime) else str(value)
    tokens = _sections(code)[0]
    moment = _as_datetime(value)
    parts = [token.lower() for token in tokens if re.match(r"[ymdhs]|\[[hms]+]", token, re.I)]
    twelve = any(token.lower() in ("am/pm", "a/p") for token in tokens)
    written, place = [], 0
    for token in tokens:
        part = token.lower()
        if parts[place : place + 1] == [part]:
            # `m` is the month, except after hours or before seconds.
            beside = parts[max(place - 1, 0)] + parts[min(place + 1, len(parts) - 1)]
            part = part.upper() if part in ("m", "mm") and re.search("[hs]", beside) else part
            place += 1
        written.append(_date_part(part, moment, twelve) or _literal(token))
    return "".join(written).strip()


@lru_cache(1 << 10)
def _sections(code: str) -> list[list[str]]:
    """The tokens for positive numbers, then perhaps those for negative ones and for zero."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    if token.startswith("[$"):  # A currency, then its locale.
        return token[2:-1].partition("-")[0]
    return "" if token[0] in "[_*" else token.removeprefix("\\").strip('"')


def _filled(tokens: list[str], number: Decimal) -> list[str]:
    written = [
        plain_number(str(number)) if token.lower() in ("general", "@") else _literal(token)
        for token in tokens
    ]
    places = [place for place, token in enumerate(tokens) if _DIGITS.match(token)]
    if places:
        digits = _digits("".join(tokens[place] for place in places), number)
        # In `000-0000`, the digits fill each run from the right.
        for place in reversed(places[1:]):
            digits, written[place] = digits[: -len(tokens[place])], digits[-len(tokens[place]) :]
        written[places[0]] = digits
    return written


def _digits(pattern: str, number: Decimal) -> str:
    if "/" in pattern:
        return _fraction(pattern, number)
    pattern, _, exponent = pattern.upper().partition("E")
    if exponent:
        power = number.adjusted() if number else 0
        return f"{_digits(pattern, number.scaleb(-power))}E{power:+0{len(exponent)}d}"
    bare = pattern.rstrip(",")  # Each comma at the end stands for a thousand.
    whole, _, decimals = bare.partition(".")
    number = number.scaleb(3 * (len(bare) - len(pattern)))
    rounded = _EXACT.quantize(number, Decimal(1).scaleb(-min(len(decimals), 30)))
    left, _, right = f"{rounded:f}".partition(".")
    left = f"{int(left):{',' if ',' in whole else ''}}".lstrip("0").zfill(whole.count("0"))
    right = right.rstrip("0").ljust(decimals.count("0"), "0")
    return f"{left}.{right}" if right else left


def _fraction(pattern: str, number: Decimal) -> str:
    below = pattern.partition("/")[2]
    near = Fraction(number).limit_denominator(10 ** len(below) - 1)
    parts = (below.isdigit() and int(below)) or near.denominator
    count = round((number if below.isdigit() else near) * parts)
    whole, rest = divmod(count, parts) if " " in pattern else (0, count)
    return f"{whole or ''} {rest}/{parts}".strip() if rest else str(whole)


def _as_datetime(value: date | time | timedelta) -> datetime:
    if isinstance(value, timedelta):
        return _DAY_ZERO + value
    if isinstance(value, time):
        return datetime.combine(_DAY_ZERO, value)
    return value if isinstance(value, datetime) else datetime.combine(value, time())


def _date_part(part: str, moment: datetime, twelve: bool) -> str | None:
    """`part` is in lower case, except for minutes."""
    if part in _NAMED:
        return moment.strftime(_NAMED[part])
    if part in ("mmmmm", "a/p"):
        return moment.strftime("%p" if part == "a/p" else "%B")[0]
    if elapsed := re.fullmatch(r"\[([hms]+)]", part):
        unit = {"h": 3600, "m": 60, "s": 1}[part[1]]
        return str(int((moment - _DAY_ZERO).total_seconds() / unit)).zfill(len(elapsed[1]))
    hour = (moment.hour % 12 or 12) if twelve else moment.hour
    numbers = (moment.year, moment.month, moment.day, hour, moment.minute, moment.second)
    if part[0] not in "ymdhMs":
        return None
    letters, point, decimals = part.partition(".")
    fraction = f"{moment.microsecond:06}"[: len(decimals)]
    return str(numbers["ymdhMs".index(part[0])]).zfill(len(letters)) + point + fraction

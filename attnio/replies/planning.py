"""What to say, from a ranking and the dialogue."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from zlib import crc32

from attnio.ranking.ranker import gold_steps
from attnio.replies.brief import Brief
from attnio.replies.briefing import brief_of, said_name
from attnio.replies.checking.frames import frames
from attnio.replies.checking.tokens import mentions, tokens
from attnio.replies.checking.verdicts import confirms
from attnio.replies.checking.vocabulary import COMMON, THINGS
from attnio.replies.courtesies import courtesy_phrases
from attnio.replies.partial import is_marked_as_partial
from attnio.replies.told import Told
from attnio.replies.turns import (
    Ask,
    ask_of,
    only_acknowledges,
    only_doubts,
    only_wants_more,
    set_aside,
    wants_more,
    wants_similar,
    words_of,
)
from attnio.schema import Path, Ranking
from loaders.records import Utterance

MAX_SIBLINGS = 4

_NOTHING_KNOWN = (
    "I don't know anything about that. Name something that you're curious about, and I'll look.",
    "I don't know about that one. Could you give me a name to look up, or another spelling?",
)
_NO_ANSWER = (
    "I don't know, but here is what I do know.",
    "I'm afraid I don't know that. Here is what I can tell you.",
    "Sorry, I don't know that one. I do know this, though.",
)
_NO_MORE = ("I don't know of any others.", "That's all I have: I don't know of any more.")
_LITTLE_MORE = "I don't know much more than this."
_GO_ON = ("What else would you like to know?", "Is there anything else I can tell you about?")
_NO_VERDICT = ("Here is what I know.", "I can tell you this much.")


@dataclass(frozen=True)
class Plan:
    lead: str = ""
    """A set phrase, which opens the reply or is all of it."""
    paths: tuple[Path, ...] = ()
    partial: bool = False
    """Whether the question has answers that these paths leave out."""


def plan_reply(dialogue: Sequence[Utterance], ranking: Ranking, k: int) -> Plan:
    """Only the ranking's first `k` paths are told. The rest show what is left out."""
    turn, offered = dialogue[-1].text, ranking.paths[:k]
    if phrases := courtesy_phrases(turn):
        return Plan(_one_of(phrases, dialogue))
    if only_acknowledges(turn) and not (offered and ranking.answerable):
        return Plan(_one_of(_GO_ON, dialogue))
    if not offered:
        return Plan(_one_of(_NOTHING_KNOWN, dialogue))
    told, ask = Told(dialogue), ask_of(turn)
    if ask is Ask.VERDICT and (proof := _proof(dialogue, offered)):
        return Plan("Yes.", (proof,))
    if only_doubts(turn) and (doubted := next(filter(told.in_last_reply, offered), None)):
        return _answers(doubted, ranking, k, told, _one_of(_NO_VERDICT, dialogue))
    if only_wants_more(turn) and (resumed := _resumed(dialogue, ranking, k, told)):
        return resumed
    if not ranking.answerable:
        nearest = told.first_new(_by_wording(turn, offered, told))
        return Plan(_one_of(_NO_ANSWER, dialogue), (nearest,))
    if ask is Ask.OPEN:
        peers = [path for path in offered if _leads_to_peer(path)] if wants_similar(turn) else []
        return Plan(paths=(told.first_new([*peers, *offered]),))
    if ask is Ask.VERDICT:
        nearest, lead = _by_wording(turn, offered, told)[0], _one_of(_NO_VERDICT, dialogue)
        is_chain = len(nearest.steps) > 1
        return Plan(lead, (nearest,)) if is_chain else _answers(nearest, ranking, k, told, lead)
    if wants_more(turn):
        return _further_answers(dialogue, ranking, k, told)
    return _answers(offered[0], ranking, k, told)


def brief_for(dialogue: Sequence[Utterance], paths: Sequence[Path]) -> Brief:
    return brief_of(dialogue, map(gold_steps, paths))


def _proof(dialogue: Sequence[Utterance], offered: Sequence[Path]) -> Path | None:
    direct = (path for path in offered if len(path.steps) == 1)
    return next((path for path in direct if confirms(brief_for(dialogue, [path]))), None)


def _by_wording(turn: str, paths: Sequence[Path], told: Told) -> list[Path]:
    """Single facts whose relation and ends the turn speaks of come first, else the order stays."""
    words = {token.word for token in tokens(turn, [])} - COMMON

    def nearness(path: Path) -> int:
        [step, *further] = path.steps
        worded = bool(words & frames(step.relation).words)
        return 0 if further else 2 * worded + told.in_last_turn(step)

    return sorted(paths, key=nearness, reverse=True)


def _answers(best: Path, ranking: Ranking, k: int, told: Told, lead: str = "") -> Plan:
    """`best` and its siblings. A question asked outright is answered even if it was before."""
    siblings = _siblings(best, ranking.paths)
    offered = [path for path in siblings if path.rank <= k] or [best]
    chosen = offered if len(offered) <= MAX_SIBLINGS else sorted(offered, key=told.__contains__)
    return Plan(lead, tuple(chosen[:MAX_SIBLINGS]), len(siblings) > len(chosen[:MAX_SIBLINGS]))


def _resumed(dialogue: Sequence[Utterance], ranking: Ranking, k: int, told: Told) -> Plan | None:
    """`Who else?` goes on with the last reply's list. `What else?` may move on when that ends."""
    listed = list(filter(told.in_last_reply, ranking.paths))
    for example in listed or _left_out(dialogue, ranking.paths[:k]):
        if (plan := _untold(example, ranking, k, told)).paths:
            knows_more = ranking.answerable or plan.partial
            return plan if knows_more else replace(plan, lead=_LITTLE_MORE)
    is_whole = listed and not any(_untold(path, ranking, k, told).partial for path in listed)
    moves_on = {"anything", "what"}.intersection(words_of(dialogue[-1].text))
    return Plan(_one_of(_NO_MORE, dialogue)) if is_whole and not moves_on else None


def _left_out(dialogue: Sequence[Utterance], paths: Sequence[Path]) -> list[Path]:
    """More of a list that was cut short. Of a long one, what was told may no longer be ranked."""
    last = dialogue[-2].text if len(dialogue) > 1 else ""
    if not is_marked_as_partial(last):
        return []
    words = {token.word for token in tokens(last, [])} - (COMMON - THINGS)  # `work` may be a verb
    return [
        path
        for path in paths
        if len(path.steps) == 1
        and words & frames(path.steps[0].relation).words
        and mentions(last, [said_name(path.steps[0].from_.name)])
    ]


def _further_answers(dialogue: Sequence[Utterance], ranking: Ranking, k: int, told: Told) -> Plan:
    plan = _untold(_list_asked_for(dialogue[-1].text, ranking.paths), ranking, k, told)
    if plan.paths:
        return plan
    if plan.partial or "who" not in words_of(dialogue[-1].text):
        return Plan(paths=(told.first_new(ranking.paths[:k]),))
    return Plan(_one_of(_NO_MORE, dialogue))


def _list_asked_for(turn: str, paths: Sequence[Path]) -> Path:
    """`Who starred in Jaws besides Roy?` asks for the list that Roy is in, not for Roy's own."""
    aside, relation = set_aside(turn), paths[0].steps[-1].relation
    alike = (path for path in paths if path.steps[-1].relation == relation)
    asked = (p for p in alike if not mentions(aside, [said_name(p.steps[-1].from_.name)]))
    return next(asked, paths[0])


def _untold(example: Path, ranking: Ranking, k: int, told: Told) -> Plan:
    new = [path for path in _siblings(example, ranking.paths) if path not in told]
    chosen = [path for path in new if path.rank <= k][:MAX_SIBLINGS]
    return Plan(paths=tuple(chosen), partial=len(new) > len(chosen))


def _leads_to_peer(path: Path) -> bool:
    """Out by a relation and back by it, as from a film to another by its director."""
    out, back = path.steps[0], path.steps[-1]
    return out.relation == back.relation and out.reverse != back.reverse and back.to != out.from_


def _siblings(path: Path, paths: Sequence[Path]) -> list[Path]:
    """Those that differ from it in their last entity alone, one for each name, and lead on."""
    found: dict[str, Path] = {}
    for other in paths:
        end = other.steps[-1].to
        leads_on = len(other.steps) == 1 or all(step.from_ != end for step in other.steps)
        if leads_on and _stem(other) == _stem(path):
            found.setdefault(said_name(end.name), other)
    return list(found.values())


def _stem(path: Path) -> list[tuple[str, str, bool]]:
    return [(step.from_.id, step.relation, step.reverse) for step in path.steps]


def _one_of(phrases: Sequence[str], dialogue: Sequence[Utterance]) -> str:
    """Varied between turns, and the same for the same dialogue."""
    said = {turn.text for turn in dialogue}
    unused = [phrase for phrase in phrases if phrase not in said] or phrases
    return unused[crc32(ascii(dialogue[-1].text).encode()) % len(unused)]

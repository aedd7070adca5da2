from hypothesis import given, settings
from hypothesis import strategies as st

from attnio.replies.briefing import brief_of
from attnio.replies.checking import check
from attnio.replies.generators.plain import plain_sentence
from attnio.replies.wording import spoken
from loaders.records import GoldStep

PIECES = "is was has the a not by of in directed capital owns released founded près X Y , (once) 3"


def brief(words, ends, reverse=False, relation="IsA"):
    name = spoken(relation, {relation: words})
    return brief_of([], [[GoldStep("Oslo", name, reverse, end)] for end in ends])


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=4).map(" ".join))
def test_any_words_stand_between_head_and_tail_as_typed(words):
    assert plain_sentence(brief(words, ["apple"])) == f"Oslo {words} apple."
    assert plain_sentence(brief(words, ["1999", "Bo"])) == f"Oslo {words} 1999 and Bo."
    backwards = brief(words, ["dog", "Bo"], reverse=True)
    assert plain_sentence(backwards).startswith(f"dog {words} Oslo")
    assert check(backwards, "Oslo is near dog and Bo.")


def test_the_check_takes_a_curators_words_and_no_paraphrase():
    told = brief("was directed by", ["Bo"], relation="P57")
    assert check(told, "Oslo was directed by Bo. Have you seen it?") is None
    assert "wrong way round" in check(told, "Bo was directed by Oslo.")
    assert "curator's words" in check(told, "Bo directed Oslo.")

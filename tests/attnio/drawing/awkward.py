"""A graph that is hard to draw: a hub, shared neighbours, and names of every kind."""

from random import Random

from attnio import AttnIO

MARKUP = '<img src=x onerror="alert(1)">]]></svg>&amp;'
NAMES = [
    MARKUP,
    "W" * 400,
    "The Remarkably Long and Winding Title of a Film That Nobody Finished " * 3 + "Watching",
    "千と千尋の神隠しと、とても長い題名の続編の物語",
    "대한민국 임시정부 수립 기념일 행사 준비 위원회",
    "مكتبة الإسكندرية الجديدة للعلوم والفنون (2002)",
    "ספר הג׳ונגל 2",
    "ЩУКА ЖДЁТ ШУМНЫЙ ЮЖНЫЙ ДОЖДЬ ЕЩЁ РАЗ",
    "жюжшщфыжюжшщфыжюжшщфы",
    "🎬🦈🌊" * 9,
    "﷽" * 9,
    "Z" + "\u0301\u0316" * 60 + "algo",
    "bell\x07 escape\x1b \ufffe \u202edesrever",
    "i",
]
RELATIONS = [
    "likes",
    "<b>is</b>",
    "監督した作品の一覧に含まれる作品です",
    "كتب",
    "was_made_with_" * 9,
]


def awkward_graph(home):
    random = Random(0)
    facts = [("Zorvex", "supplies", f"Shop {number}") for number in range(400)]
    facts += [(f"Shop {number}", "located_in", f"Town {number % 7}") for number in range(400)]
    for name in NAMES:
        facts += [(name, random.choice(RELATIONS), end) for end in random.sample(NAMES, 3)]
    rows = (",".join('"' + cell.replace('"', '""') + '"' for cell in fact) for fact in facts)
    (home / "facts.csv").write_text("head,relation,tail\n" + "\n".join(rows), encoding="utf-8")
    io = AttnIO(home, db="")
    io.load(home / "facts.csv")
    return io


def explained(io, start, **options):
    return io.explain("And what is that linked to in turn?", start=start, **options)

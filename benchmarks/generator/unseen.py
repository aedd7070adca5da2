"""Replies about relations that the generator never met, asked from both ends.

python -m benchmarks.generator.unseen [--judge MODEL] [--show]
"""

import re
from collections.abc import Iterator
from pathlib import Path

import typer

from attnio.registry import GENERATOR
from attnio.replies.generators.tuned import TunedGenerator
from attnio.writing.entailment import Judge
from attnio.writing.evaluation import measure
from attnio.writing.writer import Writer
from attnio.writing.written import percent, with_gold_paths
from loaders.records import Example, GoldStep, Utterance

JUDGE = "cross-encoder/nli-deberta-v3-xsmall"
FILM_TALK = re.compile(r"\b(seen|see|watch\w*|read|movies?|films?|books?|fan|genre)\b", re.I)
FACTS = """
Priya Nair|reports_to|Tom Okafor|Who does Priya Nair report to?|Who reports to Tom Okafor?
Acme Ltd|hasSupplier|Bolt Metals|Who supplies Acme Ltd?|Who buys from Bolt Metals?
Nordwind|supplies|Helios Foods|Who does Nordwind supply?|Who supplies Helios Foods?
warfarin|interactsWith|aspirin|What interacts with warfarin?|What does aspirin interact with?
ibuprofen|has_side_effect|nausea|What are the side effects of ibuprofen?|What can cause nausea?
isotretinoin|contraindicated_in|pregnancy|When is isotretinoin unsafe?|And in pregnancy?
metformin|prescribed_for|diabetes|What is metformin for?|What is prescribed for diabetes?
BRCA1|encodes|RNF53|What does BRCA1 encode?|Which gene encodes RNF53?
malaria|transmitted_by|Anopheles|How does malaria spread?|What does Anopheles transmit?
insulin|secreted_by|the pancreas|Where does insulin come from?|What does the pancreas secrete?
billing-api|deployed_on|cluster-7|Where does billing-api run?|What runs on cluster-7?
Checkout|hasOnCallEngineer|Mei Tanaka|Who is on call for Checkout?|What is Mei Tanaka on call for?
INC-4412|escalated_to|Platform Team|Who has INC-4412 now?|What was escalated to Platform Team?
Orion|forked_from|Lyra|Where did Orion come from?|What was forked from Lyra?
Loan 88|guaranteed_by|Meridian Bank|Who guarantees Loan 88?|What does Meridian Bank guarantee?
Vela Corp|outbid|Tern Group|Who did Vela Corp outbid?|Who outbid Tern Group?
Flat 3B|hasLandlord|Omar Haddad|Who is the landlord of Flat 3B?|What does Omar Haddad let?
Ana Ruiz|apprenticed_to|Karl Weiss|Who trained Ana Ruiz?|Who was Karl Weiss's apprentice?
Act 12|repealed_by|Act 40|What repealed Act 12?|What did Act 40 repeal?
lavender|pollinated_by|bumblebees|What pollinates lavender?|What do bumblebees pollinate?
Io|orbits|Jupiter|What does Io orbit?|What orbits Jupiter?
Pump P-101|hasSparePart|Seal K9|Which spares fit Pump P-101?|What is Seal K9 for?
Calculus II|hasTutor|Lena Fischer|Who tutors Calculus II?|What does Lena Fischer tutor?
Route 9|terminates_at|Harbour Gate|Where does Route 9 end?|Which routes end at Harbour Gate?
Ward 5|hasChargeNurse|Joy Mensah|Who is in charge of Ward 5?|Which ward does Joy Mensah run?
"""
OTHER_TURNS = (
    ["Tell me about {}."],
    ["I was just talking about {}."],
    ["Have you seen Jaws?", "Yes, it is a great movie.", "Anyway, what do you know about {}?"],
)


def examples() -> Iterator[Example]:
    for line in FACTS.strip().splitlines():
        head, relation, tail, *questions = line.split("|")
        steps = GoldStep(head, relation, False, tail), GoldStep(tail, relation, True, head)
        for step, question in zip(steps, questions, strict=True):
            for texts in ([question], *OTHER_TURNS):
                turns = tuple(Utterance("user", text.format(step.start)) for text in texts)
                yield Example(head, turns, step.start, (step,), (step.end,), "")


def main(judge: str = JUDGE, folder: Path = GENERATOR.shipped_folder, show: bool = False) -> None:
    generator = TunedGenerator(GENERATOR.shipped, Writer.load(folder))
    written = list(with_gold_paths(examples(), [generator]))
    for each in written if show else ():
        print(f"{each.brief.dialogue[-1].text} -> {each.text} ({each.generator})")
    figures = measure(written)
    del figures["BLEU-4"], figures["chrF"]
    figures["film_talk"] = percent(bool(FILM_TALK.search(each.text)) for each in written)
    print(figures | (Judge(judge).grade(written) if judge else {}))


if __name__ == "__main__":
    typer.run(main)

"""Whether a fact that was just added is the first path for a question that it answers.

    python -m benchmarks.new_facts HOME

HOME holds OpenDialKG and ConceptNet. Each edit is undone. The cases are model-written.
"""

import sys
from collections import Counter

from attnio import AttnIO

# head | relation | tail | question. `>` parts turns.
CASES = {
    "new entity, known relation": """
Saltmarsh Lullaby|directed_by|Steven Spielberg|Who directed Saltmarsh Lullaby?
The Glass Orchard|written_by|Nora Vell|Who wrote The Glass Orchard?
Blue Monday Morning|release_year|2024|When was Blue Monday Morning released?
Winter Garden Party|has_genre|Comedy|what genre is winter garden party
Zorblax|starred_actors|Tom Hanks|Who starred in Zorblax?
The Last Lighthouse|directed_by|Ona Reyes|What did Ona Reyes direct?
quokka burger|IsA|sandwich|What is a quokka burger?
spork holder|UsedFor|holding sporks|What is a spork holder used for?
Tin Tigers|directed_by|Kit Amory|Who directed Jaws?>Steven Spielberg did.>Who directed Tin Tigers?
Harbor Lights Out|written_by|Stephen King|I love Stephen King>Me too!>Who wrote Harbor Lights Out?
Tilda Marsh|Place of birth|Lisbon|Where was Tilda Marsh born?
Red River Kitchen|AtLocation|Austin|Where is Red River Kitchen?""",
    "new entity, new relation": """
Acme Rockets|founded_by|Wile Dunn|Who founded Acme Rockets?
Project Falcon|led_by|Priya Nair|Who leads Project Falcon?
Order 4471|shipped_to|Oslo|Where was Order 4471 shipped to?
Moonbeam Cafe|opening_hours|8 to 5|What are the opening hours of Moonbeam Cafe?
Dana Whit|reports_to|Lee Okafor|Who does Dana Whit report to?
Nimbus|price|40 dollars|How much does Nimbus cost?
billing service|depends_on|ledger db|What does the billing service depend on?
Green Valley School|principal|Omar Hale|who is the principal of green valley school?
Vexadrin|treats|migraine|What does Vexadrin treat?
Kestrel X2|manufactured_by|Borealis Motors|Who makes the Kestrel X2?
Old Town Bridge|designed_by|Ines Moura|Do you know who designed the Old Town Bridge?
Team Rocket Science|coached_by|Bo Lind|Who coaches Team Rocket Science?""",
    "known entity, new relation": """
Jaws|filmed_in|Menemsha|Where was Jaws filmed?
Tom Hanks|favourite_food|dumplings|What is Tom Hanks's favourite food?
Steven Spielberg|owns_yacht|Seven Seas II|Which yacht does Steven Spielberg own?
Inception|budget|160 million dollars|What was the budget of Inception?
Stephen King|lives_in|Bangor Heights|Where does Stephen King live?
Titanic|running_time|194 minutes|What is the running time of Titanic?
The Matrix|choreographed_by|Yuen Woo|Who choreographed The Matrix?
Jane Austen|buried_at|Winchester Nave|Where is Jane Austen buried?
Taylor Swift|pet|Olivia the cat|What pet does Taylor Swift have?
Toy Story|sponsored_by|Blockworks|Who sponsored Toy Story?
Leonardo DiCaprio|agent|Rick Yorne|Who is Leonardo DiCaprio's agent?
Pulp Fiction|banned_in|Ruritania|Where was Pulp Fiction banned?""",
    "known entity, its own relation": """
Jaws|starred_actors|Pia Lorne|Who starred in Jaws?
Inception|written_by|Cal Denby|Who wrote Inception?
Toy Story|has_genre|Toycore|What genre is Toy Story?
Quiet Engines|directed_by|Christopher Nolan|What did Christopher Nolan direct?
The Pale Orchard|written_by|Stephen King|What did Stephen King write?
Sunday Ferry|starred_actors|Tom Hanks|What movies has Tom Hanks starred in?
Titanic|starred_actors|Pia Lorne|Did Pia Lorne star in Titanic?
The Matrix|starred_actors|Pia Lorne|What did Pia Lorne star in?
Sunday Ferry|starred_actors|Tom Hanks|Was Tom Hanks in Sunday Ferry?
Quiet Engines|directed_by|Christopher Nolan|Did Christopher Nolan direct Quiet Engines?""",
}


def rank_of_added(io: AttnIO, case: str) -> int | None:
    *fact, question = case.split("|")
    edited = io.curation.add(fact[0], fact[1], fact[2])
    ranking = io.paths(question.split(">"), k=100)
    io.curation.undo(edited.change or 0)
    alone = (p.rank for p in ranking.paths if tuple(s.fact for s in p.steps) == edited.facts)
    if (rank := next(alone, None)) != 1 or not ranking.answerable:
        best = ranking.paths[0].text if ranking.paths else None
        print(f"  {question}: rank {rank}, answerable {ranking.answerable}; first: {best}")
    return rank


def main(home: str) -> None:
    with AttnIO(home) as io:
        for kind, cases in CASES.items():
            ranks = Counter(rank_of_added(io, case) for case in cases.strip().splitlines())
            near = sum(ranks[rank] for rank in range(1, 11))
            print(f"{kind}: first {ranks[1]}, in the first ten {near}, of {ranks.total()}")


if __name__ == "__main__":
    main(sys.argv[1])

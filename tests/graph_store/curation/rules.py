"""The rules of curation in plain dicts. The graph is worked out afresh whenever it is asked for."""

from collections import Counter, defaultdict
from copy import deepcopy

from graph_store.ids import fact_id
from tests.graph_store.triples import id_of

NO_RULING = {"retracted": False, "added": False, "allowed": False, "weight": None}


class RefusedError(Exception):
    """Its argument is the change that is in the way, if the rules name one."""


class Rules:
    def __init__(self):
        self.sources = {}  # source -> (head, relation, tail) as given -> weight
        self.cells = {}  # ("fact", fact), ("name", key), ("into", key), ("alias", key, alias)...
        self.changes = {}  # id -> the cells that it overwrote, and the change that it undid
        self.revision = 0

    def survivor(self, key):
        while into := self.cells.get(("into", key)):
            key = into
        return key

    def moved(self, fact):
        return self.survivor(fact[0]), fact[1], self.survivor(fact[2])

    def claims(self):
        """fact -> {(source, fact as given, weight)}"""
        found = defaultdict(set)
        for source, given in self.sources.items():
            for fact, weight in given.items():
                found[self.moved(fact)].add((source, fact, weight))
        return found

    def ruling(self, fact):
        return self.cells.get(("fact", fact)) or NO_RULING

    def ruled(self):
        return {cell[1] for cell, value in self.cells.items() if cell[0] == "fact" and value}

    def weights(self, fact):
        """By source. A fact between two duplicates says nothing once they are merged."""
        claims = sorted(self.claims()[fact], key=lambda claim: claim[2])
        return {s: w for s, given, w in claims if fact[0] != fact[2] or given[0] == given[2]}

    def asserted(self):
        facts = {*self.claims(), *self.ruled()}
        return {fact for fact in facts if self.weights(fact) or self.ruling(fact)["added"]}

    def live(self):
        """fact -> (source, weight)"""
        found = {}
        for fact in self.asserted():
            ruling, weights = self.ruling(fact), self.weights(fact) or {"curated": 1.0}
            best = min(weights, key=lambda source: (-weights[source], source))
            if not ruling["retracted"]:
                found[fact] = best, ruling["weight"] or weights[best]
        return found

    def entities(self):
        created = {cell[1] for cell, value in self.cells.items() if cell[0] == "created" and value}
        ends = {end for fact in self.asserted() for end in (fact[0], fact[2])}
        return set(map(self.survivor, ends | created))

    def name(self, key):
        return self.cells.get(("name", key)) or key

    def aliases(self, key):
        found = {key}
        for (kind, other, *_), value in self.cells.items():
            if kind == "into" and value == key:
                found |= {self.name(other), *self.aliases(other)}
        edits = {c[2]: kept for c, kept in self.cells.items() if c[:2] == ("alias", key)}
        found |= {alias for alias, kept in edits.items() if kept}
        return {alias for alias in found if edits.get(alias) is not False} - {self.name(key)}

    def counts(self):
        counts = Counter(s for claims in self.claims().values() for s in {c[0] for c in claims})
        counts["curated"] = sum(self.ruling(fact)["added"] for fact in self.live())
        return dict(+counts)

    def walks(self):
        """key -> [(relation, reverse, -weight, fact id, other key, source)], sorted."""
        found = {key: [] for key in self.entities()}
        for (head, relation, tail), (source, weight) in self.live().items():
            number = fact_id(id_of(head), relation, id_of(tail))
            found[head].append((relation, False, -weight, number, tail, source))
            if head != tail:
                found[tail].append((relation, True, -weight, number, head, source))
        return {key: sorted(walks) for key, walks in found.items()}

    def load(self, source, rows, replace):
        held = self.sources.get(source, {})
        given = {} if replace else dict(held)
        for *fact, weight in rows:
            given[tuple(fact)] = max(weight, given.get(tuple(fact), 0))
        self.sources[source] = given
        self.revision += given != held

    def change(self, edits):
        """All of them or none. Gives whether anything was written."""
        before, self.written, self.undoes = deepcopy(self.cells), {}, None
        try:
            for op, *arguments in edits:
                getattr(self, op)(*arguments)
        except RefusedError:
            self.cells = before
            raise
        if self.written or self.undoes:
            self.revision += 1
            self.changes[self.revision] = self.written, self.undoes
        return bool(self.written)

    def put(self, cell, value, always=False):
        if always or value != self.cells.get(cell):
            self.written.setdefault(cell, self.cells.get(cell))
            self.cells[cell] = value

    def rule(self, fact, always=False, **fields):
        ruling = self.ruling(fact) | fields
        self.put(("fact", fact), None if ruling == NO_RULING else ruling, always)

    def add(self, fact):
        self.rule(self.moved(fact), added=True, allowed=True, retracted=False)

    def retract(self, fact):
        self.rule(self.moved(fact), retracted=True)

    def restore(self, fact):
        if self.ruling(fact := self.moved(fact))["retracted"]:
            added = self.ruling(fact)["added"] or not self.weights(fact)
            self.rule(fact, retracted=False, added=added)

    def reweight(self, fact, weight):
        if self.ruling(fact := self.moved(fact))["retracted"]:
            raise RefusedError
        self.rule(fact, weight=weight)

    def create(self, key):
        self.put(("created", survivor := self.survivor(key)), True)
        if self.name(survivor) != key:
            self.put(("alias", survivor, key), True)

    def rename(self, key, name):
        if name != self.name(self.unmerged(key)):
            if self.name(key) != key:
                self.put(("alias", key, self.name(key)), True)
            self.put(("name", key), name)

    def label(self, key, alias, kept):
        self.put(("alias", self.unmerged(key), alias), kept)

    def merge(self, key, into):
        if self.survivor(key) != self.survivor(into):
            self.redirect(self.unmerged(key), self.survivor(into))

    def unmerged(self, key):
        if self.survivor(key) != key:
            raise RefusedError
        return key

    def redirect(self, key, into):
        facts = [fact for fact in {*self.claims(), *self.ruled()} if key in (fact[0], fact[2])]
        claimed = set(self.claims())
        self.put(("into", key), into)
        for fact in sorted(facts, key=lambda f: fact_id(id_of(f[0]), f[1], id_of(f[2]))):
            other, target = self.ruling(fact), self.moved(fact)
            self.rule(fact, always=True, **NO_RULING)
            if fact in claimed and target not in claimed:
                self.rule(target, always=True)
            if other != NO_RULING and (target[0] != target[2] or fact[0] == fact[2]):
                own = self.ruling(target)
                vouched = any(each["added"] and not each["retracted"] for each in (own, other))
                self.rule(
                    target,
                    always=True,
                    retracted=(own["retracted"] or other["retracted"]) and not vouched,
                    allowed=own["allowed"] or other["allowed"],
                    added=own["added"] or other["added"],
                    weight=own["weight"] or other["weight"],
                )

    def in_force(self, change):
        undos = [number for number, (_, undone) in self.changes.items() if undone == change]
        return not any(map(self.in_force, undos))

    def refuse_later(self, change, cells):
        wholly = {cell[1] for cell in cells if cell[0] == "created"}
        for number, (written, undone) in sorted(self.changes.items(), reverse=True):
            stands = number > change and self.in_force(number) and (undone or 0) <= change
            if stands and any(cell in cells or cell[1] in wholly for cell in written):
                raise RefusedError(number)

    def undo(self, change):
        if not self.in_force(change):
            raise RefusedError
        written, claims = self.changes[change][0], self.claims()
        self.refuse_later(change, written)
        self.undoes = change
        for cell, value in written.items():
            if cell[0] != "into":
                self.put(cell, value, always=cell[0] == "fact")
        for cell, value in reversed(written.items()):
            if cell[0] == "into" and value:
                self.redirect(cell[1], self.unmerged(value))
            elif cell[0] == "into":
                self.unmerged(self.cells[cell])
                self.put(cell, None)
        if any(c[0] == "fact" and v and self.moved(c[1]) != c[1] for c, v in written.items()):
            raise RefusedError
        now = self.claims()
        shifted = {("fact", fact) for fact in {*claims, *now} if claims[fact] != now[fact]}
        self.refuse_later(change, shifted | set(self.written))

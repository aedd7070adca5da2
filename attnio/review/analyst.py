"""The latest analysis: from memory, else from the home, else from a scan of the whole graph."""

import json
import os
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from threading import Lock, Thread

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock

from attnio.review import analysis, detecting
from attnio.review.analysis import Analysis, changes_since, followed
from attnio.review.detecting import ENTITIES, FACTS, detect, read_findings
from attnio.review.spellings import with_forms
from graph_store.errors import UnavailableError
from graph_store.scan import ENTITY_SCHEMA, FACT_SCHEMA
from graph_store.store import Store

_STAMP = "stamp.json"
"""Written last, so a folder without it was left by an analysis that didn't finish."""


class Analyst:
    """Safe to share between threads. Processes on one home share the work."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, Lock()
        self._latest: Analysis | None = None

    def latest(self, store: Store) -> Analysis:
        with self._lock:
            self._latest = (self._latest and followed(store, self._latest)) or self._anew(store)
            if self._latest.stale:
                Thread(target=self._refresh, name="attnio-review").start()
            return self._latest

    def _refresh(self) -> None:
        with self._lock:
            self._latest = self._latest and self._latest.refreshed()

    def _anew(self, store: Store) -> Analysis:
        if store.stats().facts < analysis.SMALL:
            revision, key, entities, facts = _scan(store)
            entities = with_forms(entities)
            made = Analysis(revision, key, entities, facts, detect(entities, facts))
        else:
            self._folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._folder.with_suffix(".lock")):
                if (saved := self._saved(store)) and (current := followed(store, saved)):
                    return current.refreshed()
                made = self._save(store)
        # Edits made during the scan are in the history, so this mends whatever it missed.
        return followed(store, made) or made

    def _saved(self, store: Store) -> Analysis | None:
        try:
            made_by, revision, key = json.loads((self._folder / _STAMP).read_bytes())
            if made_by == version("attnio") and changes_since(store, revision, key) is not None:
                return self._read(revision, key)
        except (OSError, ValueError, TypeError):  # Missing or damaged, and only a cache.
            pass
        return None

    def _save(self, store: Store) -> Analysis:
        shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir(mode=0o700)
        revision, key, entities, facts = _scan(store)
        pq.write_table(entities, self._folder / ENTITIES)
        pq.write_table(facts, self._folder / FACTS)
        ran = subprocess.run(
            [sys.executable, "-P", "-m", detecting.__name__, self._folder],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        if ran.returncode:
            cause = ran.stderr.strip().rpartition("\n")[2] or f"status {ran.returncode}"
            raise UnavailableError(
                f"The graph could not be analysed for review: {cause}. "
                "Check that memory and the home's disk have room, and try again."
            )
        (self._folder / _STAMP).write_text(json.dumps([version("attnio"), revision, key]))
        return self._read(revision, key)

    def _read(self, revision: int, key: str) -> Analysis:
        entities, facts = (pq.read_table(self._folder / name) for name in (ENTITIES, FACTS))
        return Analysis(revision, key, entities, facts, read_findings(self._folder))


def _scan(store: Store) -> tuple[int, str, pa.Table, pa.Table]:
    with store.scan() as scan:
        entities = pa.concat_tables([ENTITY_SCHEMA.empty_table(), *scan.entities()])
        facts = pa.concat_tables([FACT_SCHEMA.empty_table(), *scan.facts()])
    key = next((change.uid for change in store.history(1, before=scan.revision + 1)), "")
    return scan.revision, key, entities, facts

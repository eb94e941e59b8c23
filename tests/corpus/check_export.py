"""An export of a folder of real models has, for each of them, the totals that `bimq sql` gives."""

import contextlib
import json
import math
import sqlite3
import subprocess
import tempfile
from pathlib import Path

# One exporter writes 1.79e308 for "no value", of which a sum is infinite.
TOTALS = "SELECT count(*), count(value), count({number}), total(min({number}, 1e9)) FROM properties"


def check(bimq: Path, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch) / "all.sqlite"
        done = subprocess.run([bimq, "export", folder, "-o", out], capture_output=True, text=True, check=False)
        if done.returncode:
            raise ValueError(done.stderr)
        with contextlib.closing(sqlite3.connect(out)) as database:
            sources = [source for (source,) in database.execute("SELECT source FROM models")]
            by_source = TOTALS.format(number="value_number").replace("SELECT", "SELECT source,") + " GROUP BY 1"
            exported = {source: totals for source, *totals in database.execute(by_source)}
    if missing := {model.name for model in folder.glob("*.ifc")} - set(sources):
        raise ValueError(f"not exported: {sorted(missing)}")
    for source in sources:
        command = [str(bimq), "sql", str(folder / source), TOTALS.format(number="number(value)"), "--json"]
        answered = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)["rows"][0]
        if not all(map(math.isclose, exported.get(source, [0, 0, 0, 0]), answered.values())):
            raise ValueError(f"{source}: exported {exported.get(source)}, but sql gives {answered}")

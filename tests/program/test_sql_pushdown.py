"""The virtual tables take on filters and joins. Plain SQLite, over an export of the same rows, says what is right."""

import json
import os
import random
import sqlite3
import tempfile
import unittest
from contextlib import closing
from pathlib import Path

from ids_rules import model
from running import bimq

TEXTS = ["7", "007", "7.0", " 7", "+7", "7e0", "0.1", "1", "abc", "ABC", "abc ", "n/a", "[1,2]", "Set"]
VALUES = [f"IFCLABEL('{text}')" for text in TEXTS] + [
    "IFCINTEGER(7)", "IFCREAL(7.)", "IFCREAL(0.1)", "IFCREAL(-0.)", "IFCBOOLEAN(.T.)", "IFCBOOLEAN(.F.)", "$",
]  # fmt: skip
COLUMNS = {
    "elements": "name tag description type material container_id line",
    "properties": "pset name value stored kind",
    "attributes": "name value",
    "layers": "name thickness position",
    "relations": "relation other_id",
}
OPERANDS = [
    *["{}"] * 6, "+{}", "CAST({} AS REAL)", "CAST({} AS NUMERIC)", "CAST({} AS TEXT)", "CAST({} AS BLOB)",
    "{} + 0", "{} + 0.2 - 0.2", "upper({})", "upper({}) COLLATE NOCASE", "{} COLLATE RTRIM",
]  # fmt: skip


def walls(dice, count):
    statements = []

    def add(statement):
        statements.append(statement.replace("@", f"'w{len(statements):021}',$"))
        return f"#{len(statements)}"

    def text():
        return dice.choice([*(f"'{one}'" for one in TEXTS), "$"])

    earlier = None
    for _ in range(count):
        wall = add(f"IFCWALL(@,{text()},{text()},$,$,$,{text()},$)")
        members = [add(f"IFCPROPERTYSINGLEVALUE('{name}',$,{dice.choice(VALUES)},$)") for name in dice.sample(TEXTS, 3)]
        members.append(add("IFCPROPERTYLISTVALUE('List',$,(IFCINTEGER(1),IFCINTEGER(2)),$)"))
        pset = add(f"IFCPROPERTYSET(@,'{dice.choice(TEXTS)}',$,({','.join(members)}))")
        add(f"IFCRELDEFINESBYPROPERTIES(@,$,$,({wall}),{pset})")
        material = add(f"IFCMATERIAL('{dice.choice(TEXTS)}',$,$)")
        layer = add(f"IFCMATERIALLAYER({material},{dice.choice(['0.1', '7.', '1.'])},$,$,$,$,$)")
        add(f"IFCRELASSOCIATESMATERIAL(@,$,$,({wall}),{add(f'IFCMATERIALLAYERSET(({layer}),$,$)')})")
        if earlier and dice.random() < 0.5:
            add(f"IFCRELAGGREGATES(@,$,$,{earlier},({wall}))")
        earlier = wall
    return model(*statements)


def random_query(dice):
    outer, inner = dice.choices(list(COLUMNS), k=2)

    def column(table, alias):
        return f"{alias}.{dice.choice(['id', *COLUMNS[table].split()])}"

    def operand(source=None):
        literal = dice.choice([*(f"'{text}'" for text in TEXTS), "7", "7.0", "0.1", "TRUE", "NULL"])
        return dice.choice(OPERANDS).format(source or dice.choice([literal, column(outer, "a"), column(outer, "a")]))

    def condition():
        left, other, source = column(inner, "b"), column(inner, "b"), column(outer, "c")
        return dice.choice(
            [
                *[f"{left} = {operand()}"] * 4,
                f"{operand()} = {left}",
                f"{left} IS {operand()}",
                f"{left} IN ({operand()}, {operand()})",
                f"({left} = {operand()} OR {left} = {operand()})",
                f"({left} = {operand()} OR {other} = {operand()})",
                f"{left} IN (SELECT {operand(source)} FROM {outer} c)",
                f"({left}, {other}) IN (SELECT {operand(source)}, {operand(column(outer, 'c'))} FROM {outer} c)",
            ]
        )

    where = " AND ".join(condition() for _ in range(dice.choice([1, 1, 2])))
    figures = "count(*) AS n, count(DISTINCT a.id || b.id) AS m"
    return dice.choice(
        [
            f"SELECT {figures} FROM {outer} a {dice.choice(['', 'CROSS', 'LEFT'])} JOIN {inner} b ON {where}",
            f"SELECT count(*) AS n, 0 AS m FROM {outer} a WHERE EXISTS (SELECT 1 FROM {inner} b WHERE {where})",
        ]
    )


class Pushdown(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.model = self.folder / "walls.ifc"

    def answers(self, queries):
        calls = ",".join(f"bim.sql([==[{query}]==])[1]" for query in queries)
        ran = bimq("run", self.model, "-", "--json", "--limit", len(queries), input=f"return {{{calls}}}")
        self.assertEqual(ran.returncode, 0, ran.stderr)
        return [(row["n"], row["m"]) for row in json.loads(ran.stdout)["rows"]]

    def test_changes_no_answer(self):
        for seed in range(int(os.environ.get("BIMQ_TEST_ROUNDS", "1"))):
            dice = random.Random(seed)
            self.model.write_text(walls(dice, 16))
            self.assertEqual(bimq("export", self.model, "-o", self.folder / "plain.sqlite").returncode, 0)
            queries = [random_query(dice) for _ in range(600)] + [
                f"SELECT count(*) AS n, 0 AS m FROM elements WHERE {where} ORDER BY name COLLATE NOCASE"
                for where in (
                    "name = 'aBc' COLLATE NOCASE OR name = 'sEt' COLLATE NOCASE",
                    "name IN (SELECT 'aBc' COLLATE NOCASE)",
                    "(type, name) /* a row */ IN (VALUES ('IfcWall', 'aBc' COLLATE NOCASE))",
                    "(\"Tag\", [name], '(') -- )\n IN (SELECT thickness, name, '(' FROM layers)",
                    "id IN (SELECT id FROM (SELECT id, tag AS x, type AS y FROM elements) "
                    "WHERE (x, y) IN (SELECT thickness, 'IfcWall' FROM layers))",
                )
            ]
            with closing(sqlite3.connect(self.folder / "plain.sqlite")) as plain:
                plain.executescript("DROP INDEX elements_by_id; PRAGMA automatic_index = OFF")
                expected = [plain.execute(query).fetchone() for query in queries]
            self.assertGreater(sum(n > 0 for n, _ in expected), 150)
            for query, given, right in zip(queries, self.answers(queries), expected, strict=True):
                self.assertEqual(given, right, f"seed {seed}: {query}")

    def test_a_join_on_any_column_is_a_lookup(self):
        """A scan for each row would take hours, and so be stopped."""
        count = 20000
        statements = []
        for at in range(count):
            first = 4 * at + 1
            statements += [
                f"IFCWALL(@,$,$,$,$,$,'{at}',$)",
                f"IFCPROPERTYSINGLEVALUE('Mark',$,IFCINTEGER({at // 2}),$)",
                f"IFCPROPERTYSET(@,'Set',$,(#{first + 1}))",
                f"IFCRELDEFINESBYPROPERTIES(@,$,$,(#{first}),#{first + 2})",
            ]
        self.model.write_text(model(*statements))
        joins = {
            "properties a JOIN properties b ON a.name = b.name AND a.value = b.value AND a.id < b.id": count // 2,
            "elements x JOIN properties a ON a.id = x.id JOIN properties b ON b.value = a.value JOIN elements y "
            "ON y.id = b.id WHERE is_a(x.type, 'IfcWall') AND is_a(y.type, 'IfcWall')": 2 * count,
            "properties a LEFT JOIN elements b ON b.tag = a.value + 0": count,
            "elements a WHERE NOT EXISTS (SELECT 1 FROM properties WHERE value = a.tag + 0)": count // 2,
            "elements a LEFT JOIN properties b ON b.pset = a.name": count,
        }
        queries = [f"SELECT count(*) AS n, 0 AS m FROM {join}" for join in joins]
        self.assertEqual([n for n, _ in self.answers(queries)], list(joins.values()))

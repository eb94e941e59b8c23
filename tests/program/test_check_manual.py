"""`bimq check`: what the IDS manual lays down and its test suite does not try."""

import test_check
from ids_rules import attribute, classification, entity, model, part_of, prop, restriction

WALL = entity("IFCWALL")


def wall_with(*properties):
    refs = ",".join(f"#{at}" for at in range(4, 4 + len(properties)))
    wall = "IFCWALL(@,'',$,$,$,$,$,$)"
    return model(wall, "IFCRELDEFINESBYPROPERTIES(@,$,$,(#1),#3)", f"IFCPROPERTYSET(@,'Set',$,({refs}))", *properties)


def real(number):
    return "$" if number is None else f"IFCREAL({number}.)"


class Manual(test_check.Checking):
    def test_a_range_lies_wholly_within_bounds(self):
        within = {(3, 4): True, (3, 5): True, (None, 4): False, (3, None): False, (2, 3): False, (3, 6): False}
        source = wall_with(*(f"IFCPROPERTYBOUNDEDVALUE('{a}-{b}',$,{real(b)},{real(a)},$,$)" for a, b in within))
        bounds = restriction("double", minExclusive=2, maxInclusive=5)
        cases = {prop("Set", f"{a}-{b}", bounds): met for (a, b), met in within.items()}
        cases[prop("Set", "3-None", restriction("double", minInclusive=2))] = True
        cases[prop("Set", "None-4", restriction("double", maxInclusive=5))] = True
        cases[prop("Set", "3-None", "3")] = True
        self.expect(source, WALL, cases)

    def test_bounds_hold_for_every_item(self):
        items = f"({real(3)},{real(7)})"
        source = wall_with(
            f"IFCPROPERTYLISTVALUE('List',$,{items},$)",
            f"IFCPROPERTYENUMERATEDVALUE('Chosen',$,{items},$)",
            f"IFCPROPERTYTABLEVALUE('Table',$,(IFCLABEL('a'),IFCLABEL('b')),{items},$,$,$,$)",
        )
        cases = {}
        for name in ("List", "Chosen", "Table"):
            cases[prop("Set", name, restriction("double", maxInclusive=5))] = False
            cases[prop("Set", name, restriction("double", maxInclusive=7))] = True
            cases[prop("Set", name, restriction("double", minInclusive=5), cardinality="prohibited")] = False
            cases[prop("Set", name, "7")] = True
        self.expect(source, WALL, cases)

    def test_what_is_prohibited_may_not_be_there_even_empty(self):
        source = wall_with("IFCPROPERTYSINGLEVALUE('Null',$,$,$)", "IFCPROPERTYSINGLEVALUE('Blank',$,IFCLABEL(''),$)")
        never = {"cardinality": "prohibited"}
        cases = {
            prop("Set", "Null", **never): False,
            prop("Set", "Blank", **never): False,
            prop("Set", "Blank", "x", **never): True,
            prop("Set", "Missing", **never): True,
            attribute("Name", **never): False,
            attribute("Name", "x", **never): True,
            attribute("Description", **never): True,
        }
        self.expect(source, WALL, cases)

    def test_an_optional_classification_is_about_its_own_system(self):
        source = model(
            "IFCWALL(@,$,$,$,$,$,$,$)",
            "IFCCLASSIFICATION($,$,$,'Ours',$,$,$)",
            "IFCCLASSIFICATIONREFERENCE($,'21',$,#2,$,$)",
            "IFCRELASSOCIATESCLASSIFICATION(@,$,$,(#1),#3)",
        )
        cases = {
            classification("Theirs", "22", cardinality="optional"): True,
            classification("Ours", "22", cardinality="optional"): False,
            classification("Theirs", "21"): False,
        }
        self.expect(source, WALL, cases)

    def test_a_types_bare_userdefined_is_its_occurrences(self):
        wall_type = "IFCWALLTYPE(@,$,$,$,$,$,$,$,.USERDEFINED.)"
        source = model(wall_type, "IFCWALL(@,$,$,$,$,$,$,$)", "IFCRELDEFINESBYTYPE(@,$,$,(#2),#1)")
        self.expect(source, WALL, {entity("IFCWALL", "USERDEFINED"): True})

    def test_an_ifc2x3_class_is_a_pair_of_occurrence_and_type(self):
        for occurrence, later, met in (
            ("IFCENERGYCONVERSIONDEVICE", "IFCSPACEHEATER", True),
            ("IFCEQUIPMENTELEMENT", "IFCVIBRATIONISOLATOR", True),
            ("IFCFLOWTREATMENTDEVICE", "IFCFILTER", True),
            ("IFCFURNISHINGELEMENT", "IFCFURNITURE", True),
            ("IFCDISTRIBUTIONCONTROLELEMENT", "IFCSENSOR", True),
            ("IFCDISTRIBUTIONELEMENT", "IFCFILTER", False),
        ):
            link = "IFCRELDEFINESBYTYPE(@,$,$,(#1),#2)"
            source = model(f"{occurrence}(@)", f"{later}TYPE(@)", link, schema="IFC2X3")
            self.expect(source, entity(occurrence), {entity(later): met})

    def test_containment_is_followed_at_any_depth(self):
        contains = "IFCRELCONTAINEDINSPATIALSTRUCTURE"
        links = f"{contains}(@,$,$,(#1),#2)", f"{contains}(@,$,$,(#2),#3)"
        source = model("IFCWALL(@)", "IFCSPACE(@)", "IFCBUILDINGSTOREY(@)", *links)
        self.expect(source, WALL, {part_of("IFCBUILDINGSTOREY", relation=contains): True})

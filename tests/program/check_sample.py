"""An IDS with a specification that the office fails, one that it passes, and one that finds nothing."""

import json

from ids_rules import attribute, document, entity, prop, specification
from running import OFFICE, bimq

HOSTILE = "</title><script>window.ran = 1</script> \"&' ]]>"


def write_rules(folder):
    rules = document(
        specification(entity("IFCDOOR"), prop("Pset_DoorCommon", "FireRating"), name=HOSTILE),
        specification(entity("IFCWALL"), attribute("Name"), name="Walls are named"),
        specification(entity("IFCRAMP"), name="There is a ramp"),
    )
    (folder / "rules.ids").write_text(rules)
    return folder / "rules.ids"


def failures_of(rules):
    return [row for row in json.loads(bimq("check", OFFICE, rules, "--json").stdout)["rows"] if row["id"]]

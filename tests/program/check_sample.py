"""An IDS with a specification that the office fails, one that it passes, and one that finds nothing."""

import json
from xml.sax.saxutils import quoteattr

from running import OFFICE, bimq

HOSTILE = "</title><script>window.ran = 1</script> \"&' ]]>"


def value(tag, text):
    return f"<{tag}><simpleValue>{text}</simpleValue></{tag}>"


def specification(name, entity, requirement):
    applies = f'<applicability maxOccurs="unbounded"><entity>{value("name", entity)}</entity></applicability>'
    requires = f"<requirements>{requirement}</requirements>" if requirement else ""
    return f'<specification name={quoteattr(name)} ifcVersion="IFC4">{applies}{requires}</specification>'


def write_rules(folder):
    rating = f"<property>{value('propertySet', 'Pset_DoorCommon')}{value('baseName', 'FireRating')}</property>"
    specifications = [
        specification(HOSTILE, "IFCDOOR", rating),
        specification("Walls are named", "IFCWALL", f"<attribute>{value('name', 'Name')}</attribute>"),
        specification("There is a ramp", "IFCRAMP", ""),
    ]
    (folder / "rules.ids").write_text(
        '<ids xmlns="http://standards.buildingsmart.org/IDS"><info><title>Handover</title></info>'
        f"<specifications>{''.join(specifications)}</specifications></ids>"
    )
    return folder / "rules.ids"


def failures_of(rules):
    return [row for row in json.loads(bimq("check", OFFICE, rules, "--json").stdout)["rows"] if row["id"]]

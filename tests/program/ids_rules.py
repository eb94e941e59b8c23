"""Writes IDS documents, and small IFC files to check against them."""

from xml.sax.saxutils import escape, quoteattr

HEAD = '<ids xmlns="http://standards.buildingsmart.org/IDS" xmlns:xs="http://www.w3.org/2001/XMLSchema">'


def restriction(base="string", **parts):
    """Each part is a value, or a list of them."""
    pairs = [(key, one) for key, given in parts.items() for one in (given if isinstance(given, list) else [given])]
    inner = "".join(f"<xs:{key} value={quoteattr(str(one))}/>" for key, one in pairs)
    return f'<xs:restriction base="xs:{base}">{inner}</xs:restriction>'


def like(*patterns):
    return restriction(pattern=list(patterns))


def tag(kind, inner, attributes):
    return f"<{kind}{''.join(f' {key}={quoteattr(str(one))}' for key, one in attributes.items())}>{inner}</{kind}>"


def facet(kind, values, attributes):
    def written(value):
        return value if value.startswith("<xs:") else f"<simpleValue>{escape(value)}</simpleValue>"

    inner = "".join(tag(key, written(value), {}) for key, value in values.items() if value is not None)
    return tag(kind, inner, attributes)


def entity(name, predefined=None):
    return facet("entity", {"name": name, "predefinedType": predefined}, {})


def attribute(name, value=None, **more):
    return facet("attribute", {"name": name, "value": value}, more)


def prop(pset, name, value=None, **more):
    return facet("property", {"propertySet": pset, "baseName": name, "value": value}, more)


def classification(system, value=None, **more):
    return facet("classification", {"value": value, "system": system}, more)


def material(value=None, **more):
    return facet("material", {"value": value}, more)


def part_of(name, predefined=None, **more):
    return tag("partOf", entity(name, predefined), more)


def specification(applies, *requirements, name="Rule", **occurs):
    """Each requirement is on a line of its own: in a document's first specification they start on line 3."""
    inner = tag("applicability", applies, occurs or {"maxOccurs": "unbounded"})
    if requirements:
        inner += tag("requirements", "".join("\n" + one for one in requirements), {})
    return tag("specification", inner, {"name": name, "ifcVersion": "IFC2X3 IFC4 IFC4X3_ADD2"})


def document(*specifications):
    lines = "\n".join(specifications)
    return f"{HEAD}<info><title>Rules</title></info><specifications>\n{lines}\n</specifications></ids>\n"


def model(*statements, schema="IFC4"):
    """The statements are numbered from 1, and @ in one stands for its GlobalId and owner."""
    head = f"ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('{schema}'));\nENDSEC;\nDATA;\n"
    body = "".join(f"#{at}={one};\n".replace("@", f"'{at:022}',$") for at, one in enumerate(statements, 1))
    return f"{head}{body}ENDSEC;\nEND-ISO-10303-21;\n"

"""Writes a building of revisions.py as IFC. Two exports differ in all but their meaning."""

import re

from revisions import STOREYS, TYPES, guid

METRES = {"m": 1, "mm": 0.001, "ft": 0.3048}


class Export:
    def __init__(self, dice, unit):
        self.dice, self.unit, self.statements = dice, unit, []

    def add(self, text):
        self.statements.append(text)
        return f"#{len(self.statements)}"

    def rooted(self, keyword, rest):
        return self.add(f"{keyword}('{guid(self.dice.getrandbits(120))}',$,{rest})")

    def length(self, metres):
        return f"{metres / METRES[self.unit]:.{4 if self.unit == 'ft' else 6}f}"

    def point(self, *metres):
        return self.add(f"IFCCARTESIANPOINT(({','.join(map(self.length, metres))}))")

    def listed(self, refs):
        return f"({','.join(self.dice.sample(refs, len(refs)))})"

    def texts(self, name, values):
        refs = [self.add(f"IFCPROPERTYSINGLEVALUE('{key}',$,IFCLABEL('{value}'),$)") for key, value in values.items()]
        return self.rooted("IFCPROPERTYSET", f"'{name}',$,{self.listed(refs)}")

    def units(self):
        unit = self.add(f"IFCSIUNIT(*,.LENGTHUNIT.,{'.MILLI.' if self.unit == 'mm' else '$'},.METRE.)")
        if self.unit == "ft":
            factor = self.add(f"IFCMEASUREWITHUNIT(IFCLENGTHMEASURE(0.3048),{unit})")
            exponents = self.add("IFCDIMENSIONALEXPONENTS(1,0,0,0,0,0,0)")
            unit = self.add(f"IFCCONVERSIONBASEDUNIT({exponents},.LENGTHUNIT.,'FOOT',{factor})")
        return self.add(f"IFCUNITASSIGNMENT(({unit}))")

    def placed_shape(self, one, context):
        up = self.add("IFCDIRECTION((0.,0.,1.))")
        along = self.add(f"IFCDIRECTION(({-1 if one['turned'] else 1}.,0.,0.))")
        origin = self.point(one["x"] + 2, 1, 0) if one["turned"] else self.point(one["x"], 0, 0)
        placement = self.add(f"IFCLOCALPLACEMENT($,{self.add(f'IFCAXIS2PLACEMENT3D({origin},{up},{along})')})")
        corners = [self.point(0, 0), self.point(2, 0), self.point(0, 1)]
        outline = self.add(f"IFCPOLYLINE(({','.join([*corners, corners[0]])}))")
        profile = self.add(f"IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,{outline})")
        solid = self.add(f"IFCEXTRUDEDAREASOLID({profile},$,{up},{self.length(one['height'])})")
        body = self.add(f"IFCSHAPEREPRESENTATION({context},'Body','SweptSolid',({solid}))")
        return f"{placement},{self.add(f'IFCPRODUCTDEFINITIONSHAPE($,$,({body}))')}"

    def element(self, one, context, codes):
        tag = f"'{one['tag']}'" if one["tag"] else "$"
        shape = self.placed_shape(one, context)
        ref = self.add(f"{one['class'].upper()}('{one['id']}',$,'{one['name']}',$,$,{shape},{tag},$)")
        length = self.add(f"IFCQUANTITYLENGTH('Length',$,$,{self.length(one['length'])},$)")
        sets = [self.texts("Data", one["properties"]), self.rooted("IFCELEMENTQUANTITY", f"'Sizes',$,$,({length})")]
        if "acoustic" in one:
            sets.append(self.texts("Common", {"AcousticRating": one["acoustic"]}))
        for definition in sets:
            self.rooted("IFCRELDEFINESBYPROPERTIES", f"$,$,({ref}),{definition}")
        layers = []
        for name, thickness in one["layers"]:
            material = self.add(f"IFCMATERIAL('{name}',$,$)")
            layers.append(self.add(f"IFCMATERIALLAYER({material},{self.length(thickness)},$,$,$,$,$)"))
        build_up = self.add(f"IFCMATERIALLAYERSET(({','.join(layers)}),$,$)")
        self.rooted("IFCRELASSOCIATESMATERIAL", f"$,$,({ref}),{build_up}")
        code = self.add(f"IFCCLASSIFICATIONREFERENCE($,'{one['code']}',$,{codes},$,$)")
        self.rooted("IFCRELASSOCIATESCLASSIFICATION", f"$,$,({ref}),{code}")
        return ref


def export(dice, walls, unit="m", storeys=STOREYS):
    out = Export(dice, unit)
    axes = out.add(f"IFCAXIS2PLACEMENT3D({out.point(0, 0, 0)},$,$)")
    context = out.add(f"IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,{axes},$)")
    project = out.add(f"IFCPROJECT('{guid(1)}',$,'Project',$,$,$,$,({context}),{out.units()})")
    codes = out.add("IFCCLASSIFICATION($,$,$,'Codes',$,$,$)")
    owners = {}
    for at, name in enumerate(storeys):
        owners[name] = out.add(f"IFCBUILDINGSTOREY('{guid(10 + at)}',$,'{name}',$,$,$,$,$,$,{out.length(3 * at)})")
        out.rooted("IFCRELAGGREGATES", f"$,$,{project},({owners[name]})")
    for at, (name, rating) in enumerate(TYPES.items()):
        common = out.texts("Common", {"AcousticRating": rating})
        owners[name] = out.add(f"IFCWALLTYPE('{guid(20 + at)}',$,'{name}',$,$,({common}),$,$,$,.STANDARD.)")
    for one in walls:
        ref = out.element(one, context, codes)
        out.rooted("IFCRELCONTAINEDINSPATIALSTRUCTURE", f"$,$,({ref}),{owners[one['storey']]}")
        out.rooted("IFCRELDEFINESBYTYPE", f"$,$,({ref}),{owners[one['type']]}")

    numbers = dice.sample(range(1, 10 * len(out.statements)), len(out.statements))
    lines = [f"#{at + 1}={text};\n" for at, text in enumerate(out.statements)]
    dice.shuffle(lines)
    data = re.sub(r"#(\d+)", lambda ref: f"#{numbers[int(ref[1]) - 1]}", "".join(lines))
    return f"ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('IFC4'));\nENDSEC;\nDATA;\n{data}ENDSEC;\nEND-ISO-10303-21;\n"

#include "sources/gbxml/surfaces.hpp"

#include "base/error.hpp"

namespace bimq::gbxml {

void Surfaces::set_shape(Draft::Handle element, const Sheet& sheet) {
  if (sheet.outline.empty()) return;
  draft_.set_shape(element, [kept = draft_.keep<Sheet>({&sheet, 1}).data()] { return body_of(*kept); });
}

Draft::Handle Surfaces::add_element(const Node& node, const Kind& kind, const Sheet& sheet) {
  const Draft::Handle element = fields_.add(kind.ifc_class, node);
  const Place place = draft_[element].place();
  draft_[element].predefined_type = kind.predefined_type;
  Fields fields = fields_.read(node, place);
  for (auto& [group, members] : fields.groups) {
    if (group->name != "RectangularGeometry" || node.name != "Opening" || kind.common_set.empty()) continue;
    fields_.add_attribute(element, "OverallWidth", extract(members, "Width"));
    fields_.add_attribute(element, "OverallHeight", extract(members, "Height"));
  }
  if (!kind.common_set.empty()) {
    if (kind.side != Link::Side::kUnstated) {
      const Value outer = Value::of_boolean(kind.side == Link::Side::kExternal);
      fields_.attach_one(element, kind.common_set, draft_.property("IsExternal", outer, place));
    }
    // In the set of its type's, which it overrides.
    if (const std::optional<Property> own = extract(fields.own, "ThermalTransmittance"))
      fields_.attach_one(element, kind.common_set, *own);
  }
  fields_.attach(element, std::move(fields));
  constructions_.add_user(element, kind, node);
  set_shape(element, sheet);
  return element;
}

// An Opening is both the hole and what fills it, which are two elements in IFC.
void Surfaces::add_opening(const Node& node, Polygon outline, Draft::Handle host) {
  const Draft::Handle element = add_element(node, opening_kind(node.attribute("openingType")), {outline});
  const Place place = draft_[element].place();
  Draft::Handle hole = element;
  if (!draft_[element].is_a("IfcOpeningElement")) {
    hole = draft_.add("IfcOpeningElement", "", fields_.record(node), node.name);
    set_shape(hole, {outline});
    draft_.link(Relation::kIsFilledBy, hole, element, place);
  }
  draft_.link(Relation::kHasOpening, host, hole, place);
}

void Surfaces::add(const Node& node, Draft::Handle campus) {
  Surface surface{
      .campus = campus, .kind = &surface_kind(node.attribute("surfaceType")), .outline = polygons_.of_surface(node)};
  std::vector<Polygon> holes;
  for (const Node& child : node.children) {
    if (child.name == "Opening") holes.push_back(polygons_.of_opening(child, node));
  }
  surface.element = add_element(node, *surface.kind, {surface.outline, draft_.keep<Polygon>(holes)});
  size_t openings = 0;
  for (const Node& child : node.children) {
    if (child.name == "Opening") add_opening(child, holes[openings++], surface.element);
    if (child.name != "AdjacentSpaceId") continue;
    if (surface.neighbour_count == surface.neighbours.size()) {
      throw Error(ErrorKind::kInput, "a Surface has two sides, but this is its third AdjacentSpaceId",
                  place_of(draft_.facts.name, child.line));
    }
    surface.neighbours.at(surface.neighbour_count++) = {draft_.text(child.attribute("spaceIdRef")),
                                                        fields_.record(child)};
  }
  surface.end = static_cast<Draft::Handle>(draft_.size());
  surfaces_.push_back(surface);
}

void Surfaces::link(Spaces& spaces) {
  for (const Surface& surface : surfaces_) {
    std::array<Spaces::Space*, 2> sides{};
    for (size_t at = 0; at < surface.neighbour_count; ++at) {
      sides.at(at) = spaces.find(surface.neighbours.at(at).id);
      if (sides.at(at) == nullptr) draft_[surface.element].flaws.add(Flaw::kMissingReference);
    }
    // A space that is named twice has this surface within it, unless that is only an exporter's way with outer ones.
    const bool twice = sides[0] == sides[1];
    if (twice) sides[1] = nullptr;
    const bool encloses = surface.kind->name != "Shade" && (!twice || surface.kind->side == Link::Side::kExternal);
    for (size_t at = 0; at < sides.size(); ++at) {
      Spaces::Space* space = sides.at(at);
      if (space == nullptr) continue;
      if (surface.kind->name != "Shade") bound(surface, *space, surface.neighbours.at(at).place);
      // The polygon faces away from the first.
      if (encloses && space->shell.empty() && !surface.outline.empty())
        space->sides.push_back({surface.outline, at == 1});
    }
    place(surface, sides);
  }
}

void Surfaces::bound(const Surface& surface, const Spaces::Space& space, Place place) {
  for (Draft::Handle element = surface.element; element < surface.end; ++element) {
    if (!draft_[element].ifc_class->is("IfcOpeningElement"))
      draft_.link(Relation::kIsBoundedBy, space.element, element, place, surface.kind->side);
  }
}

// Between two storeys, a floor or a wall is on the upper and a ceiling on the lower.
void Surfaces::place(const Surface& surface, std::span<Spaces::Space* const> spaces) {
  const double upwards = surface.kind->name == "Ceiling" ? -1 : 1;
  const Spaces::Storey* storey = nullptr;
  Draft::Handle container = surface.campus;
  for (const Spaces::Space* space : spaces) {
    if (space == nullptr) continue;
    container = space->building;
    if (space->storey != nullptr && (storey == nullptr || (space->storey->elevation - storey->elevation) * upwards > 0))
      storey = space->storey;
  }
  if (storey != nullptr) container = storey->element;
  for (Draft::Handle element = surface.element; element < surface.end; ++element) {
    if (!draft_[element].ifc_class->is("IfcOpeningElement"))
      draft_.link(Relation::kContains, container, element, draft_[element].place());
  }
}

}  // namespace bimq::gbxml

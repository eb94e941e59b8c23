#include "sources/gbxml/spaces.hpp"

namespace bimq::gbxml {

void Spaces::add_storey(const Node& node, Draft::Handle building) {
  const Draft::Handle storey = fields_.add("IfcBuildingStorey", node);
  Fields fields = fields_.read(node, draft_[storey].place());
  std::optional<double> elevation;
  if (const std::optional<Property> level = extract(fields.own, "Level")) {
    if (level->value.unit() == "m") elevation = level->value.number();
    draft_[storey].flaws.add(level->flaws);
  }
  if (elevation) draft_.set_elevation(storey, *elevation);
  fields_.attach(storey, std::move(fields));
  draft_.link(Relation::kAggregates, building, storey, draft_[storey].place());
  storeys_.add(draft_[storey].id, {storey, elevation.value_or(0)});
}

void Spaces::add_space(const Node& node, Draft::Handle building) {
  const Draft::Handle space = fields_.add("IfcSpace", node);
  fields_.attach(space, fields_.read(node, draft_[space].place()));
  space_ids_.add(draft_[space].id, spaces_.size());
  const std::span<const Polygon> shell = polygons_.shell(node);
  spaces_.push_back({.element = space,
                     .building = building,
                     .storey_id = draft_.text(node.attribute("buildingStoreyIdRef")),
                     .zone_id = draft_.text(node.attribute("zoneIdRef")),
                     .shell = shell,
                     .floor = shell.empty() ? polygons_.planar(node) : Polygon()});
}

void Spaces::add_zone(const Node& node) {
  const Draft::Handle zone = fields_.add("IfcZone", node);
  fields_.attach(zone, fields_.read(node, draft_[zone].place()));
  zones_.add(draft_[zone].id, zone);
}

void Spaces::link() {
  for (Space& space : spaces_) {
    Element& element = draft_[space.element];
    space.storey = storeys_.find(space.storey_id);
    draft_.link(Relation::kAggregates, space.storey != nullptr ? space.storey->element : space.building, space.element,
                element.place());
    const Draft::Handle* zone = zones_.find(space.zone_id);
    if (zone != nullptr) draft_.link(Relation::kGroups, *zone, space.element, element.place());
    if ((space.storey == nullptr && !space.storey_id.empty()) || (zone == nullptr && !space.zone_id.empty()))
      element.flaws.add(Flaw::kMissingReference);
  }
}

Spaces::Space* Spaces::find(std::string_view id) {
  const size_t* index = space_ids_.find(id);
  return index != nullptr ? &spaces_[*index] : nullptr;
}

void Spaces::give_shapes() {
  for (const Space& space : spaces_) {
    if (!space.shell.empty()) {
      draft_.set_shape(space.element, [shell = space.shell] { return body_of(shell); });
    } else if (!space.sides.empty()) {
      draft_.set_shape(space.element, [sides = draft_.keep<Side>(space.sides)] { return body_of(sides); });
    } else if (!space.floor.empty()) {
      draft_.set_shape(space.element, [floor = space.floor] { return body_of(Sheet{floor}); });
    }
  }
}

}  // namespace bimq::gbxml

#include "sources/speckle/structure.hpp"

#include <cmath>

namespace bimq::speckle {

bool is_part(const Element& child, const Element& holder) {
  return child.ifc_class == holder.ifc_class || child.is_a("IfcPlate") || child.is_a("IfcMember") ||
         (holder.is_a("IfcStair") && !child.is_a("IfcRailing")) || holder.is_a("IfcRailing");
}

Structure::Placing& Structure::operator[](Draft::Handle element) {
  if (element >= placings_.size()) placings_.resize(element + 1);
  return placings_[element];
}

Draft::Handle Structure::with_id(std::string_view id) const {
  const auto found = by_id_.find(id);
  return found != by_id_.end() && !id.empty() ? found->second : kNoElement;
}

Draft::Handle Structure::find_level(std::string_view name, std::string_view id, std::optional<double> elevation) const {
  constexpr double kSameHeight = 0.001;
  const auto named = levels_.find(name);
  if (named == levels_.end()) return kNoElement;
  for (const Level& level : named->second) {
    const bool same_height = !elevation || !level.elevation || std::abs(*elevation - *level.elevation) < kSameHeight;
    if (same_height && (id.empty() || level.id.empty() || id == level.id)) return level.handle;
  }
  return kNoElement;
}

void Structure::add_level(Draft::Handle level, std::string_view id, std::optional<double> elevation) {
  levels_[draft_[level].name].push_back({level, id, elevation});
}

// A holder was added before what it holds, so its level is settled first.
Draft::Handle Structure::level_of(Draft::Handle element) {
  const Placing& placing = (*this)[element];
  if (placing.level != kNoElement) return placing.level;
  if (placing.level_name.empty()) {
    if (placing.holder == kNoElement) return kNoElement;
    return draft_[placing.holder].is_a("IfcBuildingStorey") ? placing.holder : (*this)[placing.holder].level;
  }
  Draft::Handle level = find_level(placing.level_name, {}, {});
  if (level == kNoElement) {
    const Located& at = placing.level_name_at;
    level = draft_.add("IfcBuildingStorey", {}, draft_.record(at.line, at.extent), "Level");
    draft_[level].name = placing.level_name;
    add_level(level, {}, {});
  }
  return level;
}

void Structure::link(Draft::Handle element) {
  const Placing& placing = (*this)[element];
  const Element& own = draft_[element];
  const auto link_from = [&](Relation relation, Draft::Handle from) {
    if (from == kNoElement || from == element) return false;
    draft_.link(relation, from, element, own.place());
    return true;
  };
  const bool spatial = own.is_a("IfcSpatialElement");
  const bool in_place = placing.holder != kNoElement && !draft_[placing.holder].is_a("IfcElement");
  if (placing.is_part && in_place) {  // IFC's own tree.
    link_from(spatial ? Relation::kAggregates : Relation::kContains, placing.holder);
  } else if (spatial) {
    link_from(Relation::kAggregates,
              own.is_a("IfcBuildingStorey") || placing.level == kNoElement ? project : placing.level);
  } else if (own.is_a("IfcProduct")) {
    if (!in_place) link_from(placing.is_part ? Relation::kAggregates : Relation::kConnects, placing.holder);
    // Only what was selected is published, so a room may well be absent. One on another level must not move it.
    const Draft::Handle room = with_id(placing.room);
    const bool in_room = room != kNoElement && (placing.level == kNoElement || (*this)[room].level == placing.level);
    if (!in_room) link_from(Relation::kReferences, room);
    // A part is where its whole is, unless it has a level that the whole has not.
    const bool with_whole = placing.is_part && (*this)[placing.holder].level == placing.level;
    if (in_room || !with_whole) link_from(Relation::kContains, in_room ? room : placing.level);
    for (const std::string_view id : placing.bounded_rooms) link_from(Relation::kIsBoundedBy, with_id(id));
  }
}

void Structure::link_all() {
  for (const auto& [group, id] : members_) {
    const Draft::Handle member = with_id(id);
    if (member == kNoElement) continue;  // It may be one that is not read, such as a line.
    if (!draft_[group].is_a("IfcBuildingStorey")) {
      draft_.link(Relation::kGroups, group, member, draft_[group].place());
    } else {
      (*this)[member].level = group;
    }
  }
  for (Draft::Handle element = 0; element < draft_.size(); ++element) (*this)[element].level = level_of(element);
  for (Draft::Handle element = 0; element < draft_.size(); ++element) {
    Placing& placing = (*this)[element];
    const Draft::Handle parent = with_id(placing.parent);
    if (placing.holder != kNoElement || parent == kNoElement || parent == element) continue;
    placing.holder = parent;
    placing.is_part = is_part(draft_[element], draft_[parent]);
    placing.level = level_of(element);
  }
  for (Draft::Handle element = 0; element < draft_.size(); ++element) link(element);
}

}  // namespace bimq::speckle

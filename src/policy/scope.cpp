#include "policy/scope.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/sorted.hpp"

namespace bimq {
namespace {

class Scope {
 public:
  Scope(const Model& model, const Policy& policy)
      : model_(model), policy_(policy), elements_(model.elements()), exposure_(elements_.size(), Exposure::kHidden) {}

  std::vector<Exposure> find() && {
    parallel_for(elements_.size(), 8192, [&](size_t begin, size_t end) {
      for (size_t at = begin; at < end; ++at) exposure_[at] = by_own_class_and_place(elements_[at]);
    });
    if (policy_.storeys) expose_groups_with_members();
    expose_types_in_use();
    return std::move(exposure_);
  }

 private:
  [[nodiscard]] bool class_allowed(const Element& element) const {
    if (!policy_.types) return true;
    return std::ranges::any_of(*policy_.types,
                               [&](const schema::Class* allowed) { return element.is_a(allowed->term); });
  }

  [[nodiscard]] bool in_scope(const Element& element) const {
    if (!policy_.storeys) return true;
    // A type or system is on no storey, and belongs wherever it is used.
    if (element.is_a("IfcTypeObject") || element.is_a("IfcGroup")) return false;
    const bool is_storey = element.ifc_class->is("IfcBuildingStorey");
    if (!is_storey && element.storey == kNoElement) return policy_.include_unplaced;
    const Element& storey = is_storey ? element : elements_[element.storey];
    return std::ranges::any_of(*policy_.storeys,
                               [&](const std::string& name) { return name == storey.name || name == storey.id; });
  }

  [[nodiscard]] Exposure by_own_class_and_place(const Element& element) const {
    if (element.is_a("IfcProject") || element.is_a("IfcSite") || element.is_a("IfcFacility")) {
      // Their properties, such as a building's floor area, speak of all storeys.
      return !policy_.storeys && class_allowed(element) ? Exposure::kShown : Exposure::kStub;
    }
    return class_allowed(element) && in_scope(element) ? Exposure::kShown : Exposure::kHidden;
  }

  void expose_groups_with_members() {
    const Links& groups = model_.links(Relation::kGroups);
    std::vector<ElementId> members;
    for (const Link& link : groups.all()) {
      if (exposure_[link.to] == Exposure::kShown) members.push_back(link.to);
    }
    sort_unique(members);
    for (size_t next = 0; next < members.size(); ++next) {
      for (const Link& link : groups.to(members[next])) {
        const Element& group = elements_[link.from];
        if (exposure_[link.from] != Exposure::kHidden || !group.is_a("IfcGroup") || !class_allowed(group)) continue;
        exposure_[link.from] = Exposure::kShown;
        members.push_back(link.from);
      }
    }
  }

  void expose_types_in_use() {
    for (ElementId id = 0; id < elements_.size(); ++id) {
      const ElementId type = elements_[id].type;
      if (exposure_[id] != Exposure::kShown || type == kNoElement || exposure_[type] != Exposure::kHidden) continue;
      if (!elements_[type].is_a("IfcTypeObject")) continue;
      exposure_[type] = class_allowed(elements_[type]) ? Exposure::kShown : Exposure::kInherited;
    }
  }

  const Model& model_;
  const Policy& policy_;
  std::span<const Element> elements_;
  std::vector<Exposure> exposure_;
};

}  // namespace

std::vector<Exposure> find_exposure(const Model& model, const Policy& policy) { return Scope(model, policy).find(); }

}  // namespace bimq

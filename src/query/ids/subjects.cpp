#include "query/ids/subjects.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "query/ids/vocabulary.hpp"
#include "query/ids/withheld.hpp"

namespace bimq::ids {
namespace {

using schema::Class;

// A view's elements by what an entity facet can tell of their class, and the resources read so far.
class Population {
 public:
  explicit Population(const View& view) {
    using Key = std::pair<const Class*, const Class*>;  // Its own class and its type's.
    std::map<Key, uint32_t> known;
    for (const ElementId id : view.elements()) {
      const Element& element = view[id];
      const Key key(element.ifc_class, element.type != kNoElement ? view[element.type].ifc_class : nullptr);
      const auto [entry, added] = known.try_emplace(key, kinds_.size());
      if (added) kinds_.push_back({element.ifc_class, implied_class(view, element), is_stub(view, element)});
      kind_of_.push_back(entry->second);
    }
  }

  // All of them if `name` is null.
  [[nodiscard]] std::vector<Subject> elements(const View& view, const Restriction* name) const {
    std::vector<bool> wanted;
    wanted.reserve(kinds_.size());
    for (const Kind& kind : kinds_) {
      wanted.push_back(!kind.stub && (name == nullptr || is_of_class(*name, kind.own, kind.implied)));
    }
    std::vector<Subject> subjects;
    for (size_t at = 0; at < kind_of_.size(); ++at) {
      const ElementId id = view.elements()[at];
      if (wanted[kind_of_[at]]) subjects.push_back({.record = &view[id], .element = id});
    }
    return subjects;
  }

  [[nodiscard]] const std::vector<Resource>& resources(const View& view, const Class& ifc_class) const {
    const Lazy<std::vector<Resource>>& slot = [&]() -> auto& {
      const std::scoped_lock lock(mutex_);
      return resources_[ifc_class.term.hash()];
    }();
    return slot.get([&] { return view.derived<Details>().resources(ifc_class.term); });
  }

 private:
  struct Kind {
    const Class* own;
    const Class* implied;
    bool stub;
  };

  std::vector<Kind> kinds_;
  std::vector<uint32_t> kind_of_;  // In the order of View::elements().
  mutable std::mutex mutex_;
  mutable std::map<uint64_t, Lazy<std::vector<Resource>>> resources_;
};

// Spares reading every point of a model for a rule such as: any class, with this property.
bool can_apply(const Facet& facet, const Class& resource) {
  const bool is_material = resource.name.starts_with("IfcMaterial") || resource.is_a("IfcProfileDef");
  switch (facet.kind) {
    case Facet::Kind::kEntity: return !facet.value;
    case Facet::Kind::kAttribute: return !attributes_named(resource, facet.name).empty();
    case Facet::Kind::kProperty: return is_material;
    case Facet::Kind::kClassification: return !resource.is_a("IfcRepresentationItem") && !resource.is_a("IfcRoot");
    default: return false;
  }
}

void add_resources(const View& view, const Specification& specification, std::vector<Subject>& subjects) {
  std::map<std::string_view, const Class*> classes;
  for (const Class* one : classes_named(specification.entity()->name)) {
    const auto applies = [&](const Facet& facet) { return can_apply(facet, *one); };
    if (!one->is_a("IfcObjectDefinition") && std::ranges::all_of(specification.applicability, applies)) {
      classes.emplace(one->name, one);
    }
  }
  const size_t most = subjects.size() + Details::kMostResources;
  for (const auto& [name, one] : classes) {
    for (const Resource& resource : view.derived<Population>().resources(view, *one)) {
      subjects.push_back({.record = &resource.record, .resource = &resource});
    }
    if (subjects.size() > most) {
      throw usage_error(
          "the specification on line {} applies to more than the limit of {} statements that are no elements",
          specification.line, Details::kMostResources);
    }
  }
}

}  // namespace

std::vector<Subject> find_subjects(const View& view, const Specification& specification) {
  const Facet* entity = specification.entity();
  std::vector<Subject> subjects =
      view.derived<Population>().elements(view, entity != nullptr ? &entity->name : nullptr);
  if (entity != nullptr) add_resources(view, specification, subjects);
  for (const Facet& facet : specification.applicability) {
    if (subjects.empty() || (&facet == entity && !facet.value)) continue;
    const Judge judge = judge_for(view, facet, subjects);
    subjects =
        parallel_collect<Subject>(subjects.size(), 1024, [&](size_t begin, size_t end, std::vector<Subject>& out) {
          for (size_t at = begin; at < end; ++at) {
            if (judge(subjects[at], nullptr) == Match::kMatches) out.push_back(subjects[at]);
          }
        });
  }
  return subjects;
}

}  // namespace bimq::ids

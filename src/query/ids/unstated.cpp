#include "query/ids/unstated.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/ascii.hpp"
#include "model/repertoire.hpp"
#include "query/ids/vocabulary.hpp"

// Each function names something that a rule is about and the format lacks, or gives an empty text.
namespace bimq::ids {
namespace {

bool is_object(const schema::Class* ifc_class) { return ifc_class->is_a("IfcObjectDefinition"); }

bool states_class(const Repertoire& format, const schema::Class* ifc_class) {
  return format.classes.empty() ? is_object(ifc_class) : std::ranges::count(format.classes, ifc_class->term) > 0;
}

std::string unstated_class(const Repertoire& format, std::span<const schema::Class* const> classes) {
  const auto lacking = std::ranges::find_if_not(classes, std::bind_front(states_class, std::cref(format)));
  return lacking != classes.end() ? in_capitals((*lacking)->name) : "";
}

std::string unstated_attribute(const Repertoire& format, const Facet* entity, const Facet& facet) {
  for (const schema::Class* owner : classes_named(entity != nullptr ? entity->name : Restriction())) {
    if (!states_class(format, owner)) continue;
    for (const schema::Attribute* attribute : attributes_named(*owner, facet.name)) {
      const std::string_view name = attribute->name;
      const auto is_it = [&](const Repertoire::Attribute& one) { return one.name == name && owner->is_a(one.owner); };
      if (name == "GlobalId" || name == "Name" || std::ranges::any_of(format.attributes, is_it)) continue;
      return fmt::format("the {} of an {}", name, in_capitals(owner->name));
    }
  }
  return {};
}

// Where a partOf names no relation: those by which such a whole has its own parts.
std::vector<Relation> usual_relations(const schema::Class& whole) {
  using enum Relation;
  if (whole.is_a("IfcGroup")) return {kGroups};
  if (whole.is_a("IfcSpace")) return {kContains};
  if (whole.is_a("IfcElement")) return {kAggregates, kNests, kHasOpening};
  return {kAggregates};
}

std::string unstated_whole(const Repertoire& format, const Facet& facet) {
  for (const schema::Class* whole : classes_named(facet.name)) {
    const schema::Term kind = whole->is_a("IfcElement") ? schema::Term("IfcElement") : whole->term;
    for (const Relation relation : facet.relation.empty() ? usual_relations(*whole) : relations_named(facet.relation)) {
      const auto is_it = [&](const Repertoire::Whole& one) { return one.relation == relation && one.whole == kind; };
      if (states_class(format, whole) && std::ranges::any_of(format.wholes, is_it)) continue;
      return fmt::format("being part of an {} {}", in_capitals(whole->name),
                         facet.relation.empty() ? "in each way that IFC has" : "by " + facet.relation);
    }
  }
  return {};
}

std::string unstated_property(const Repertoire& format, const Facet& facet) {
  if (format.states_property == nullptr) return {};
  if (!facet.set.is_finite() || !facet.name.is_finite()) return "most properties";
  for (const std::string& set : facet.set.choices) {
    for (const std::string& name : facet.name.choices) {
      if (!format.states_property(set, name)) return fmt::format("{}.{}", set, name);
    }
  }
  return {};
}

std::string unstated_facet(const FileFacts& file, const Facet* entity, const Facet& facet) {
  const Repertoire& format = *file.repertoire;
  // Where a format has any, it has only the few that its own kinds map to.
  const char* const predefined_type = facet.value ? "most predefined types" : "";
  std::string lacking;
  switch (facet.kind) {
    case Facet::Kind::kEntity: lacking = unstated_class(format, classes_named(facet.name)); break;
    case Facet::Kind::kPartOf: lacking = unstated_whole(format, facet); break;
    case Facet::Kind::kAttribute: return unstated_attribute(format, entity, facet);
    case Facet::Kind::kClassification: return format.classifications ? "" : "classifications";
    case Facet::Kind::kProperty: return unstated_property(format, facet);
    case Facet::Kind::kMaterial: return {};
  }
  return lacking.empty() ? predefined_type : lacking;
}

// The facets whose absence lets the specification pass. Any other can fail for the lack.
std::vector<const Facet*> passing_if_absent(const Specification& specification) {
  std::vector<const Facet*> facets;
  for (const Facet& facet : specification.applicability) {
    // An optional specification claims nothing of a class that is not there, but does of elements that are.
    const bool only_class = facet.kind == Facet::Kind::kEntity && !facet.value;
    if (specification.cardinality == Cardinality::kProhibited ||
        (specification.cardinality == Cardinality::kOptional && !only_class)) {
      facets.push_back(&facet);
    }
  }
  for (const Facet& facet : specification.requirements) {
    if (facet.cardinality == Cardinality::kProhibited ||
        (facet.cardinality == Cardinality::kOptional && (facet.value || !facet.data_type.empty()))) {
      facets.push_back(&facet);
    }
  }
  return facets;
}

std::string unstated_in(const FileFacts& file, const Specification& specification) {
  const Repertoire& format = *file.repertoire;
  const Facet* entity = specification.entity();
  if (entity != nullptr) {
    const std::vector<const schema::Class*> classes = classes_named(entity->name);
    if (std::ranges::none_of(classes, is_object)) return unstated_class(format, classes);
    // A file with no such element has no bearing on what is asked of them.
    const bool has_none = std::ranges::none_of(classes, std::bind_front(states_class, std::cref(format)));
    if (has_none && specification.cardinality != Cardinality::kProhibited) return {};
  }
  for (const Facet* facet : passing_if_absent(specification)) {
    if (std::string lacking = unstated_facet(file, entity, *facet); !lacking.empty()) return lacking;
  }
  return {};
}

}  // namespace

std::string why_unstated(const View& view, const Specification& specification) {
  for (const FileFacts* file : view.files()) {
    const std::string lacking = file->repertoire != nullptr ? unstated_in(*file, specification) : "";
    if (lacking.empty()) continue;
    return fmt::format("{}, as bimq reads it, has no statements for {}, so finding none there proves nothing.",
                       file->format, lacking);
  }
  return {};
}

}  // namespace bimq::ids

#include "schema/schema.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/lazy.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"

namespace bimq::schema {
namespace {

constexpr char kIfc2x3[] =
#include "embedded/ifc2x3.txt.inc"
    ;
constexpr char kIfc4[] =
#include "embedded/ifc4.txt.inc"
    ;
constexpr char kIfc4x3[] =
#include "embedded/ifc4x3.txt.inc"
    ;
constexpr char kInterim[] =
#include "embedded/ifc4x2.txt.inc"
    ;

constexpr auto kLaterNames = std::to_array<std::array<Term, 2>>({
    {"IfcDoorStyle", "IfcDoorType"},
    {"IfcWindowStyle", "IfcWindowType"},
    {"IfcSpatialStructureElement", "IfcSpatialElement"},
    {"IfcProject", "IfcContext"},
    {"IfcBuilding", "IfcFacility"},
});

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

// "Name:Type[]?"
Attribute read_attribute(std::string_view text) {
  const std::string_view name = take_until(text, ':');
  Attribute attribute{.term = Term(name), .name = name, .optional = text.ends_with('?')};
  if (attribute.optional) text.remove_suffix(1);
  for (; text.ends_with("[]"); text.remove_suffix(2)) ++attribute.list_depth;
  attribute.type = text;
  return attribute;
}

}  // namespace

const Schema& Schema::of(Version version) {
  static constexpr auto kTables = std::to_array<std::pair<std::string_view, const char*>>(
      {{"IFC2X3", kIfc2x3}, {"IFC4", kIfc4}, {"IFC4X3", kIfc4x3}, {"IFC4X2", kInterim}});
  static const std::array<Lazy<Schema>, kTables.size()> kSchemas;
  const auto at = static_cast<size_t>(version);
  return kSchemas.at(at).get([&] { return Schema(version, kTables[at].first, kTables[at].second); });
}

Schema::Schema(Version version, std::string_view name, std::string_view table) : version_(version), name_(name) {
  // Classes point at each other and at their attributes, so these must never grow. No line or attribute is shorter.
  classes_.reserve(table.size() / std::size("class IfcA -"));
  types_.reserve(classes_.capacity());
  attributes_.reserve(table.size() / std::size("A:REAL"));
  while (!table.empty()) {
    std::string_view line = take_until(table, '\n');
    const std::string_view keyword = take_until(line, ' ');
    const std::string_view declared = take_until(line, ' ');
    if (keyword == "class") {
      add_class(declared, line);
      continue;
    }
    Type type{.kind = keyword == "enum" ? Type::Kind::kEnumeration : Type::Kind::kDefined,
              .name = declared,
              .definition = line};
    if (keyword == "select") type.kind = Type::Kind::kSelect;
    type_by_term_[Term(declared).hash()] = &types_.emplace_back(type);
  }
}

void Schema::add_class(std::string_view name, std::string_view rest) {
  Class added{.term = Term(name), .name = name, .supertype = find_class(Term(take_until(rest, ' ')))};
  const size_t first = attributes_.size();
  while (!rest.empty()) attributes_.push_back(read_attribute(take_until(rest, ' ')));
  added.own_attributes = std::span(attributes_).subspan(first);
  added.inherited_count = added.supertype != nullptr ? added.supertype->attribute_count() : 0;
  for (const auto& [old_name, later_name] : kLaterNames) {
    if (added.term == old_name) added.later_name = later_name;
  }
  class_by_term_[added.term.hash()] = &classes_.emplace_back(added);
}

const Class* Schema::find_class(Term term) const {
  const auto found = class_by_term_.find(term.hash());
  return found != class_by_term_.end() ? found->second : nullptr;
}

const Type* Schema::find_type(Term term) const {
  const auto found = type_by_term_.find(term.hash());
  return found != type_by_term_.end() ? found->second : nullptr;
}

const Class* Schema::find_class_in_any_release(Term term) const {
  if (const Class* own = find_class(term)) return own;
  for (const Version other : {Version::kIfc4, Version::kIfc4x3, Version::kIfc2x3, Version::kInterim}) {
    if (const Class* found = of(other).find_class(term)) return found;
  }
  return nullptr;
}

const Class& class_named(std::string_view name, const Schema& preferred, const std::string& place) {
  const std::string full = (equals_ignoring_case(name.substr(0, 3), "Ifc") ? "" : "Ifc") + std::string(name);
  if (const Class* found = preferred.find_class_in_any_release(Term(full))) return *found;
  std::vector<std::string> names;
  for (const Version version : kReleasedVersions) {
    for (const Class& candidate : Schema::of(version).classes()) {
      if (candidate.is_a("IfcObjectDefinition")) names.emplace_back(candidate.name);
    }
  }
  const std::vector<std::string> suggestions = nearest(full, names);
  throw Error(ErrorKind::kUsage,
              fmt::format("unknown class {}{}", in_quotes(name),
                          suggestions.empty() ? "; model_summary lists the classes of a model, such as IfcWall" : ""),
              place, suggestions);
}

}  // namespace bimq::schema

#include <fmt/core.h>

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include "base/text.hpp"
#include "query/docs/topic.hpp"
#include "schema/standard_sets.hpp"

namespace bimq::manual {
namespace {

using schema::Class;
using schema::Schema;
using schema::StandardSet;

constexpr size_t kMostListed = 40;
constexpr double kOtherRelease = 0.6;

// Where IFC's word is not the one that people use.
constexpr auto kEverydayWords = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"IfcSpace", "room"},
    {"IfcBuildingStorey", "storey,story,level,floor"},
    {"IfcPipeSegment", "pipe"},
    {"IfcDuctSegment", "duct"},
    {"IfcTransportElement", "lift"},
    {"IfcFooting", "foundation"},
    {"IfcReinforcingBar", "rebar"},
    {"IfcSanitaryTerminal", "toilet"},
    {"ThermalTransmittance", "U-value"},
    {"IsExternal", "exterior,interior,external,internal"},
});

bool is_in(const StandardSet& set, const Schema& release) {
  return std::ranges::count(split(set.releases, ','), release.name()) > 0;
}

// "IfcSlab/ROOF" is for one predefined type only. IFC2X3 may put the part of the schema first: "IFCKERNEL/IfcProject".
std::vector<std::string> classes_of(const StandardSet& set) {
  std::vector<std::string> names;
  for (const std::string_view one : split(set.classes, ',')) {
    if (const size_t start = one.find("Ifc"); start != std::string_view::npos) names.emplace_back(one.substr(start));
  }
  return names;
}

void append_list(std::string& text, std::string_view label, std::span<const std::string> items) {
  if (!items.empty()) text += fmt::format("{}{}: {}.", text.empty() ? "" : " ", label, join_some(items, kMostListed));
}

std::vector<std::string> predefined_types(const Class& ifc_class, const Schema& release) {
  const size_t at = ifc_class.position_of("PredefinedType");
  const schema::Type* type = at != SIZE_MAX ? release.find_type(schema::Term(ifc_class.attribute(at).type)) : nullptr;
  std::vector<std::string> members;
  for (const std::string_view member : split(type != nullptr ? type->definition : "", ' ')) {
    members.emplace_back(member);
  }
  return members;
}

std::string described(const Class& ifc_class, const Schema& release) {
  std::vector<std::string> supertypes;
  for (const Class* level = ifc_class.supertype; level != nullptr; level = level->supertype) {
    supertypes.emplace_back(level->name);
  }
  std::vector<std::string> subtypes;
  for (const Class& other : release.classes()) {
    if (other.supertype == &ifc_class) subtypes.emplace_back(other.name);
  }
  std::vector<std::string> attributes;
  for (size_t at = 0; at < ifc_class.attribute_count(); ++at) {
    const schema::Attribute& one = ifc_class.attribute(at);
    attributes.push_back(
        fmt::format("{}:{}{}{}", one.name, one.type, one.list_depth > 0 ? "[]" : "", one.optional ? "?" : ""));
  }
  std::vector<std::string> sets;
  for (const StandardSet& set : schema::standard_sets()) {
    if (set.classes.find(ifc_class.name) == std::string_view::npos || !is_in(set, release)) continue;
    const auto is_this = [&](std::string_view name) { return name.substr(0, name.find('/')) == ifc_class.name; };
    if (std::ranges::any_of(classes_of(set), is_this)) sets.emplace_back(set.name);
  }
  std::string text;
  append_list(text, "Supertypes", supertypes);
  append_list(text, "Subtypes", subtypes);
  append_list(text, "Attributes", attributes);
  append_list(text, "Predefined types", predefined_types(ifc_class, release));
  append_list(text, "Its own standard sets", sets);
  return text;
}

// Gathers each name once, from the first release that has it.
class Gatherer {
 public:
  explicit Gatherer(Topics& topics) : topics_(topics) {}

  void add(const Schema& release, double weight) {
    for (const Class& ifc_class : release.classes()) {
      if (is_new(ifc_class.name)) add_class(ifc_class, release, weight);
    }
    for (const schema::Type& type : release.types()) {
      if (type.kind != schema::Type::Kind::kEnumeration || !is_new(type.name)) continue;
      topics_.push_back({.kind = Topic::Kind::kEnumeration,
                         .name = type.name,
                         .origin = release.name(),
                         .keywords = std::string(type.definition),
                         .text = [&type] { return std::string(type.definition); },
                         .weight = weight * 0.8});
    }
    for (const StandardSet& set : schema::standard_sets()) {
      if (is_in(set, release) && is_new(set.name)) add_set(set, release, weight);
    }
  }

  // One topic for each name, or the thirty sets that have a FireRating would crowd out all else.
  void finish() {
    for (auto& [at, uses] : uses_) {
      topics_[at].text = [name = topics_[at].name, all = std::move(uses)] {
        std::vector<std::string> fields;
        for (const Use& use : all) {
          fields.push_back(fmt::format("{}.{}{}", use.set, name, use.type == all[0].type ? "" : use.type));
        }
        return fmt::format("{}. Fields: {}.", all[0].type.substr(1), join_some(fields, kMostListed));
      };
    }
  }

 private:
  struct Use {
    std::string_view set;
    std::string_view type;  // With its colon.
  };

  bool is_new(std::string_view name) { return names_.insert(name).second; }

  void add_class(const Class& ifc_class, const Schema& release, double weight) {
    std::string keywords;
    for (const schema::Attribute& one : ifc_class.own_attributes) (keywords += one.name) += ' ';
    // A sprinkler has no class of its own: it is a predefined type of IfcFireSuppressionTerminal.
    std::vector<std::string> aliases;
    if (ifc_class.is_a("IfcProduct") && !ifc_class.own_attributes.empty()) {
      aliases = predefined_types(ifc_class, release);
    }
    topics_.push_back({.kind = Topic::Kind::kClass,
                       .name = ifc_class.name,
                       .origin = release.name(),
                       .keywords = std::move(keywords),
                       .aliases = std::move(aliases),
                       .text = [&ifc_class, &release] { return described(ifc_class, release); },
                       // Questions are about things in a building far more often than about how they are drawn.
                       .weight = weight * (ifc_class.is_a("IfcObject") ? 1.3 : 0.9)});
  }

  void add_set(const StandardSet& set, const Schema& release, double weight) {
    std::string keywords;
    for (const std::string_view property : split(set.properties, ' ')) {
      const size_t colon = property.rfind(':');
      if (colon == std::string_view::npos) continue;
      const std::string_view name = property.substr(0, colon);
      (keywords += name) += ' ';
      const auto [entry, added] = properties_.try_emplace(name, topics_.size());
      if (added) {
        topics_.push_back({.kind = Topic::Kind::kProperty, .name = name, .origin = release.name(), .weight = weight});
      }
      Topic& topic = topics_[entry->second];
      if (topic.origin != release.name()) continue;
      (topic.keywords += set.name) += ' ';
      uses_[entry->second].push_back({.set = set.name, .type = property.substr(colon)});
    }
    const auto text = [&set] {
      return fmt::format("For: {}. Has: {}.", join_some(classes_of(set), kMostListed), set.properties);
    };
    topics_.push_back({.kind = Topic::Kind::kSet,
                       .name = set.name,
                       .origin = release.name(),
                       .keywords = std::move(keywords),
                       .text = text,
                       .weight = weight});
  }

  Topics& topics_;
  boost::unordered_flat_set<std::string_view, std::hash<std::string_view>> names_;
  boost::unordered_flat_map<std::string_view, size_t, std::hash<std::string_view>> properties_;
  boost::unordered_flat_map<size_t, std::vector<Use>> uses_;
};

}  // namespace

void add_schema_topics(const Schema& preferred, Topics& topics) {
  Gatherer gatherer(topics);
  gatherer.add(preferred, 1);
  for (const schema::Version version : schema::kReleasedVersions) {
    if (version != preferred.version()) gatherer.add(Schema::of(version), kOtherRelease);
  }
  gatherer.finish();
  for (const auto& [name, words] : kEverydayWords) {
    const auto topic = std::ranges::find(topics, name, &Topic::name);
    if (topic == topics.end()) continue;
    for (const std::string_view word : split(words, ',')) topic->aliases.emplace_back(word);
    topic->keywords.append(" ").append(words);
  }
}

}  // namespace bimq::manual

// From the XML tree to Rules. Order among siblings means nothing, so none is asked for.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "query/ids/limits.hpp"
#include "query/ids/moment.hpp"
#include "query/ids/rules.hpp"
#include "query/ids/tree.hpp"

namespace bimq::ids {
namespace {

using Limit = Restriction::Limit;

struct LimitName {
  std::string_view name;
  Limit::On on;
  Limit::Is is;
};

constexpr auto kLimits = std::to_array<LimitName>({
    {"xs:minInclusive", Limit::On::kValue, Limit::Is::kAtLeast},
    {"xs:minExclusive", Limit::On::kValue, Limit::Is::kMoreThan},
    {"xs:maxInclusive", Limit::On::kValue, Limit::Is::kAtMost},
    {"xs:maxExclusive", Limit::On::kValue, Limit::Is::kLessThan},
    {"xs:length", Limit::On::kLength, Limit::Is::kExactly},
    {"xs:minLength", Limit::On::kLength, Limit::Is::kAtLeast},
    {"xs:maxLength", Limit::On::kLength, Limit::Is::kAtMost},
    {"xs:totalDigits", Limit::On::kTotalDigits, Limit::Is::kAtMost},
    {"xs:fractionDigits", Limit::On::kFractionDigits, Limit::Is::kAtMost},
});

// The position of an attribute's value among those that it may have.
size_t choose(const Node& node, std::string_view key, std::string_view value, Node::Names choices) {
  const auto* const found = std::ranges::find(choices, value);
  if (found != choices.end()) return static_cast<size_t>(found - choices.begin());
  node.fail(fmt::format("{} cannot be {} here, only {}", key, in_quotes(value),
                        join(std::vector<std::string>(choices.begin(), choices.end()))));
}

Limit read_limit(const Node& node, const std::string& base) {
  const auto* const kind = std::ranges::find(kLimits, node.name, &LimitName::name);
  if (kind == kLimits.end()) node.fail(fmt::format("IDS 1.0 has no {} within a restriction", in_quotes(node.name)));
  const std::string written(trim(node.required_attribute("value")));
  const bool is_count = kind->on != Limit::On::kValue;
  const bool is_time = !is_count && is_moment(base);
  const std::optional<double> bound = is_time ? parse_moment(base, written) : parse_real(written);
  if (!bound || (is_count && !parse_unsigned(written))) {
    const std::string_view number = is_count ? "count" : "number";
    node.fail(fmt::format("{} needs a {}, not {}", node.name, is_time ? base : number, in_quotes(written)));
  }
  // A fraction is rounded as the model's values are, so that a value equals a bound that is written alike.
  const bool exact = is_time || parse_integer(written);
  return {.on = kind->on, .is = kind->is, .bound = exact ? *bound : round_stored(*bound), .written = written};
}

Cardinality read_occurrence(const Node& node) {
  const auto given = [&](const std::string& key, Node::Names choices) {
    return node.attributes.contains(key) ? choose(node, key, trim(node.attribute(key)), choices) : SIZE_MAX;
  };
  const size_t least = given("minOccurs", {"0", "1"});
  if (given("maxOccurs", {"0", "1", "unbounded"}) != 0) {
    return least == 0 ? Cardinality::kOptional : Cardinality::kRequired;
  }
  if (least == 1) node.fail("minOccurs is more than maxOccurs");
  return Cardinality::kProhibited;
}

class RulesReader {
 public:
  Specification read_specification(const Node& node) {
    if (node.attributes.contains("minOccurs") || node.attributes.contains("maxOccurs")) {
      node.fail("this is a draft of IDS, with minOccurs or maxOccurs on <specification>; save it as IDS 1.0");
    }
    node.allow({"applicability", "requirements"}, {"name", "ifcVersion", "identifier", "description", "instructions"});
    Specification made{.name = node.required_attribute("name"),
                       .identifier = node.attribute("identifier"),
                       .description = node.attribute("description"),
                       .instructions = node.attribute("instructions"),
                       .line = node.line};
    const std::string versions = node.required_attribute("ifcVersion");
    for (const std::string_view version : split(versions, ' ')) {
      choose(node, "ifcVersion", version, {"IFC2X3", "IFC4", "IFC4X3_ADD2"});
      made.versions.emplace_back(version);
    }
    const Node& applicability = node.child("applicability");
    made.applicability = read_facets(applicability, {"minOccurs", "maxOccurs"});
    made.cardinality = read_occurrence(applicability);
    if (made.applicability.empty()) applicability.fail("<applicability> needs at least one facet");
    static_cast<void>(applicability.find("entity"));  // Refuses a second.
    std::ranges::stable_sort(made.applicability, {}, &Facet::kind);
    if (const Node* requirements = node.find("requirements")) {
      made.requirements = read_facets(*requirements, {"description"});
    }
    return made;
  }

 private:
  std::vector<Facet> read_facets(const Node& parent, Node::Names attributes) {
    parent.allow({"entity", "partOf", "classification", "attribute", "property", "material"}, attributes);
    std::vector<Facet> facets;
    for (const Node& node : parent.children) {
      Facet& facet = facets.emplace_back(Facet{.instructions = node.attribute("instructions"), .line = node.line});
      read_facet(node, facet);
      if (!node.attributes.contains("cardinality")) continue;
      const std::string word = node.attribute("cardinality");
      if (parent.name == "applicability") choose(node, "cardinality", word, {"required"});
      if (facet.kind == Facet::Kind::kPartOf) choose(node, "cardinality", word, {"required", "prohibited"});
      facet.cardinality =
          static_cast<Cardinality>(choose(node, "cardinality", word, {"required", "optional", "prohibited"}));
    }
    return facets;
  }

  void read_facet(const Node& node, Facet& facet) {
    if (node.name == "entity") return read_entity(node, facet);
    if (node.name == "partOf") {
      node.allow({"entity"}, {"relation", "cardinality", "instructions"});
      facet.kind = Facet::Kind::kPartOf;
      facet.relation = node.attribute("relation");
      if (node.attributes.contains("relation")) {
        choose(node, "relation", facet.relation,
               {"IFCRELAGGREGATES", "IFCRELASSIGNSTOGROUP", "IFCRELCONTAINEDINSPATIALSTRUCTURE", "IFCRELNESTS",
                "IFCRELVOIDSELEMENT IFCRELFILLSELEMENT"});
      }
      return read_entity(node.child("entity"), facet);
    }
    if (node.name == "classification") {
      node.allow({"system", "value"}, {"uri", "cardinality", "instructions"});
      facet.kind = Facet::Kind::kClassification;
      facet.name = read_value(node.child("system"));
    } else if (node.name == "attribute") {
      node.allow({"name", "value"}, {"cardinality", "instructions"});
      facet.kind = Facet::Kind::kAttribute;
      facet.name = read_value(node.child("name"));
    } else if (node.name == "property") {
      node.allow({"propertySet", "baseName", "value"}, {"dataType", "uri", "cardinality", "instructions"});
      facet.kind = Facet::Kind::kProperty;
      facet.set = read_value(node.child("propertySet"));
      facet.name = read_value(node.child("baseName"));
      facet.data_type = node.attribute("dataType");
    } else {
      node.allow({"value"}, {"uri", "cardinality", "instructions"});
      facet.kind = Facet::Kind::kMaterial;
    }
    if (const Node* value = node.find("value")) facet.value = read_value(*value);
  }

  void read_entity(const Node& node, Facet& facet) {
    node.allow({"name", "predefinedType"}, {"instructions"});
    facet.name = read_value(node.child("name"));
    if (const Node* type = node.find("predefinedType")) facet.value = read_value(*type);
  }

  Restriction read_value(const Node& node) {
    node.allow({"simpleValue", "xs:restriction"}, {});
    if (node.children.size() != 1)
      node.fail(fmt::format("<{}> needs one <simpleValue> or <xs:restriction>", node.name));
    const Node& inner = node.children[0];
    Restriction made{.line = inner.line};
    if (inner.name == "simpleValue") {
      inner.allow({}, {});
      made.choices = {inner.text};
    } else {
      const std::string base = inner.attribute("base");
      made.base = base.substr(base.find(':') + 1);
      for (const Node& part : inner.children) read_part(part, made);
    }
    made.index_choices();
    return made;
  }

  void read_part(const Node& part, Restriction& made) {
    part.allow({}, {"value", "fixed", "id"});
    if (part.name == "xs:enumeration") {
      made.choices.push_back(part.required_attribute("value"));
    } else if (part.name == "xs:pattern") {
      pattern_steps_ += made.patterns.emplace_back(part.required_attribute("value"), part.place()).steps();
      if (pattern_steps_ > kPatternSteps) part.fail("the patterns up to here are together too large");
    } else {
      made.limits.push_back(read_limit(part, made.base));
    }
  }

  size_t pattern_steps_ = 0;
};

}  // namespace

Rules read_rules(std::string_view text, const std::string& file) {
  const Node root = read_tree(text, file);
  root.allow({"info", "specifications"}, {});
  const Node& info = root.child("info");
  info.allow({"title", "copyright", "version", "description", "author", "date", "purpose", "milestone"}, {});
  Rules rules{.title = std::string(trim(info.child("title").text))};
  const Node& all = root.child("specifications");
  all.allow({"specification"}, {});
  if (all.children.empty()) all.fail("<specifications> needs a <specification>");
  RulesReader reader;
  for (const Node& node : all.children)
    validate(rules.specifications.emplace_back(reader.read_specification(node)), file);
  return rules;
}

}  // namespace bimq::ids

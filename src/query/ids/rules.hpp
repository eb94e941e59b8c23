#pragma once

#include <optional>
#include <string>
#include <vector>

#include "query/ids/restriction.hpp"
#include "schema/class.hpp"

// An Information Delivery Specification 1.0, as read.
namespace bimq::ids {

enum class Cardinality : uint8_t { kRequired, kOptional, kProhibited };

struct Facet {
  enum class Kind : uint8_t { kEntity, kPartOf, kClassification, kAttribute, kProperty, kMaterial };

  // Then an attribute or property may not be there even with an empty value.
  [[nodiscard]] bool prohibits_outright() const {
    return cardinality == Cardinality::kProhibited && !value && data_type.empty();
  }

  Kind kind = Kind::kEntity;
  Cardinality cardinality = Cardinality::kRequired;
  Restriction name;                  // The class (a partOf's whole's too), attribute, property or system.
  Restriction set;                   // A property's.
  std::optional<Restriction> value;  // Of an entity or partOf, the predefined type.
  std::string data_type;
  std::string relation;
  std::string instructions;
  uint64_t line = 0;
};

struct Specification {
  // Null if the applicability has none.
  [[nodiscard]] const Facet* entity() const {
    return applicability.front().kind == Facet::Kind::kEntity ? &applicability.front() : nullptr;
  }

  std::string name;
  std::string identifier;
  std::string description;
  std::string instructions;
  std::vector<std::string> versions;
  Cardinality cardinality = Cardinality::kRequired;
  std::vector<Facet> applicability;  // Never empty; in the order of Facet::Kind.
  std::vector<Facet> requirements;
  uint64_t line = 0;
};

struct Rules {
  std::string title;
  std::vector<Specification> specifications;
};

// Each throws an input error with `file` and the line.
Rules read_rules(std::string_view text, const std::string& file);
// Refuses what no model could meet, such as a fraction for an integer.
void validate(const Specification& specification, const std::string& file);

// "Must have a material."
std::string requirement_sentence(const Facet& facet);
// "is an IFCDOOR and has a material"
std::string applicability_phrase(const Specification& specification);

}  // namespace bimq::ids

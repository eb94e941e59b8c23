#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/datum.hpp"
#include "geometry/measures.hpp"
#include "model/censor.hpp"
#include "model/element.hpp"
#include "model/facts.hpp"
#include "model/links.hpp"
#include "model/material.hpp"
#include "model/property.hpp"

namespace bimq {

// A building, whatever its format. It never changes, reads what it is asked for on first use, and may be asked from
// any thread. All that it returns by view or pointer lives as long as it does.
//
// Each method gives what an element itself has, not what it inherits from its type.
class Model {
 public:
  Model() = default;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model() = default;

  [[nodiscard]] virtual const FileFacts& facts() const = 0;
  [[nodiscard]] virtual Origin origin_of(uint64_t ref) const { return {.file = &facts(), .ref = ref}; }
  [[nodiscard]] virtual std::span<const Element> elements() const = 0;
  [[nodiscard]] virtual ElementId element_with_ref(uint64_t ref) const = 0;

  // Reads in bulk what property_sets() would otherwise read one element at a time.
  virtual void load_properties(std::span<const ElementId> elements) const = 0;
  // The element's direct attributes come first, as a set.
  [[nodiscard]] virtual PropertySets property_sets(ElementId element) const = 0;
  [[nodiscard]] virtual MaterialParts materials(ElementId element) const = 0;
  [[nodiscard]] virtual std::string profile_name(uint64_t profile_ref) const = 0;
  [[nodiscard]] virtual std::span<const Classification> classifications(ElementId element) const = 0;
  [[nodiscard]] virtual const Links& links(Relation relation) const = 0;
  // Metres above the building's zero.
  [[nodiscard]] virtual std::optional<double> elevation(ElementId storey) const = 0;
  // An object with what the file has of: address, latitude, longitude, crs, eastings and the like.
  [[nodiscard]] virtual Datum georeference() const = 0;

  // As load_properties(), for measures().
  virtual void load_measures(std::span<const ElementId> elements) const = 0;
  [[nodiscard]] virtual const geometry::Measures& measures(ElementId element) const = 0;
  // Built anew each time: only the measures are kept.
  [[nodiscard]] virtual geometry::Body body(ElementId element) const = 0;

  // The statements with this id that are not elements: property sets and relationships.
  [[nodiscard]] virtual std::vector<uint64_t> other_refs_with_id(std::string_view id) const = 0;
  // `censor` may be null.
  [[nodiscard]] virtual std::optional<Statement> statement(uint64_t ref, const Censor* censor) const = 0;
  [[nodiscard]] virtual Statement statement_of(ElementId element, const Censor* censor) const = 0;
  [[nodiscard]] virtual uint64_t bytes_in_memory() const = 0;
};

}  // namespace bimq

#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "policy/view.hpp"
#include "query/fields/built_in.hpp"
#include "query/fields/found.hpp"

namespace bimq {

// A set's or a property's name in a selector: as it is spelt, or an expression that matches its start.
struct NamePart {
  std::string text;
  bool is_expression = false;
};

// A field as a user spells it: "material", "FireRating", "Pset_DoorCommon.FireRating", "Qto_*.NetArea". This is the
// one resolver behind filters, groups and columns.
class Field {
 public:
  // `set` confines the name to the sets that it matches.
  Field(const View& view, std::string_view spelling, std::string_view set = {});

  Field(const View& view, const NamePart& set, const NamePart& name);

  [[nodiscard]] const View& view() const { return *view_; }
  [[nodiscard]] const std::string& spelling() const { return spelling_; }
  [[nodiscard]] const BuiltIn* built_in() const { return built_in_; }

  // Reads what find() will need, in bulk.
  void load(std::span<const ElementId> elements) const;
  // Replaces `out` by the field's values on the element, the most trustworthy first: filled before unfilled, standard
  // sets before others, the occurrence's before the type's.
  void find(ElementId element, std::vector<Found>& out, FlawTally& flaws) const;

  // Reads a field with a wildcard once, and gives a field for each name under which it found a number, in order of
  // name. Those answer from that reading, and so only for these elements, which must rise. Not for a built-in field.
  [[nodiscard]] std::vector<Field> numeric_matches(std::span<const ElementId> elements) const;

 private:
  // One way to cut the spelling into a set and a name: both may hold dots.
  struct Reading {
    std::string set;  // Empty for any.
    std::string name;
    uint64_t name_hash = 0;  // 0 if the name has a wildcard.
  };

  // All that a wildcard found.
  struct Matches {
    std::vector<Found> values;
    std::vector<uint32_t> names;  // For each value, the number of the field that it belongs to.
    std::vector<size_t> starts;   // Of each ElementId's values, and then their end.
    std::vector<bool> flawed;     // By ElementId: whether one of its sets is.
  };

  class Expressions;
  class Wildcards;

  void add_reading(std::string set, std::string name);
  [[nodiscard]] std::shared_ptr<const Matches> read_matches(std::span<const ElementId> elements) const;
  // Appends them, in no order of trust.
  void find_stored_values(ElementId element, std::vector<Found>& out) const;
  [[nodiscard]] bool names(const PropertySet& set, const Property& property) const;

  const View* view_;
  std::string spelling_;
  const BuiltIn* built_in_ = nullptr;
  std::vector<Reading> readings_;
  std::shared_ptr<const Expressions> expressions_;  // Instead of readings.
  std::shared_ptr<const Wildcards> wildcards_;      // If a reading's name has one.
  std::shared_ptr<const Matches> matches_;          // Read instead of the model.
  uint32_t match_ = 0;                              // Which of them this field is.
};

}  // namespace bimq

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "query/fields/found.hpp"
#include "query/selection.hpp"

namespace bimq {

// The first few distinct values met.
class Samples {
 public:
  void add(const Value& value);
  void add(const Samples& later);

  // Each cut to a readable length, and followed by "..." if there are more.
  [[nodiscard]] Datum list() const;

 private:
  std::vector<Value> values_;
  bool more_ = false;
};

// How a selection fills one field.
struct FieldProfile {
  Found first;  // The first filled value, else the first.
  ElementId first_element = kNoElement;
  ElementId last_element = kNoElement;
  size_t filled = 0;
  size_t unfilled = 0;
  size_t redacted = 0;
  size_t from_type = 0;
  bool mixed_units = false;
  std::optional<double> min;
  std::optional<double> max;
  Samples samples;

  Datum sample_list;

  // Copies the samples out, for when the values that they point at do not last.
  void settle() { sample_list = samples.list(); }
  void add(ElementId element, const Found& found);
  void add(const FieldProfile& later);
};

// One for each stored field, by name.
std::vector<FieldProfile> profile_stored(const View& view, std::span<const ElementId> elements);

}  // namespace bimq

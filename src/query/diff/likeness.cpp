#include "query/diff/likeness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "query/diff/identity.hpp"
#include "query/diff/stored_values.hpp"
#include "query/fields/stored.hpp"

namespace bimq::diff {
namespace {

struct Builder {
  Likeness likeness;
  double weight = 1;

  // The weights are unrelated, so that two values that swap places change the sum.
  void add(double number) {
    constexpr double kGoldenRatio = 1.618033988749895;
    constexpr double kLargest = 1e15;  // Keeps the sum finite.
    weight = 1 + std::fmod(weight + kGoldenRatio, 1);
    likeness.numbers += weight * std::clamp(number, -kLargest, kLargest);
  }

  void add(const Value& value) {
    likeness.texts.append(without_ref(value)).append(value.boolean() == true ? "+\n" : "\n");
    if (const std::optional<double> number = value.number()) add(*number);
    for (const Value& item : value.items()) add(item);
  }
};

}  // namespace

std::string label_of(const View& view, ElementId element) {
  return fmt::format("{}\n{}\n{}", view[element].ifc_class->name, view[element].name, view[element].tag);
}

Likeness likeness_of(const View& view, std::span<const Shape> shapes, ElementId element) {
  const Element& record = view[element];
  Builder made;
  std::string& texts = made.likeness.texts;
  texts = fmt::format("{}\n{}\n{}\n{}\n{}\n", label_of(view, element), record.long_name, record.description,
                      record.object_type, record.predefined_type);
  for (const ElementId other : {record.type, record.parent, record.storey}) {
    if (other != kNoElement) texts.append(lasting_id(view, other)).append(view.name_of(other));
  }
  std::vector<std::string> unordered;
  for (const Link& link : view.links(Relation::kGroups).to(element)) unordered.emplace_back(view.name_of(link.from));
  for (const auto& label : classification_labels(view, element)) unordered.push_back(label.first);
  for (const MaterialPart& part : view.materials(element)) {
    unordered.emplace_back(part.name);
    made.add(part.thickness.value_or(0));
  }
  std::ranges::sort(unordered);
  texts += join(unordered);

  std::vector<Found> values;
  all_stored(view, element, values);
  put_in_order(values);
  for (const Found& found : values) {
    texts += found.label();
    made.add(found.value);
  }
  if (!shapes.empty()) {
    for (const double coordinate : shapes[element].centroid) made.add(coordinate);
    made.add(shapes[element].spread);
  }
  return made.likeness;
}

}  // namespace bimq::diff

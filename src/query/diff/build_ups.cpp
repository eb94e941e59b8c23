#include "query/diff/build_ups.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "query/diff/stored_values.hpp"
#include "query/fields/stored.hpp"

namespace bimq::diff {
namespace {

struct Part : MaterialPart {
  std::string profile;
};

using Parts = std::vector<Part>;

Value text(std::string_view words) { return words.empty() ? Value() : Value::of_text(words); }

Value number(std::optional<double> size, const ValueType& type) { return size ? Value::of_real(*size, type) : Value(); }

struct Trait {
  std::string_view name;  // Empty for the material's name.
  Value (*of)(const Part& part);
  bool of_material = false;  // It is stated there, and not on the layer.
};

constexpr auto kTraits = std::to_array<Trait>({
    {"", [](const Part& part) { return text(part.name); }, true},
    {"thickness", [](const Part& part) { return number(part.thickness, kMetres); }},
    {"fraction", [](const Part& part) { return number(part.fraction, kUntyped); }},
    {"category", [](const Part& part) { return text(part.category); }},
    {"part_name", [](const Part& part) { return text(part.part_name != part.name ? part.part_name : ""); }},
    {"profile", [](const Part& part) { return text(part.profile); }},
    {"set_name", [](const Part& part) { return text(part.set_name); }},
});

// Only layers have an order that means something.
Parts parts_of(const View& view, ElementId element, bool with_profiles) {
  Parts parts;
  for (const MaterialPart& part : view.materials(element)) {
    if (!part.is_gap()) parts.push_back({part, with_profiles ? view.profile_name(part) : ""});
  }
  std::ranges::stable_sort(parts, [](const Part& a, const Part& b) {
    if (a.role != b.role) return a.role < b.role;
    if (a.role == MaterialPart::Role::kLayer) return a.set_name < b.set_name;
    return std::tie(a.name, a.part_name, a.profile, a.fraction, a.category, a.set_name) <
           std::tie(b.name, b.part_name, b.profile, b.fraction, b.category, b.set_name);
  });
  return parts;
}

// One for each part, or none if no part has the trait. A set's name is given once.
std::vector<Value> values_of(const Parts& parts, const Trait& trait) {
  std::vector<Value> values;
  std::ranges::transform(parts, std::back_inserter(values), trait.of);
  if (std::ranges::all_of(values, [](const Value& value) { return value == Value(); })) return {};
  if (trait.name == "set_name") values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

Stated stated(const Parts& parts, const std::vector<Value>& values, const Trait& trait, size_t first_unlike) {
  if (values.empty()) return {};
  const Part& part = parts[std::min(first_unlike, parts.size() - 1)];
  const Value list = Value::of_items(Value::Kind::kList, values);
  return {.value = list.datum(),
          .unit = list.unit(),
          .place = trait.of_material && part.material_place.line != 0 ? part.material_place : part.place,
          .flaws = part.flaws};
}

void compare_trait(const Both<Parts>& parts, const Trait& trait, const Tolerance& tolerance, Changes& out) {
  const std::vector<Value> before = values_of(parts.before, trait);
  const std::vector<Value> after = values_of(parts.after, trait);
  const auto [from, to] =
      std::ranges::mismatch(before, after, [&](const Value& a, const Value& b) { return tolerance.same(a, b); });
  if (from == before.end() && to == after.end()) return;
  const auto at = static_cast<size_t>(from - before.begin());
  out.push_back({.set = trait.name.empty() ? "" : "material",
                 .name = std::string(trait.name.empty() ? "material" : trait.name),
                 .before = stated(parts.before, before, trait, at),
                 .after = stated(parts.after, after, trait, at)});
}

std::map<std::string_view, std::vector<Found>> properties_by_material(const Parts& parts) {
  std::map<std::string_view, std::vector<Found>> all;
  for (const Part& part : parts) {
    std::vector<Found>& values = all[part.name];
    for (const PropertySet* set : part.property_sets) {
      for (const Property& property : set->properties)
        values.push_back(found_in(*set, property, Found::Origin::kOccurrence));
    }
  }
  return all;
}

}  // namespace

Changes compare_materials(const Revisions& revisions, Pair pair, const Tolerance& tolerance, bool with_profiles) {
  const Both<Parts> parts{parts_of(revisions.before, pair.before, with_profiles),
                          parts_of(revisions.after, pair.after, with_profiles)};
  Changes changes;
  for (const Trait& trait : kTraits) compare_trait(parts, trait, tolerance, changes);
  const auto after = properties_by_material(parts.after);
  for (const auto& [name, values] : properties_by_material(parts.before)) {
    const auto kept = after.find(name);
    if (kept == after.end()) continue;
    compare_values({values, kept->second}, tolerance, fmt::format("material[{}].", name), changes);
  }
  return changes;
}

}  // namespace bimq::diff

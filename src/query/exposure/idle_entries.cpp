#include "query/exposure/idle_entries.hpp"

#include <algorithm>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "query/exposure/field_uses.hpp"
#include "query/fields/built_in.hpp"
#include "query/name_words.hpp"

namespace bimq::exposure {
namespace {

constexpr size_t kNearNames = 4;

void add_idle_patterns(const FieldRules& rules, const View& whole, std::vector<IdleEntry>& idle) {
  std::vector<std::pair<std::string, std::string>> keys;
  std::vector<std::string> labels;
  for (const auto& [field, use] : field_uses(whole, true)) {
    keys.emplace_back(name_key(field.first), name_key(field.second));
    labels.push_back(label_of(field));
  }
  for (const BuiltIn& built_in : built_ins()) {
    keys.emplace_back(name_key(built_in.set()), name_key(built_in.own_name()));
    labels.emplace_back(built_in.name);
  }
  const auto check = [&](std::string_view rule, const std::vector<FieldPattern>& patterns) {
    for (const FieldPattern& pattern : patterns) {
      if (std::ranges::any_of(keys, [&](const auto& key) { return pattern.matches(key.first, key.second); })) continue;
      std::string bare = pattern.text();
      std::erase(bare, '*');
      std::vector<std::string> near = nearest(bare, labels, kNearNames);
      if (near.empty()) near = with_near_word(bare, labels, kNearNames);
      idle.push_back({.rule = rule, .text = pattern.text(), .near = std::move(near)});
    }
  };
  check("deny_properties", rules.denied);
  check("allow_properties", rules.allowed.value_or(std::vector<FieldPattern>()));
  check("redact_properties", rules.redacted);
}

void add_idle_storeys(std::span<const std::string> scope, const View& whole, std::vector<IdleEntry>& idle) {
  std::vector<std::string> names;
  std::vector<std::string_view> ids;
  for (const ElementId storey : whole.of_class("IfcBuildingStorey")) {
    for (const Element* record : whole.records_of(storey)) {
      names.emplace_back(record->name);
      ids.push_back(record->id);
    }
  }
  for (const std::string& name : scope) {
    if (std::ranges::count(names, name) == 0 && std::ranges::count(ids, name) == 0)
      idle.push_back({.rule = "scope_storeys", .text = name, .near = nearest(name, names, kNearNames)});
  }
}

}  // namespace

std::vector<IdleEntry> idle_entries(const Policy& policy, const View& whole) {
  std::vector<IdleEntry> idle;
  add_idle_patterns(policy.fields, whole, idle);
  if (policy.storeys) add_idle_storeys(*policy.storeys, whole, idle);
  for (const schema::Class* allowed : policy.types.value_or(std::vector<const schema::Class*>())) {
    if (whole.of_class(allowed->term).empty())
      idle.push_back({.rule = "allow_types", .text = std::string(allowed->name)});
  }
  return idle;
}

}  // namespace bimq::exposure

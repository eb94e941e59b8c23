#include "sources/speckle/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/numbers.hpp"
#include "sources/speckle/kinds.hpp"

namespace bimq::speckle {
namespace {

bool is_plain(const json::Value& value) {
  if (!value.is_array()) return !value.is_object();
  bool plain = true;
  for (const json::Value& item : value) plain = plain && is_plain(item);
  return plain;
}

}  // namespace

std::optional<double> metres_in(std::string_view unit) {
  const std::optional<revit::Unit> known = revit::unit_named(unit);
  return known && known->ifc_type == kMetres.name ? std::optional(known->scale) : std::nullopt;
}

std::optional<double> in_si(const json::Value& number, const Node& object, int power) {
  const std::optional<double> stored = number.number();
  const std::optional<double> metres = stored ? metres_in(object.text("units")) : std::nullopt;
  return stored && metres ? std::optional(round_stored(*stored * std::pow(*metres, power))) : std::nullopt;
}

uint64_t fingerprint(const json::Value& value) {
  const boost::hash<std::string_view> hash;
  if (!value.is_object() && !value.is_array()) return hash(value.is_string() ? value.text() : value.written());
  uint64_t sum = 0;
  size_t position = 0;
  for (const json::Value& child : value) {
    size_t mixed = value.is_array() ? position++ : hash(child.key());
    boost::hash_combine(mixed, fingerprint(child));
    sum += mixed;
  }
  return sum;
}

Place Values::place(const Node& node) {
  const Located located = node.located();
  return draft_.record(located.line, located.extent);
}

Value Values::plain(const json::Value& value) {
  if (value.is_string()) return Value::of_text(draft_.text(value.text()));
  if (const std::optional<bool> flag = value.boolean()) return Value::of_boolean(*flag);
  if (const std::optional<double> number = value.number()) {
    const std::optional<int64_t> whole = parse_integer(value.written());
    return whole ? Value::of_integer(*whole) : Value::of_real(round_stored(*number));
  }
  if (!value.is_array() || value.size() == 0) return {};
  std::vector<Value> items;
  for (const json::Value& item : value) items.push_back(plain(item));
  return Value::of_items(Value::Kind::kList, draft_.keep<Value>(items));
}

Value Values::size(double si, int power) {
  constexpr std::array kTypes = {"IfcLengthMeasure", "IfcAreaMeasure", "IfcVolumeMeasure"};
  return Value::of_real(si, draft_.value_type(kTypes.at(power - 1)));
}

void Values::add(const Node& member, std::vector<Property>& properties, const std::string& prefix) {
  const std::string_view key = Node::unmarked(member->key());
  if (is_bookkeeping(key)) return;
  if (is_plain(*member)) {
    properties.push_back(draft_.property(prefix + std::string(key), plain(*member), place(member)));
    return;
  }
  const Loader::Scope scope(loader_);
  if (add_parameter(loader_.follow(member), key, properties, prefix) || !member.referenced_id().empty()) return;
  size_t position = 0;
  for_each(member, [&](const Node& inner) {
    const std::string name = member->is_array() ? fmt::format("{}.{}", key, ++position) : std::string(key);
    add(inner, properties, prefix + name + (member->is_array() ? "" : "."));
  });
}

bool Values::add_parameter(const Node& parameter, std::string_view key, std::vector<Property>& properties,
                           const std::string& prefix) {
  const json::Value* given = nullptr;
  std::string_view name = key;
  std::string_view built_in = key;
  std::string_view unit;
  std::string_view revit_unit;
  for (const json::Value& member : *parameter) {
    const std::string_view its = member.key();
    if (its == "value") given = &member;
    if (member.text().empty()) continue;
    if (its == "name") name = member.text();
    if (its == "units") unit = member.text();
    if (its == "applicationUnit") revit_unit = member.text();
    if (its == "internalDefinitionName" || its == "applicationInternalName") built_in = member.text();
  }
  if (given == nullptr || !is_plain(*given)) return false;

  // Revit's own name for the unit is exact, where a symbol is the user's choice.
  if (!revit_unit.empty() && (unit.empty() || measures_.knows(revit_unit))) unit = revit_unit;
  Flaws flaws;
  const std::optional<double> number = given->number();
  Value value = number && !unit.empty() && unit != "none" ? measures_.in_si(*number, unit, flaws) : plain(*given);
  name = revit::settle_built_in(built_in, name, value);
  const Place at = place(parameter);
  properties.push_back(prefix.empty() ? draft_.property(name, value, at)
                                      : draft_.property(prefix + std::string(name), value, at));
  properties.back().flaws = flaws;
  return true;
}

std::vector<Property> Values::all_of(const Node& object) {
  std::vector<Property> properties;
  properties.reserve(object->size());
  for_each(object, [&](const Node& member) { add(member, properties); });
  return properties;
}

void Values::attach(Draft::Handle element, std::string_view name, const Node& object,
                    std::span<const Property> properties, PropertySet::Kind kind) {
  if (!properties.empty()) draft_.attach(element, draft_.make_set(name, properties, place(object), kind));
}

void Values::attach_each(Draft::Handle element, const Node& sets, PropertySet::Kind kind) {
  const Loader::Scope scope(loader_);
  for_each(loader_.follow(sets), [&](const Node& member) {
    const Loader::Scope inner(loader_);
    const Node set = loader_.follow(member);
    if (set->is_object() && !is_bookkeeping(member->key()))
      attach(element, Node::unmarked(member->key()), set, all_of(set), kind);
  });
}

}  // namespace bimq::speckle

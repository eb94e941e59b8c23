#include "policy/field_rules.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "model/property.hpp"

namespace bimq {
namespace {

// A set that only a wildcard matches: no name holds a control character once it is a key.
constexpr std::string_view kAnySet = "\x01";

// These say which element is meant, so an allow-list need not name them. A pattern that does still withholds them.
constexpr std::array kIdentifying = {"name", "longname", "tag", "objecttype", "predefinedtype"};

// The attribute that each built-in field repeats, where it is not of the same name.
constexpr auto kRepeated = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"type_name", "Name"},
    {"family", "Name"},
    {"storey_name", "Name"},
    {"space_name", "Name"},
    {"space_long_name", "LongName"},
    {"material", "Name"},
    {"system", "Name"},
    {"zone", "Name"},
    {"classification", "Identification"},
    {"classification", "ItemReference"},
});

// A complex property's member, "Tender.Cost", also goes by each part of its name.
bool any_covers(const std::vector<FieldPattern>& patterns, std::string_view set, std::string_view name) {
  const std::vector<std::string_view> parts = split(name, '.');
  return std::ranges::any_of(patterns, [&](const FieldPattern& pattern) {
    const auto matches = [&](std::string_view part) { return pattern.matches(set, part); };
    return matches(name) || std::ranges::any_of(parts, matches);
  });
}

Treatment by_keys(const FieldRules& rules, std::string_view set, std::string_view name) {
  if (any_covers(rules.denied, set, name)) return Treatment::kDeny;
  return any_covers(rules.redacted, set, name) ? Treatment::kRedact : Treatment::kShow;
}

bool may_be_allowed(const std::vector<FieldPattern>& allowed, const std::string& key) {
  const std::string_view bare = std::string_view(key).substr(key.rfind('.') + 1);
  if (key.find('*') != std::string::npos || std::ranges::count(kIdentifying, bare) > 0) return true;
  return std::ranges::any_of(allowed, [&](const FieldPattern& pattern) {
    return pattern.may_match(key) || (bare.size() < key.size() && pattern.matches(kAnySet, bare));
  });
}

}  // namespace

FieldPattern::FieldPattern(std::string text) : text_(std::move(text)), key_(name_key(text_)) {}

bool FieldPattern::matches(std::string_view set, std::string_view name) const {
  return matches_wildcards(key_, name) || matches_wildcards(key_, std::string(set).append(".").append(name));
}

bool FieldPattern::may_match(std::string_view name) const {
  if (matches_wildcards(key_, name)) return true;
  // Whatever is up to a dot or within a wildcard could be the set.
  const size_t dot = key_.rfind('.');
  const std::string_view last = std::string_view(key_).substr(dot + 1);
  const bool bare = name.find('.') == std::string_view::npos;
  if (dot != std::string::npos) return bare && matches_wildcards(last, name);
  return bare && key_.find('*') != std::string::npos && matches_wildcards(key_.substr(key_.rfind('*')), name);
}

Treatment FieldRules::by_pattern(std::string_view set, std::string_view name) const {
  return by_keys(*this, name_key(set), name_key(name));
}

Treatment FieldRules::of_field(std::string_view set, std::string_view name) const {
  const std::string set_key = name_key(set);
  const std::string key = name_key(name);
  if (allowed && !(set == kAttributesSet && std::ranges::count(kIdentifying, key) > 0) &&
      std::ranges::none_of(*allowed, [&](const FieldPattern& pattern) { return pattern.matches(set_key, key); })) {
    return Treatment::kDeny;
  }
  return by_keys(*this, set_key, key);
}

Treatment FieldRules::of_built_in(std::string_view name) const {
  if (name == "id" || name == "type") return Treatment::kShow;
  Treatment treatment = name == "description" ? of_field(kAttributesSet, name) : by_pattern(kAttributesSet, name);
  for (const auto& [built_in, attribute] : kRepeated) {
    if (built_in == name) treatment = std::max(treatment, by_pattern(kAttributesSet, attribute));
  }
  return treatment;
}

std::string_view FieldRules::rule_against(std::string_view spelling, bool built_in) const {
  const std::string key = name_key(spelling);
  const Treatment treatment = built_in ? of_built_in(spelling) : by_keys(*this, kAnySet, key);
  if (treatment == Treatment::kDeny) {
    return built_in && spelling == "description" && by_pattern(kAttributesSet, spelling) != Treatment::kDeny
               ? "allow_properties"
               : "deny_properties";
  }
  if (treatment == Treatment::kRedact) return "redact_properties";
  return !built_in && allowed && !may_be_allowed(*allowed, key) ? "allow_properties" : "";
}

}  // namespace bimq

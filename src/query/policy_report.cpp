#include "query/policy_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "query/fields/built_in.hpp"
#include "query/fields/stored.hpp"
#include "query/pattern.hpp"
#include "query/tally.hpp"

namespace bimq {
namespace {

// Parts of names, in the languages that models are commonly written in.
constexpr std::string_view kMoney =
    "cost|price|tender|budget|invoice|payment|salary|kosten|preis|betrag|angebot|prijs|bedrag|pris|kostnad|coût|cout|"
    "prix|"
    "precio|importe|prezzo|preço|custo|koszt|cena|hinta|цена|стоимост|価格|単価|费用|价格|造价";
constexpr std::string_view kPersonal =
    "owner|author|person|contact|e-?mail|phone|occupant|tenant|createdby|editedby|modifiedby|address|eigentümer|mieter|"
    "bearbeiter|verfasser|ansprechp|telefon|adresse|eigenaar|huurder|propriétaire|locataire|propietario|inquilino";

struct FieldUse {
  size_t values = 0;
  bool money = false;
  bool email = false;
};

using Fields = std::map<std::pair<std::string_view, std::string_view>, FieldUse>;

// Every stored field that has a value to be read, by set and name. Placeholders count only `with_unfilled`.
Fields fields_of(const View& view, bool with_unfilled) {
  const Pattern email(R"([\w.]@[\w-]+\.\w\w)");
  Fields fields;
  const auto add = [&](const PropertySet& set) {
    for (const Property& property : set.properties) {
      if (property.redacted() || (property.unfilled && !with_unfilled)) continue;
      FieldUse& use = fields[{set.name->text, property.name->text}];
      const std::string_view text = property.value.text();
      ++use.values;
      use.money = use.money || property.value.type().name == "IfcMonetaryMeasure";
      use.email = use.email || (text.find('@') != std::string_view::npos && email.found_in(text));
    }
  };
  view.load_properties(view.elements());
  for (const ElementId element : view.elements()) {
    for_each_set(view, element, [&](const PropertySet& set, Found::Origin) { add(set); });
    for (const MaterialPart& part : view.materials(element)) {
      for (const PropertySet* set : part.property_sets) add(*set);
    }
  }
  for (const auto& [key, value] : *view.facts().header.members()) {
    if (with_unfilled || !value.is_null()) fields[{"Header", key}].values = 1;
  }
  return fields;
}

std::vector<std::string> unmatched(const Policy& policy, const View& whole) {
  std::vector<std::pair<std::string, std::string>> keys;
  for (const auto& [names, use] : fields_of(whole, true))
    keys.emplace_back(name_key(names.first), name_key(names.second));
  for (const BuiltIn& built_in : built_ins())
    keys.emplace_back(name_key(built_in.set()), name_key(built_in.own_name()));

  std::vector<std::string> idle;
  const auto check = [&](std::string_view rule, const std::vector<FieldPattern>& patterns) {
    for (const FieldPattern& pattern : patterns) {
      if (std::ranges::none_of(keys, [&](const auto& key) { return pattern.matches(key.first, key.second); })) {
        idle.push_back(fmt::format("{}: {}", rule, pattern.text()));
      }
    }
  };
  check("deny_properties", policy.fields.denied);
  check("allow_properties", policy.fields.allowed.value_or(std::vector<FieldPattern>()));
  check("redact_properties", policy.fields.redacted);
  const std::vector<ElementId> storeys = whole.of_class("IfcBuildingStorey");
  for (const std::string& name : policy.storeys.value_or(std::vector<std::string>())) {
    const auto is_named = [&](ElementId storey) {
      return std::ranges::any_of(whole.records_of(storey),
                                 [&](const Element* one) { return one->name == name || one->id == name; });
    };
    if (std::ranges::none_of(storeys, is_named)) idle.push_back("scope_storeys: " + name);
  }
  for (const schema::Class* allowed : policy.types.value_or(std::vector<const schema::Class*>())) {
    if (whole.of_class(allowed->term).empty()) idle.push_back(fmt::format("allow_types: {}", allowed->name));
  }
  return idle;
}

}  // namespace

Datum describe_policy(const Policy& policy) {
  std::vector<std::string> rules;
  std::vector<std::string> warnings;
  const auto add_allow_list = [&](std::string_view rule, const auto& list) {
    if (list) rules.emplace_back(rule);
    if (list && list->empty()) warnings.push_back(fmt::format("{} is empty, and so allows nothing.", rule));
  };
  add_allow_list("allow_sources", policy.roots);
  if (policy.max_bytes && !policy.roots) rules.emplace_back("allow_sources");
  add_allow_list("allow_queries", policy.queries);
  add_allow_list("scope_storeys", policy.storeys);
  add_allow_list("allow_types", policy.types);
  if (!policy.fields.denied.empty()) rules.emplace_back("deny_properties");
  add_allow_list("allow_properties", policy.fields.allowed);
  if (!policy.fields.redacted.empty()) rules.emplace_back("redact_properties");
  if (policy.max_results) rules.emplace_back("max_results");
  return Datum::object().set("policy", policy.name).set("valid", true).set("rules", rules).set("warnings", warnings);
}

void add_exposure(Datum& report, const Policy& policy, const View& whole, const View& reduced) {
  Tally classes;
  for (const ElementId element : reduced.of_class("IfcProduct")) classes.add(reduced[element].ifc_class->name);
  Tally storeys;
  for (const ElementId storey : reduced.of_class("IfcBuildingStorey")) storeys.add(whole[storey].name);

  const Pattern money(kMoney);
  const Pattern personal(kPersonal);
  const Fields exposed = fields_of(reduced, false);
  Datum sensitive = Datum::list();
  for (const auto& [names, use] : exposed) {
    const std::string label = Found{.set = names.first, .name = names.second}.label();
    const bool is_money = use.money || money.found_in(name_key(label));
    if (!is_money && !use.email && !personal.found_in(name_key(label))) continue;
    sensitive.push(Datum::object()
                       .set("field", label)
                       .set("looks", is_money ? "money-like" : "personal")
                       .set("values", use.values));
  }
  report.set("source", whole.facts().name)
      .set("elements_exposed", classes.total())
      .set("elements_withheld", reduced.elements_withheld())
      .set("storeys_exposed", storeys.list("name", storeys.size()))
      .set("types_exposed", classes.list("type", classes.size()))
      .set("fields_exposed", exposed.size())
      .set("fields_withheld", fields_of(whole, false).size() - exposed.size())
      .set("matches_nothing", unmatched(policy, whole))
      .set("sensitive_fields_exposed", std::move(sensitive));
}

}  // namespace bimq

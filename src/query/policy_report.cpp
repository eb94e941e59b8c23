#include "query/policy_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "query/exposure/idle_entries.hpp"
#include "query/exposure/telling_fields.hpp"
#include "query/tally.hpp"

namespace bimq {
namespace {

void add_withheld_fields(Datum& report, const Policy& policy, const View& whole, const exposure::FieldUses& exposed) {
  size_t by_rule = 0;
  size_t with_elements = 0;
  for (const auto& [field, use] : exposure::field_uses(whole, false)) {
    if (exposed.contains(field)) continue;
    ++(policy.fields.of_field(field.first, field.second) != Treatment::kShow ? by_rule : with_elements);
  }
  report.set("fields_withheld", by_rule).set("fields_only_on_hidden_elements", with_elements);
}

void add_idle_entries(Datum& report, const Policy& policy, const View& whole, Datum& warnings) {
  std::vector<std::string> listed;
  for (const auto& [rule, text, near] : exposure::idle_entries(policy, whole)) {
    listed.push_back(fmt::format("{}: {}", rule, text));
    const bool withholds = rule == "deny_properties" || rule == "redact_properties";
    warnings.push(fmt::format("{} in {} matches nothing in this model, and so {} nothing.{}", in_quotes(text), rule,
                              withholds ? "withholds" : "allows",
                              near.empty() ? "" : fmt::format(" The nearest names: {}.", join(near))));
  }
  report.set("matches_nothing", listed);
}

void add_hidden_storeys_named(Datum& report, const View& whole, const View& reduced, Datum& warnings) {
  Datum rows = exposure::fields_naming_hidden_storeys(whole, reduced);
  if (!rows.items()->empty())
    warnings.push(
        "Visible values name a hidden storey. To keep its name back, deny the fields in hidden_storeys_named.");
  report.set("hidden_storeys_named", std::move(rows));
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

  const exposure::FieldUses exposed = exposure::field_uses(reduced, false);
  Datum warnings = report["warnings"];
  report.set("source", whole.facts().name)
      .set("elements_exposed", classes.total())
      .set("elements_withheld", reduced.elements_withheld())
      .set("storeys_exposed", storeys.list("name", storeys.size()))
      .set("types_exposed", classes.list("type", classes.size()))
      .set("fields_exposed", exposed.size());
  add_withheld_fields(report, policy, whole, exposed);
  add_idle_entries(report, policy, whole, warnings);
  report.set("sensitive_fields_exposed", exposure::sensitive_fields(exposed));
  if (policy.storeys) add_hidden_storeys_named(report, whole, reduced, warnings);
  report.set("warnings", std::move(warnings));
}

}  // namespace bimq

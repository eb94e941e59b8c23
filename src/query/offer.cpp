#include "query/offer.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "policy/policy.hpp"
#include "query/script/toolbox.hpp"

namespace bimq {
namespace {

std::string description_of(const Parameter& parameter) {
  const bool list = parameter.kind == Parameter::Kind::kList;
  return fmt::format("{}{}", parameter.description, list ? "; comma-separated" : "");
}

Datum schema_of(const Parameter& parameter) {
  constexpr std::array kTypes = {"string", "integer", "number", "boolean", "string"};
  Datum schema = Datum::object().set("type", kTypes.at(static_cast<size_t>(parameter.kind)));
  if (!parameter.shared) schema.set("description", description_of(parameter));
  if (const std::vector<std::string_view> choices = split(parameter.choices, ' '); !choices.empty()) {
    schema.set("enum", Datum::List(choices.begin(), choices.end()));
  }
  return schema;
}

}  // namespace

std::vector<const Primitive*> allowed_primitives(const Policy* policy, const Toolbox* toolbox) {
  std::vector<const Primitive*> allowed;
  for (const auto group : {primitives(), toolbox != nullptr ? toolbox->primitives() : std::span<const Primitive>()}) {
    for (const Primitive& primitive : group) {
      if (policy == nullptr || policy->allows_query(primitive.query())) allowed.push_back(&primitive);
    }
  }
  return allowed;
}

Datum arguments_schema(std::span<const Parameter> parameters) {
  Datum properties = Datum::object();
  std::vector<std::string> required;
  for (const Parameter& parameter : parameters) {
    properties.set(parameter.name, schema_of(parameter));
    if (parameter.required) required.emplace_back(parameter.name);
  }
  Datum schema = Datum::object().set("type", "object").set("properties", std::move(properties));
  if (!required.empty()) schema.set("required", required);
  return schema;
}

std::string parameter_guide(std::span<const Primitive* const> offered) {
  std::vector<std::string> lines;
  for (const Primitive* primitive : offered) {
    for (const Parameter& parameter : primitive->parameters) {
      std::string line = fmt::format("{}: {}", parameter.name, description_of(parameter));
      if (parameter.shared && std::ranges::count(lines, line) == 0) lines.push_back(std::move(line));
    }
  }
  return "A field is built in (name, long_name, tag, type, type_name, predefined_type, storey_name, material, system, "
         "classification), a property or quantity (FireRating, Pset_DoorCommon.FireRating, Qto_*.NetArea) or an "
         "attribute (OverallWidth).\nShared parameters:\n" +
         join(lines, "\n");
}

}  // namespace bimq

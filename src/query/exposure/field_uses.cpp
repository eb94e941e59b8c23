#include "query/exposure/field_uses.hpp"

#include "query/pattern.hpp"

namespace bimq::exposure {

FieldUses field_uses(const View& view, bool with_unfilled) {
  const Pattern email(R"([\w.]@[\w-]+\.\w\w)");
  FieldUses fields;
  for_each_value(view, [&](const FieldName& field, const Property& property) {
    if (property.unfilled && !with_unfilled) return;
    FieldUse& use = fields[field];
    const std::string_view text = property.value.text();
    ++use.values;
    use.money = use.money || property.value.type().name == "IfcMonetaryMeasure";
    use.email = use.email || (text.find('@') != std::string_view::npos && email.found_in(text));
  });
  for (const auto& [key, value] : *view.facts().header.members()) {
    if (with_unfilled || !value.is_null()) fields[{"Header", key}].values = 1;
  }
  return fields;
}

}  // namespace bimq::exposure

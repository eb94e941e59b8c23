#pragma once

#include <map>
#include <string>
#include <string_view>

#include "policy/view.hpp"
#include "query/fields/stored.hpp"

namespace bimq::exposure {

using FieldName = std::pair<std::string_view, std::string_view>;  // The set and the name.

inline std::string label_of(const FieldName& field) { return Found{.set = field.first, .name = field.second}.label(); }

// Calls visit(field, property) for each value of the view's elements and their materials that is not redacted.
template <typename Visit>
void for_each_value(const View& view, Visit visit) {
  const auto visit_set = [&](const PropertySet& set) {
    for (const Property& property : set.properties) {
      if (!property.redacted()) visit(FieldName(set.name->text, property.name->text), property);
    }
  };
  view.load_properties(view.elements());
  for (const ElementId element : view.elements()) {
    for_each_set(view, element, [&](const PropertySet& set, Found::Origin) { visit_set(set); });
    for (const MaterialPart& part : view.materials(element)) {
      for (const PropertySet* set : part.property_sets) visit_set(*set);
    }
  }
}

struct FieldUse {
  size_t values = 0;
  bool money = false;
  bool email = false;
};

using FieldUses = std::map<FieldName, FieldUse>;

// Every stored field that has a value to be read, the header's too. Placeholders count only `with_unfilled`.
FieldUses field_uses(const View& view, bool with_unfilled);

}  // namespace bimq::exposure

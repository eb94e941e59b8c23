#include "query/registry.hpp"

#include <algorithm>

#include "base/suggest.hpp"
#include "query/call.hpp"
#include "query/primitives/all.hpp"
#include "query/selection.hpp"
#include "query/shaping.hpp"

namespace bimq {

std::span<const Primitive> primitives() {
  static const std::vector<Primitive> kAll = [] {
    std::vector<Primitive> all = {model_summary(),
                                  breakdown(),
                                  fields(),
                                  search(),
                                  elements_by_type(),
                                  elements_by_property(),
                                  element_detail(),
                                  materials(),
                                  related(),
                                  measure(),
                                  route(),
                                  plan(),
                                  spaces_by_area(),
                                  spatial_tree(),
                                  property_values(),
                                  quantity_rollup(),
                                  elements_missing_material(),
                                  audit(),
                                  ids_check(),
                                  cite(),
                                  sql(),
                                  script(),
                                  docs()};
    for (Primitive& primitive : all) {
      const auto share = [&](std::span<const Parameter> parameters) {
        for (const Parameter& parameter : parameters) primitive.parameters.emplace_back(parameter).shared = true;
      };
      if (primitive.filtered) share(filter_parameters());
      if (primitive.filtered) share(shaping_parameters().subspan(primitive.rows_have_members ? 0 : 1));
      share(paging_parameters());
    }
    return all;
  }();
  return kAll;
}

const Primitive* find_primitive(std::string_view name) {
  const auto found = std::ranges::find(primitives(), name, &Primitive::name);
  return found != primitives().end() ? &*found : nullptr;
}

const Primitive& primitive_named(std::string_view name, const std::string& place) {
  if (const Primitive* found = find_primitive(name)) return *found;
  std::vector<std::string> names;
  for (const Primitive& primitive : primitives()) names.emplace_back(primitive.name);
  fail_unknown("primitive", name, names, place);
}

}  // namespace bimq

#include "query/spatial/fields.hpp"

#include "query/fields/derived.hpp"

namespace bimq {

std::span<const BuiltIn> spatial_fields() {
  static constexpr auto kFields = std::to_array<BuiltIn>({
      {.name = "Derived.IsExternal",
       .find = derive_is_external,
       .load = [](const View& view, std::span<const ElementId> elements) { view.load_properties(elements); }},
  });
  return kFields;
}

}  // namespace bimq

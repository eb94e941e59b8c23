#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace bimq::ifc {

// Writes an IFC4 model of walls, doors, windows and slabs, each with a shape, a property set and a quantity set, in
// pieces. The same count always gives the same bytes.
void write_synthetic(size_t elements, const std::function<void(std::string_view)>& append);

}  // namespace bimq::ifc

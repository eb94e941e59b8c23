#include "base/error.hpp"
#include "query/primitives/all.hpp"

namespace bimq {

Primitive sql() {
  return {.name = "sql", .run = [](const View&, const Arguments&) -> Answer { throw usage_error("not built yet"); }};
}

}  // namespace bimq

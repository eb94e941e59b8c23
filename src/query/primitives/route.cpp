#include "base/error.hpp"
#include "query/primitives/all.hpp"

namespace bimq {

Primitive route() {
  return {.name = "route", .run = [](const View&, const Arguments&) -> Answer { throw usage_error("not built yet"); }};
}

}  // namespace bimq

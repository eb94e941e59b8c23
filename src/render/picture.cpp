#include "render/picture.hpp"

#include <algorithm>

namespace bimq {

Datum take_drawing(Datum& reply) {
  Datum::Members& members = *reply.members();
  const auto found = std::ranges::find(members, "drawing", &Datum::Member::first);
  if (found == members.end()) return {};
  Datum drawing = std::move(found->second);
  members.erase(found);
  return drawing;
}

}  // namespace bimq

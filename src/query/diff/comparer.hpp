#pragma once

#include <map>

#include "query/diff/identity.hpp"
#include "query/diff/shapes.hpp"
#include "query/diff/tolerance.hpp"

namespace bimq::diff {

// What holds for all of one comparison.
struct Terms {
  Revisions revisions;
  Tolerance tolerance{revisions};
  Identity identity{revisions};
  bool shows_materials = !revisions.after.withholds("material", true);
  Both<std::vector<Shape>> shapes;  // Empty unless shapes are compared.
  double shape_tolerance = 0;       // m
};

// Compares elements. For one thread: it remembers the types and build-ups that it has met.
class Comparer {
 public:
  explicit Comparer(const Terms& terms) : terms_(terms) {}

  [[nodiscard]] const Terms& terms() const { return terms_; }
  // The element must be in both revisions.
  Changes changes(Pair pair);

 private:
  bool stores_alike(Pair pair);

  const Terms& terms_;
  std::map<std::pair<ElementId, ElementId>, bool> alike_types_;
  std::map<std::array<std::pair<const MaterialPart*, size_t>, 2>, Changes> build_ups_;
};

}  // namespace bimq::diff

#include "query/spatial/shapes.hpp"

#include <algorithm>

#include "base/activity.hpp"
#include "base/numbers.hpp"
#include "geometry/measured_box.hpp"
#include "geometry/solid.hpp"
#include "policy/policy.hpp"
#include "query/shapes/fields.hpp"

namespace bimq {
namespace {

// Empty if there is none.
std::string_view withheld_field(const View& view) {
  if (view.policy() == nullptr) return {};
  if (view.withholds("Geometry.Box", false)) return "Geometry.Box";
  for (const BuiltIn& field : geometry_fields()) {
    if (view.withholds(field.name, false)) return field.name;
  }
  return {};
}

// Calls take(element), and goes on to the parts of each for which it returns false.
template <typename Take>
void down_to_shapes(const View& view, ElementId whole, Take take) {
  for (std::vector<ElementId> left = {whole}; !left.empty();) {
    const ElementId element = left.back();
    left.pop_back();
    if (take(element) || !view[element].is_a("IfcElement")) continue;
    for (const Link& link : view.links(Relation::kAggregates).from(element)) {
      // Parents, unlike links, never form a loop.
      if (view[link.to].parent == element && !view[link.to].is_a("IfcRailing")) left.push_back(link.to);
    }
  }
}

}  // namespace

bool may_use_shapes(const View& view) { return withheld_field(view).empty(); }

void require_shapes(const View& view) {
  if (!may_use_shapes(view)) view.require_field(withheld_field(view), false);
}

bool hides_elements(const View& view) { return view.policy() != nullptr && view.policy()->hides_elements(); }

geometry::Mesh shape_of(const View& view, ElementId element, bool with_openings_cut) {
  Activity::checkpoint();
  geometry::Mesh all;
  down_to_shapes(view, element, [&](ElementId part) {
    try {
      const geometry::Mesh mesh = world_mesh(view.body(part), with_openings_cut);
      all.append(mesh);
      return !mesh.loops.empty();
    } catch (const geometry::Unbuildable&) {
      return true;  // Too large or too far out to take part.
    }
  });
  return all;
}

geometry::Box box_of(const View& view, ElementId element) {
  geometry::Box all;
  down_to_shapes(view, element, [&](ElementId part) {
    const geometry::Box box = measured_box(view.measures(part));
    if (!box.empty()) all.add(box);
    return !box.empty();
  });
  return all;
}

double round_length(double metres) { return round_significant(metres, 6); }

}  // namespace bimq

#include "query/fields/derived.hpp"

#include <algorithm>

#include "query/fields/stored.hpp"
#include "query/spatial/envelope.hpp"
#include "schema/standard_sets.hpp"

namespace bimq {
namespace {

Found derived(bool external, std::string_view basis, Place place) {
  return {.value = Value::of_boolean(external),
          .set = "Derived",
          .name = basis,
          .place = place,
          .origin = Found::Origin::kComputed};
}

}  // namespace

void stated_is_external(const View& view, ElementId element, std::vector<Found>& out) {
  std::vector<Found> flags;
  const auto is_flag = [](const PropertySet&, const Property& property) {
    return property.name->key == "isexternal" && property.value.boolean();
  };
  find_stored(view, element, is_flag, flags);
  if (!flags.empty()) {
    const Found& best =
        *std::ranges::min_element(flags, {}, [](const Found& one) { return !schema::is_standard_set(one.set); });
    out.push_back(
        derived(best.value.boolean() == true, "IsExternal (copied from the stored flag, unchecked)", best.place));
    return;
  }
  // One stretch of outside is enough: a wall can run from between two rooms into the open.
  const std::span<const Link> boundaries = view.links(Relation::kIsBoundedBy).to(element);
  const auto telling = std::ranges::max_element(boundaries, {}, &Link::side);
  if (telling == boundaries.end() || telling->side == Link::Side::kUnstated) return;
  out.push_back(derived(telling->side == Link::Side::kExternal, "IsExternal (from space boundaries)", telling->place));
}

void derive_is_external(const View& view, ElementId element, std::vector<Found>& out) {
  const size_t before = out.size();
  stated_is_external(view, element, out);
  if (out.size() > before || !divides_rooms(view[element])) return;
  if (const std::optional<bool> external = view.derived<Envelope>().is_external(view, element)) {
    out.push_back(derived(*external, "IsExternal (from geometry)", view[element].place()));
  }
}

}  // namespace bimq

#include "query/spatial/fields.hpp"

#include "query/fields/derived.hpp"
#include "query/spatial/rooms.hpp"
#include "query/spatial/ways.hpp"

namespace bimq {
namespace {

template <bool kLong>
void room_names(const View& view, ElementId element, std::vector<Found>& out) {
  constexpr std::string_view kStated =
      kLong ? "SpaceLongName (as the file relates them)" : "Space (as the file relates them)";
  constexpr std::string_view kByShape = kLong ? "SpaceLongName (from geometry)" : "Space (from geometry)";
  for (const Neighbour& room : rooms_of(view, element)) {
    const std::string_view name = kLong ? view[room.element].long_name : view[room.element].name;
    if (name.empty()) continue;
    out.push_back({.value = Value::of_text(name),
                   .set = "Derived",
                   .name = room.via.line != 0 ? kStated : kByShape,
                   .place = view[room.element].place(),
                   .origin = Found::Origin::kComputed});
  }
}

void load_rooms(const View& view, std::span<const ElementId> elements) {
  if (!view.derived<Rooms>().all().empty()) view.load_measures(elements);
}

}  // namespace

std::span<const BuiltIn> spatial_fields() {
  static constexpr auto kFields = std::to_array<BuiltIn>({
      {.name = "Derived.IsExternal",
       .find = derive_is_external,
       .load = [](const View& view, std::span<const ElementId> elements) { view.load_properties(elements); }},
      {.name = "Derived.Space", .find = room_names<false>, .many = true, .load = load_rooms, .costly = true},
      {.name = "Derived.SpaceLongName", .find = room_names<true>, .many = true, .load = load_rooms, .costly = true},
  });
  return kFields;
}

}  // namespace bimq

#include "query/shapes/fields.hpp"

#include <utility>

#include "query/shapes/facing.hpp"
#include "query/shapes/figures.hpp"
#include "query/shapes/wholes.hpp"

namespace bimq {
namespace {

using Out = std::vector<Found>;

void add(const View& view, ElementId element, std::string_view field, Value value, Out& out) {
  const size_t dot = field.find('.');
  out.push_back({.value = value,
                 .set = field.substr(0, dot),
                 .name = field.substr(dot + 1),
                 .place = view[element].place(),
                 .origin = Found::Origin::kComputed});
}

template <size_t kAt>
BuiltIn field_of_figure() {
  const auto find = [](const View& view, ElementId element, Out& out) {
    const Figure& figure = figures()[kAt];
    if (const std::optional<double> number = figure.of(view, element))
      add(view, element, figure.field, Value::of_real(*number, figure.type()), out);
  };
  const auto load = [](const View& view, std::span<const ElementId> elements) { figures()[kAt].load(view, elements); };
  return {.name = figures()[kAt].field, .find = find, .load = load, .costly = true};
}

void status(const View& view, ElementId element, Out& out) {
  add(view, element, "Geometry.Status", Value::of_text(name_of(whole_measures(view, element).quality.status)), out);
}

void reason(const View& view, ElementId element, Out& out) {
  const std::string_view text = whole_measures(view, element).quality.reason;
  if (!text.empty()) add(view, element, "Geometry.Reason", Value::of_text(text), out);
}

void facing(const View& view, ElementId element, Out& out) {
  if (const std::optional<double> azimuth = azimuth_of(view, element))
    add(view, element, "Geometry.Facing", Value::of_text(compass_point(*azimuth)), out);
}

void load_azimuths(const View& view, std::span<const ElementId> elements) {
  find_figure("Geometry.Azimuth")->load(view, elements);
}

template <size_t... kAt>
auto all_fields(std::index_sequence<kAt...> /*positions*/) {
  return std::to_array<BuiltIn>({
      field_of_figure<kAt>()...,
      {.name = "Geometry.Facing", .find = facing, .load = load_azimuths, .costly = true},
      {.name = "Geometry.Status", .find = status, .load = load_shapes, .costly = true},
      {.name = "Geometry.Reason", .find = reason, .load = load_shapes, .costly = true},
  });
}

}  // namespace

std::span<const BuiltIn> geometry_fields() {
  static const auto kFields = all_fields(std::make_index_sequence<kFigureCount>());
  return kFields;
}

}  // namespace bimq

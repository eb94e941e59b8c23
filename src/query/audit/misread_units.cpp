#include "query/audit/misread_units.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "base/units.hpp"
#include "query/audit/gross_errors.hpp"

namespace bimq {
namespace {

// The values of one file, in m2 or in m3, whose unit it does not declare.
struct Undeclared {
  const FileFacts* file = nullptr;
  std::string_view unit;

  bool operator==(const Undeclared&) const = default;
};

std::optional<Undeclared> undeclared_kind(const View& view, const Column::Cell& cell) {
  if (!cell.chosen() || !cell.found.flaws.has(Flaw::kAssumedUnit)) return std::nullopt;
  const std::string_view unit = cell.found.value.unit();
  if (unit != "m2" && unit != "m3") return std::nullopt;
  return Undeclared{.file = view.origin_of(cell.found.place.ref).file, .unit = unit};
}

// The square or cube of the file's unit of length. Nothing for the metre.
std::optional<MisreadUnit> rival_unit(const Undeclared& kind) {
  constexpr auto kLengths = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"millim", "mm"}, {"centim", "cm"}, {"decim", "dm"}, {"inch", "in"}, {"foot", "ft"}, {"feet", "ft"}});
  const std::string length = fold_case(kind.file->units["length"].text());
  for (const auto& [word, symbol] : kLengths) {
    if (length.find(word) == std::string::npos) continue;
    const double side = find_unit(symbol).value_or(UserUnit()).scale;
    return MisreadUnit{.symbol = fmt::format("{}{}", symbol, kind.unit.back()),
                       .scale = side * side * (kind.unit == "m3" ? side : 1)};
  }
  return std::nullopt;
}

struct Votes {
  void add(bool too_large) { ++(too_large ? in_favour : against); }
  [[nodiscard]] size_t cast() const { return in_favour + against; }

  size_t in_favour = 0;
  size_t against = 0;
};

// Whether most values are too large for SI: by their shapes, else by their size alone. Nothing if neither tells.
std::optional<bool> is_misread(const Field& field, const Undeclared& kind, double scale) {
  constexpr size_t kSample = 25;
  constexpr size_t kMostShapes = 200;
  const View& view = field.view();
  const Figure& bound = *find_figure(kind.unit == "m3" ? "Geometry.GrossVolume" : "Geometry.SurfaceArea");
  // Midway between the two readings for a face that is a quarter of the surface, but clear of the bound itself.
  const double factor = std::max(1.2, 0.25 / std::sqrt(scale));
  const Column all(Field(view, field.spelling()), view.elements(), Column::choose_number);
  Votes by_shape;
  Votes by_size;
  for (size_t at = 0; at < all.size() && by_shape.cast() < kSample && by_size.cast() < kMostShapes; ++at) {
    const double stored = all[at].found.value.number().value_or(0);
    if (undeclared_kind(view, all[at]) != kind || stored <= 0) continue;
    by_size.add(stored > kLargestUsualSize);
    if (const std::optional<double> size = believable_figure(view, view.elements()[at], bound))
      by_shape.add(stored > factor * *size);
  }
  if (by_shape.cast() > 0) return by_shape.in_favour > by_shape.against;
  return by_size.in_favour > by_size.against ? std::optional(true) : std::nullopt;
}

}  // namespace

std::vector<MisreadUnit> find_misread_units(const Column& column, Answer& answer) {
  using Entry = std::pair<Undeclared, std::vector<size_t>>;
  std::vector<Entry> kinds;
  for (size_t at = 0; at < column.size(); ++at) {
    const std::optional<Undeclared> kind = undeclared_kind(column.field().view(), column[at]);
    if (!kind) continue;
    const auto known = std::ranges::find(kinds, *kind, &Entry::first);
    (known != kinds.end() ? *known : kinds.emplace_back(*kind, std::vector<size_t>())).second.push_back(at);
  }

  std::vector<MisreadUnit> misread;
  for (auto& [kind, positions] : kinds) {
    std::optional<MisreadUnit> rival = rival_unit(kind);
    if (!rival) continue;
    const std::optional<bool> verdict = is_misread(column.field(), kind, rival->scale);
    if (verdict == false) continue;
    answer.note("{} {} be in {}, not {}, on {}: the file declares no unit for it, and {}.",
                in_quotes(column.field().spelling()), verdict ? "seems to" : "may", rival->symbol, kind.unit,
                counted(positions.size(), "element"),
                verdict ? "the numbers are far too large for these elements" : "no shape is at hand to tell by");
    if (!verdict) continue;
    rival->positions = std::move(positions);
    misread.push_back(std::move(*rival));
  }
  return misread;
}

}  // namespace bimq

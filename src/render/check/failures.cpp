#include "render/check/failures.hpp"

#include <fmt/core.h>

#include "render/cited_place.hpp"

namespace bimq {

std::map<std::pair<int64_t, std::string_view>, Failures> failures_by_requirement(const Datum& reply) {
  std::map<std::pair<int64_t, std::string_view>, Failures> groups;
  for (const Datum& row : *reply["rows"].items()) {
    groups[{static_cast<int64_t>(row["specification_index"].number().value_or(0)), row["required"].text()}].push_back(
        &row);
  }
  return groups;
}

ElementId element_of(const View& view, const Datum& row) {
  for (const ElementId element : view.with_id(row["id"].text())) {
    if (Datum(view[element].line) == row["line"]) return element;
  }
  return kNoElement;
}

std::string describe_failure(const Datum& row) {
  if (row["id"].is_null()) return std::string(row["found"].text());
  const std::string value = cited_place(row, "match_");
  return fmt::format("{} {} {} ({}): {}{}", row["id"].text(), row["type"].text(), row["name"].text(), cited_place(row),
                     row["found"].text(), value.empty() ? "" : fmt::format(" ({})", value));
}

std::vector<std::string> caveats_of(const Datum& reply) {
  std::vector<std::string> caveats;
  if (const size_t shown = reply["rows"].items()->size(); Datum(shown) != reply["total"]) {
    caveats.push_back(
        fmt::format("Only {} of {} failures are listed; the counts cover all.", shown, plain_text(reply["total"])));
  }
  for (const Datum& note : *reply["notes"].items()) caveats.emplace_back(note.text());
  return caveats;
}

}  // namespace bimq

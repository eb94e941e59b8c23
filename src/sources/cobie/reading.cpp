#include "sources/cobie/reading.hpp"

#include "base/text.hpp"

namespace bimq::cobie {

bool NameIndex::add(std::string_view name, Handle element) {
  constexpr size_t kCommasTried = 8;
  most_commas_ = std::max(most_commas_, std::min<size_t>(std::ranges::count(name, ','), kCommasTried));
  unkeyed_.emplace_back(name, element);
  const auto [found, is_new] = exact_.emplace(name, element);
  if (!is_new) found->second = kNoElement;
  return is_new;
}

std::optional<Handle> NameIndex::find(std::string_view name) {
  if (name.empty()) return std::nullopt;
  if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
  for (const auto& [known, element] : std::exchange(unkeyed_, {})) {
    const auto [found, is_new] = by_key_.emplace(name_key(known), element);
    if (!is_new) found->second = kNoElement;
  }
  const auto found = by_key_.find(name_key(name));
  return found != by_key_.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<Handle> NameIndex::find_all(std::string_view names) {
  if (const std::optional<Handle> whole = find(names)) return {*whole};
  std::string list(names);
  std::ranges::replace(list, '\n', ',');
  const bool has_semicolons = list.find(',') == std::string::npos;
  const std::vector<std::string_view> pieces = split(list, has_semicolons ? ';' : ',');
  std::vector<Handle> all;
  for (size_t first = 0; first < pieces.size();) {
    // The longest run of pieces that is a name.
    size_t last = std::min(first + most_commas_, pieces.size() - 1);
    std::optional<Handle> found;
    while (!(found = find({pieces[first].begin(), pieces[last].end()})) && last > first) --last;
    if (found || !is_null({.text = pieces[first]}, "")) all.push_back(found.value_or(kNoElement));
    first = last + 1;
  }
  return all;
}

Place Reading::cite(const Record& record) {
  return draft.record(record.row.number, {.offset = static_cast<uint64_t>(record.table), .length = record.row.number});
}

Handle Reading::target(const Record& record, std::string_view table_key, std::string_view name_key) {
  const std::optional<Table> table = table_named(record[table_key]);
  return table ? find(*table, record.cell(name_key).text) : kNoElement;
}

}  // namespace bimq::cobie

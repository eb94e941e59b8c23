#include "query/tally.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace bimq {

void Tally::add(std::string_view text, size_t times) {
  auto found = counts_.find(text);
  if (found == counts_.end()) found = counts_.emplace(text, 0).first;
  found->second += times;
}

void Tally::add(const Tally& other) {
  for (const auto& [text, count] : other.counts_) add(text, count);
}

size_t Tally::total() const {
  size_t sum = 0;
  for (const auto& entry : counts_) sum += entry.second;
  return sum;
}

std::vector<Tally::Entry> Tally::top(size_t most) const {
  std::vector<Entry> entries(counts_.begin(), counts_.end());
  const auto last = entries.begin() + static_cast<ptrdiff_t>(std::min(most, size()));
  std::ranges::partial_sort(entries, last, [](const Entry& a, const Entry& b) {
    return a.second != b.second ? a.second > b.second : a.first < b.first;
  });
  entries.erase(last, entries.end());
  return entries;
}

std::string Tally::text(size_t most) const {
  std::vector<std::string> pieces;
  for (const auto& [text, count] : top(most)) pieces.push_back(fmt::format("{} ({})", utf8_prefix(text, 120), count));
  return size() <= most ? join(pieces) : fmt::format("{} and {} more", join(pieces), size() - most);
}

Datum Tally::list(std::string_view label, size_t most) const {
  Datum items = Datum::list();
  for (const auto& [text, count] : top(most)) items.push(Datum::object().set(label, text).set("count", count));
  return items;
}

}  // namespace bimq

#include "base/suggest.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "base/error.hpp"
#include "base/sorted.hpp"
#include "base/text.hpp"

namespace bimq {
namespace {

constexpr size_t kComparedBytes = 100;

// Insertions, deletions, replacements and swaps of neighbours.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> earlier(b.size() + 1);
  std::vector<size_t> above(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    earlier.swap(above);
    above.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], earlier[j - 2] + 1);
    }
  }
  return row.back();
}

// Lower is nearer.
std::optional<size_t> remoteness(std::string_view word, std::string_view candidate) {
  const size_t shorter = std::min(word.size(), candidate.size());
  const size_t longer = std::max(word.size(), candidate.size());
  if (shorter >= 3 && (candidate.find(word) != std::string_view::npos || word.find(candidate) != std::string::npos)) {
    return longer - shorter;
  }
  const size_t allowed = std::max<size_t>(1, longer / 3);
  if (longer - shorter > allowed) return std::nullopt;
  const size_t distance = edit_distance(word, candidate);
  return distance <= allowed ? std::optional(2 * distance) : std::nullopt;
}

}  // namespace

std::vector<std::string> nearest(std::string_view word, std::span<const std::string> candidates, size_t most) {
  const std::string key = name_key(utf8_prefix(word, kComparedBytes));
  std::vector<std::pair<size_t, std::string>> ranked;
  for (const std::string& candidate : candidates) {
    const std::string whole = name_key(utf8_prefix(candidate, kComparedBytes));
    std::optional<size_t> score = remoteness(key, std::string_view(whole).substr(whole.rfind('.') + 1));
    if (key.find('.') != std::string::npos) {
      if (const std::optional<size_t> qualified = remoteness(key, whole)) score = qualified;
    }
    if (score) ranked.emplace_back(*score, candidate);
  }
  sort_unique(ranked);
  std::vector<std::string> names;
  for (size_t at = 0; at < std::min(most, ranked.size()); ++at) names.push_back(ranked[at].second);
  return names;
}

void fail_unknown(std::string_view what, std::string_view word, std::span<const std::string> known,
                  const std::string& place) {
  constexpr size_t kListed = 30;
  std::string cause = fmt::format("unknown {} {}", what, in_quotes(word));
  const std::vector<std::string> suggestions = nearest(word, known);
  if (suggestions.empty()) {
    cause += known.empty() ? "; there are none" : fmt::format("; choose from: {}", join_some(known, kListed));
  }
  throw Error(ErrorKind::kUsage, cause, place, suggestions);
}

}  // namespace bimq

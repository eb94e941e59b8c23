#include "query/name_words.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "base/sorted.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"

namespace bimq {

std::vector<std::string> name_words(std::string_view name) {
  std::vector<std::string> words;
  size_t start = 0;
  for (size_t at = 0; at <= name.size(); ++at) {
    const bool ends = at == name.size() || (is_ascii(name[at]) && !is_letter(name[at]));
    const bool is_hump =
        !ends && at > start && name[at] != to_lower(name[at]) && name[at - 1] != to_upper(name[at - 1]);
    if (!ends && !is_hump) continue;
    if (at > start) words.push_back(fold_case(name.substr(start, at - start)));
    start = ends ? at + 1 : at;
  }
  return words;
}

std::vector<std::string> with_near_word(std::string_view text, std::span<const std::string> names, size_t most) {
  constexpr size_t kMostWords = 8;
  std::vector<std::string> known;
  for (const std::string& name : names) std::ranges::move(name_words(name), std::back_inserter(known));
  sort_unique(known);
  std::vector<std::string> words = name_words(text);
  words.resize(std::min(words.size(), kMostWords));
  std::vector<std::string> meant;
  for (const std::string& word : words) {
    if (word.size() >= 3) std::ranges::move(nearest(word, known, 2), std::back_inserter(meant));
  }
  std::vector<std::string> found;
  for (const std::string& name : names) {
    const std::vector<std::string> own = name_words(name);
    if (found.size() < most && std::ranges::find_first_of(own, meant) != own.end()) found.push_back(name);
  }
  return found;
}

}  // namespace bimq

#include "query/selector/near_names.hpp"

#include <algorithm>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "query/name_words.hpp"

namespace bimq::selector {

std::string names_instead(std::string_view wanted, std::span<const std::string> names) {
  constexpr size_t kShown = 8;
  if (names.empty()) return "None has any.";
  std::vector<std::string> words = name_words(wanted);
  std::erase_if(words, [](const std::string& word) { return word.size() < 3; });
  const auto words_in = [&](const std::string& name) {
    const std::string folded = fold_case(name);
    return std::ranges::count_if(words, [&](const std::string& one) { return folded.find(one) != std::string::npos; });
  };
  std::vector<std::string> near = nearest(wanted, names, 5);
  std::ranges::copy_if(names, std::back_inserter(near), [&, spelt = near](const auto& name) {
    return words_in(name) > 0 && !std::ranges::count(spelt, name);
  });
  std::ranges::stable_sort(near, std::greater<>(), words_in);
  if (near.empty()) near = with_near_word(wanted, names, kShown);
  return "They have: " + join_some(near.empty() ? names : near, kShown) + ".";
}

}  // namespace bimq::selector

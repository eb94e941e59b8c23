#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bimq {

// Splits at commas or, if there are none, at spaces. Double quotes keep a phrase together.
std::vector<std::string> read_words(std::string_view text);

// Finds up to 32 words in a text, regardless of letter case and accents. For one thread at a time.
class WordFinder {
 public:
  using Hits = uint32_t;  // A bit for each word.
  static constexpr size_t kMostWords = 32;

  explicit WordFinder(std::span<const std::string> words);

  Hits in_text(std::string_view text);
  // Also regardless of spaces and underscores. The name must outlive the finder, and is known again by its address.
  Hits in_name(std::string_view name);

 private:
  struct Spelling {
    std::string text;
    std::string key;
    Hits bit = 0;
  };

  [[nodiscard]] Hits find(std::string_view folded, std::string Spelling::* form) const;

  std::vector<Spelling> spellings_;
  Hits long_words_ = 0;  // A shorter one, such as WC, is in some GlobalId by chance.
  std::string lower_;
  boost::unordered_flat_map<const char*, Hits> names_;
  boost::unordered_flat_map<std::string_view, Hits, std::hash<std::string_view>> accented_;
};

}  // namespace bimq

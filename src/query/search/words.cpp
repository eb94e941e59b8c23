#include "query/search/words.hpp"

#include <array>

#include "base/ascii.hpp"
#include "base/text.hpp"
#include "query/arguments.hpp"
#include "schema/global_id.hpp"

namespace bimq {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

// Exporters that avoid accents write Tür as Tuer, so each spelling finds the other.
std::array<std::string, 3> spellings_of(const std::string& word) {
  constexpr auto kUmlauts = std::to_array<std::array<std::string_view, 2>>({{"ä", "ae"}, {"ö", "oe"}, {"ü", "ue"}});
  std::string spelt_out = fold_case(word);
  std::string contracted = spelt_out;
  for (const auto& [umlaut, pair] : kUmlauts) {
    spelt_out = replaced(spelt_out, umlaut, pair);
    contracted = replaced(contracted, pair, umlaut);
  }
  return {fold_accents(word), fold_accents(spelt_out), contracted};
}

}  // namespace

std::vector<std::string> read_words(std::string_view text) {
  std::string listed(text);
  bool quoted = false;
  for (char& c : listed) {
    if (c == '"') quoted = !quoted;
    if (c == ' ' && !quoted && text.find(',') == std::string_view::npos) c = ',';
  }
  return split_list(listed);
}

WordFinder::WordFinder(std::span<const std::string> words) {
  for (size_t at = 0; at < words.size(); ++at) {
    constexpr size_t kLongWord = 6;
    if (words[at].size() >= kLongWord) long_words_ |= Hits{1} << at;
    const size_t first = spellings_.size();
    for (const std::string& text : spellings_of(words[at])) {
      const auto own = std::span(spellings_).subspan(first);
      if (text.empty() || std::ranges::count(own, text, &Spelling::text) > 0) continue;
      const std::string key = name_key(text);
      spellings_.push_back({.text = text, .key = key.empty() ? text : key, .bit = Hits{1} << at});
    }
  }
}

WordFinder::Hits WordFinder::find(std::string_view folded, std::string Spelling::* form) const {
  Hits hits = 0;
  for (const Spelling& spelling : spellings_) {
    if (folded.find(spelling.*form) != std::string_view::npos) hits |= spelling.bit;
  }
  return hits;
}

WordFinder::Hits WordFinder::in_text(std::string_view text) {
  if (lower_.size() < text.size()) lower_.resize(text.size());
  unsigned high_bits = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    lower_[at] = to_lower(text[at]);
    high_bits |= static_cast<unsigned char>(text[at]);
  }
  if (high_bits < 0x80) {
    const Hits hits = find({lower_.data(), text.size()}, &Spelling::text);
    return hits != 0 && schema::is_global_id(text) ? hits & long_words_ : hits;
  }
  const auto [entry, added] = accented_.try_emplace(text);
  if (added) entry->second = find(fold_accents(text), &Spelling::text) | find(fold_case(text), &Spelling::text);
  return entry->second;
}

WordFinder::Hits WordFinder::in_name(std::string_view name) {
  const auto [entry, added] = names_.try_emplace(name.data());
  if (added) entry->second = find(name_key(fold_accents(name)), &Spelling::key) | find(name_key(name), &Spelling::key);
  return entry->second;
}

}  // namespace bimq

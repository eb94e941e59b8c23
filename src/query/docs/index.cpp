#include "query/docs/index.hpp"

#include <algorithm>
#include <map>

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "base/lazy.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace bimq::manual {
namespace {

constexpr size_t kMostWords = 16;
constexpr std::string_view kFillers =
    " a an and are by can do does for from how i ifc in is it many me much my of on or per pset qto that the there to "
    "what which with ";

bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
bool is_in_word(char c) { return is_letter(c) || is_digit(c) || !is_ascii(c); }

// "Pset_DoorCommon" gives "pset door common", and "HVACZone" "hvac zone".
std::string as_words(std::string_view text) {
  std::string words;
  for (size_t at = 0; at < text.size(); ++at) {
    const bool lower_follows = at + 1 < text.size() && is_letter(text[at + 1]) && !is_upper(text[at + 1]);
    if (at > 0 && is_upper(text[at]) && is_letter(text[at - 1]) && (!is_upper(text[at - 1]) || lower_follows)) {
      words += ' ';
    }
    words += is_in_word(text[at]) ? to_lower(text[at]) : ' ';
  }
  return words;
}

std::string as_one_word(std::string_view text) {
  std::string word;
  for (const char c : text) {
    if (is_in_word(c)) word += to_lower(c);
  }
  return word;
}

std::vector<std::string> words_of(std::string_view query) {
  const std::string all = as_words(query);
  std::vector<std::string> words;
  for (const bool with_fillers : {false, true}) {
    for (const std::string_view word : split(all, ' ')) {
      const bool is_filler = kFillers.find(fmt::format(" {} ", word)) != std::string_view::npos;
      if ((with_fillers || !is_filler) && words.size() < kMostWords && std::ranges::count(words, word) == 0) {
        words.emplace_back(word);
      }
    }
    if (!words.empty()) return words;
  }
  throw usage_error("query needs a word to look for, such as \"fire rating\"");
}

struct Score {
  bool exact = false;
  bool by_alias = false;
  int words = 0;
  double relevance = 0;
};

}  // namespace

const Index& Index::of(const schema::Schema& release) {
  static const std::array<Lazy<Index>, schema::kReleasedVersions.size() + 1> kIndexes;
  return kIndexes.at(static_cast<size_t>(release.version())).get([&] { return Index(release); });
}

Index::Index(const schema::Schema& release) {
  add_own_topics(topics_);
  add_schema_topics(release, topics_);
  database_.execute(
      "CREATE VIRTUAL TABLE topics USING fts5(whole, alias, name, keywords, content='', tokenize='porter ascii'); "
      "BEGIN");
  const sqlite::Prepared insert =
      database_.prepare("INSERT INTO topics(rowid, whole, alias, name, keywords) VALUES (?, ?, ?, ?, ?)");
  for (size_t at = 0; at < topics_.size(); ++at) {
    const Topic& topic = topics_[at];
    // With and without its prefix: "door" is the very name of IfcDoor.
    std::string whole = as_one_word(topic.name);
    for (const std::string_view prefix : {"Ifc", "Pset_", "Qto_"}) {
      if (topic.name.starts_with(prefix)) (whole += ' ') += as_one_word(topic.name.substr(prefix.size()));
    }
    std::string aliases;
    for (const std::string& alias : topic.aliases) (aliases += as_one_word(alias)) += ' ';
    // A heading such as "Tables" is read with its page.
    const std::string_view page = topic.kind == Topic::Kind::kReference ? topic.origin : "";
    sqlite3_bind_int64(insert.get(), 1, static_cast<int64_t>(at));
    bind(insert, 2, whole);
    bind(insert, 3, aliases);
    bind(insert, 4, as_words(topic.name) + ' ' + as_words(page));
    bind(insert, 5, as_words(topic.keywords));
    database_.require(sqlite3_step(insert.get()));
    sqlite3_reset(insert.get());
  }
  database_.execute("COMMIT");
}

void Index::bind(const sqlite::Prepared& statement, int position, const std::string& text) const {
  database_.require(sqlite3_bind_text(statement.get(), position, text.c_str(), -1, SQLITE_TRANSIENT));
}

void Index::search(const std::string& expression, const std::function<void(size_t, double)>& found) const {
  const std::scoped_lock lock(mutex_);
  const sqlite::Prepared select =
      database_.prepare("SELECT rowid, -bm25(topics, 2, 2, 8, 1) FROM topics WHERE topics MATCH ?");
  bind(select, 1, expression);
  int status = SQLITE_ROW;
  while ((status = sqlite3_step(select.get())) == SQLITE_ROW) {
    found(static_cast<size_t>(sqlite3_column_int64(select.get(), 0)), sqlite3_column_double(select.get(), 1));
  }
  database_.require(status);
}

std::vector<const Topic*> Index::rank(std::string_view query) const {
  std::map<size_t, Score> scores;
  for (const std::string& word : words_of(query)) {
    search(fmt::format("\"{}\"", word), [&](size_t at, double relevance) {
      ++scores[at].words;
      scores[at].relevance += relevance * topics_[at].weight;
    });
  }
  // Each part of "Pset_DoorCommon.FireRating" is a name too.
  for (const std::string_view name : split(query, '.')) {
    search(fmt::format("whole:\"{}\"", as_one_word(name)), [&](size_t at, double) { scores[at].exact = true; });
  }
  search(fmt::format("alias:\"{}\"", as_one_word(query)), [&](size_t at, double) { scores[at].by_alias = true; });

  const auto order = [&](const std::pair<size_t, Score>& scored) {
    const auto& [at, score] = scored;
    const Topic& topic = topics_[at];
    // Rounded, as the last digits of a logarithm may differ between processors.
    return std::tuple(!score.exact, score.exact ? topic.kind : Topic::Kind{}, !score.exact && !score.by_alias,
                      -score.words, -round_significant(score.relevance, 6), at);
  };
  std::vector<decltype(order({}))> ordered;
  std::ranges::transform(scores, std::back_inserter(ordered), order);
  std::ranges::sort(ordered);
  std::vector<const Topic*> ranked;
  for (const auto& one : ordered) ranked.push_back(&topics_[std::get<size_t>(one)]);
  return ranked;
}

}  // namespace bimq::manual

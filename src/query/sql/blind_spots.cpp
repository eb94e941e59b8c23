#include "query/sql/blind_spots.hpp"

#include "base/ascii.hpp"
#include "base/text.hpp"

namespace bimq::sqlite {
namespace {

using Tokens = std::vector<std::string>;

bool is_in_name(char c) { return is_word(c) || !is_ascii(c); }

// Names and keywords in small letters, and single signs. A text is one apostrophe, and a comment nothing.
Tokens tokens_of(std::string_view query) {
  Tokens tokens;
  const auto take_through = [&](std::string_view end) {
    const std::string_view inside = query.substr(1, query.find(end, 1) - 1);
    query.remove_prefix(std::min(query.size(), 1 + inside.size() + end.size()));
    return inside;
  };
  while (!query.empty()) {
    const char first = query[0];
    if (query.starts_with("--") || query.starts_with("/*")) {
      query.remove_prefix(1);
      take_through(first == '-' ? "\n" : "*/");
    } else if (first == '\'') {
      take_through("'");
      tokens.emplace_back("'");
    } else if (first == '"' || first == '`' || first == '[') {
      tokens.push_back(fold_case(take_through(first == '[' ? "]" : std::string_view(&first, 1))));
    } else {
      const size_t size = std::max<size_t>(1, std::ranges::find_if_not(query, is_in_name) - query.begin());
      if (!is_space(first)) tokens.push_back(fold_case(query.substr(0, size)));
      query.remove_prefix(size);
    }
  }
  return tokens;
}

// A COLLATE in the final ORDER BY, where most are, compares nothing that a table sees.
bool has_collate(const Tokens& tokens) {
  bool found = false;
  bool at_top = true;
  for (size_t at = tokens.size(); at-- > 0;) {
    found = found || tokens[at] == "collate";
    at_top = at_top && tokens[at] != ")";
    if (at_top && tokens[at] == "order") found = false;
  }
  return found;
}

// The names in the row value that ends at `close`, without those of tables and functions. None if it is no row value.
Tokens names_in_row_value(const Tokens& tokens, size_t close) {
  Tokens names;
  bool several = false;
  for (size_t at = close, depth = 1; depth > 0 && at-- > 0;) {
    const std::string& token = tokens[at];
    if (token == ")") ++depth;
    if (token == "(") --depth;
    several = several || (token == "," && depth == 1);
    const bool is_name = !token.empty() && !is_digit(token[0]) && is_in_name(token[0]);
    if (is_name && tokens[at + 1] != "." && tokens[at + 1] != "(") names.push_back(token);
  }
  return several ? names : Tokens();
}

}  // namespace

BlindSpots::BlindSpots(std::string_view query, const Tables& tables) {
  const Tokens tokens = tokens_of(query);
  collates_ = has_collate(tokens);
  for (size_t at = 1; at < tokens.size(); ++at) {
    if (tokens[at] != "in" || tokens[at - 1] != ")") continue;
    for (std::string& name : names_in_row_value(tokens, at - 1)) in_row_values_.insert(std::move(name));
  }
  has_alias_ = std::ranges::any_of(in_row_values_, [&](const std::string& name) {
    return std::ranges::none_of(
        tables, [&](const auto& table) { return std::ranges::count(table->columns, name, &TableColumn::name) > 0; });
  });
}

bool BlindSpots::hides_join_on(std::string_view column) const {
  // An id is looked up by its text, to which affinity makes no difference.
  if ((column == "id" || column.ends_with("_id")) && !collates_) return false;
  return has_alias_ || in_row_values_.contains(column);
}

}  // namespace bimq::sqlite

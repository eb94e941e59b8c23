#include "query/diff/sieve.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/suggest.hpp"
#include "base/text.hpp"
#include "query/fields/field.hpp"

namespace bimq::diff {
namespace {

// A row says `class` and `storey_name`, for which a user may write `type` and `storey`.
std::string as_in_rows(const std::string& spelling) {
  const BuiltIn* built_in = find_built_in(name_key(spelling));
  if (built_in == nullptr) return spelling;
  return built_in->name == "type" ? "class" : std::string(built_in->name);
}

bool covers(const FieldPattern& pattern, const Change& change) {
  const bool of_material = change.set == "material" || change.set.starts_with("material[");
  return pattern.matches(name_key(change.set), name_key(change.name)) || (of_material && pattern.text() == "material");
}

}  // namespace

Sieve::Sieve(const View& view, const Arguments& arguments) {
  for (const std::string& word : arguments.list("change")) {
    const auto* const found = std::ranges::find(kKindNames, fold_case(word));
    if (found == kKindNames.end())
      fail_unknown("change", word, std::vector<std::string>(kKindNames.begin(), kKindNames.end()));
    kinds_.push_back(static_cast<Change::Kind>(found - kKindNames.begin()));
  }
  for (const std::string& spelling : arguments.list("only")) {
    const Field allowed(view, spelling);  // "No change" would be a wrong answer about a withheld one.
    only_.emplace_back(as_in_rows(spelling));
  }
  for (const std::string& spelling : arguments.list("ignore")) ignored_.emplace_back(as_in_rows(spelling));
}

bool Sieve::needs_shapes() const {
  return std::ranges::any_of(kinds_, [](Change::Kind kind) { return kind >= Change::Kind::kMoved; });
}

void Sieve::apply(std::vector<Difference>& differences, Answer& answer) const {
  std::map<std::string, bool> wanted_fields;
  std::set<const FieldPattern*> met;
  const auto any_covers = [&](const std::vector<FieldPattern>& patterns, const Change& change) {
    size_t count = 0;
    for (const FieldPattern& pattern : patterns) {
      if (!covers(pattern, change)) continue;
      met.insert(&pattern);
      ++count;
    }
    return count > 0;
  };
  const auto is_unwanted = [&](const Change& change) {
    if (!kinds_.empty() && std::ranges::count(kinds_, change.kind) == 0) return true;
    if (change.kind < Change::Kind::kChanged || (only_.empty() && ignored_.empty())) return false;
    const auto [known, added] = wanted_fields.try_emplace(change.field());
    if (added) known->second = (only_.empty() || any_covers(only_, change)) && !any_covers(ignored_, change);
    return !known->second;
  };
  for (Difference& difference : differences) std::erase_if(difference.changes, is_unwanted);
  std::erase_if(differences, [](const Difference& difference) { return difference.changes.empty(); });

  std::vector<std::string> fields;
  for (const auto& [field, wanted] : wanted_fields) fields.push_back(field);
  for (const FieldPattern& pattern : only_) {
    if (met.contains(&pattern) || fields.empty()) continue;
    answer.note("No field named {} changed. These did: {}.", in_quotes(pattern.text()), join_some(fields, 8));
  }
}

}  // namespace bimq::diff

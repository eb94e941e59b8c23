#include "agent/grounding.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/ascii.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace bimq::agent {
namespace {

using Kind = Mention::Kind;

// The answer's lines, without Markdown's escapes or the numbers of its lists.
std::vector<std::string> lines_of(std::string_view answer) {
  static const RE2 kEscape(R"(\\([_$#*.]))");
  static const RE2 kOrdinal(R"(^([#*|\s]*(\d{1,4})(?:[.)]\**\s|\s*\|)))");
  std::vector<std::string> lines;
  std::set<int> expected = {1};  // Lists nest.
  for (const std::string_view written : split(answer, '\n')) {
    std::string& line = lines.emplace_back(written);
    RE2::GlobalReplace(&line, kEscape, "\\1");
    std::string start;
    if (int ordinal = 0; RE2::PartialMatch(line, kOrdinal, &start, &ordinal) && expected.contains(ordinal)) {
      expected.insert(ordinal + 1);
      line.replace(0, start.size(), "- ");
    }
  }
  return lines;
}

// The lines that start with "Assumption:", and the list under a bare heading "Assumptions".
std::vector<std::string> assumptions_in(const std::vector<std::string>& lines) {
  static const RE2 kDeclared(R"((?i)^[-*#>_\s\x{2022}]*assumptions?(?: \d+)?[*_\s]*(?::[*_\s]*(.*))?$)");
  static const RE2 kItem(R"(^[-*\x{2022}]\s+(.*))");
  std::vector<std::string> found;
  bool under_heading = false;
  for (const std::string& line : lines) {
    std::string text;
    if (RE2::PartialMatch(line, kDeclared, &text)) {
      under_heading = text.empty();
    } else {
      under_heading = under_heading && RE2::PartialMatch(line, kItem, &text);
    }
    if (!text.empty()) found.push_back(std::move(text));
  }
  return found;
}

// Those that head a column or end a list, as in "Width (mm)" and "900 x 2100 mm".
std::vector<UserUnit> units_in(std::string_view answer) {
  std::vector<UserUnit> units;
  for (size_t at = 1; at < answer.size(); ++at) {
    const char before = answer[at - 1];
    if (is_digit(answer[at]) || (before != '(' && before != '[' && before != ' ' && !is_digit(before))) continue;
    const std::optional<UserUnit> unit = unit_at_start(answer.substr(at, 32));
    if (unit && unit->scale != 1 && std::ranges::count(units, unit->scale, &UserUnit::scale) == 0)
      units.push_back(*unit);
  }
  return units;
}

class Checker {
 public:
  Checker(const View& view, const Evidence& evidence, std::string_view answer)
      : view_(view), lines_(lines_of(answer)), units_(units_in(answer)) {
    result_.assumptions = assumptions_in(lines_);
    for (const std::string& assumption : result_.assumptions) assumed_.add_text(assumption);
    seen_ = evidence.seen(assumed_);
  }

  Grounding check() && {
    // Ids first, as their lines may be quoted.
    for (std::string& line : lines_) cite_other_ids(line);
    std::vector<Mention> mentions;
    for (const std::string& line : lines_) std::ranges::move(find_mentions(line), std::back_inserter(mentions));
    for (const Mention& mention : mentions) {
      if (mention.kind == Kind::kId || mention.kind == Kind::kRef) check_id(mention);
    }
    for (const Mention& mention : mentions) {
      if (mention.kind != Kind::kId && mention.kind != Kind::kRef) check_number(mention);
    }
    return std::move(result_);
  }

 private:
  bool cite(std::string_view id) {
    Datum::List rows;
    for (const ElementId element : view_.with_id(id)) rows.push_back(element_row(view_, element));
    if (rows.empty()) {
      for (const Statement& statement : view_.other_statements(id)) {
        rows.push_back(citation(view_, id, statement.place).set("type", statement.ifc_class->name));
      }
    }
    for (const Datum& row : rows) {
      seen_.lines.add(row["line"].number().value_or(0));
      if (cited_.insert(to_json(row)).second) result_.citations.push_back(row);
    }
    return !rows.empty();
  }

  // Some formats' ids have no set form: aim0123, sp-1-Office. Their digits are no numbers, so they are blanked.
  void cite_other_ids(std::string& line) {
    static const RE2 kWord(R"(([\pL\d][\pL\d_$.:-]*[\pL\d_$]))");
    re2::StringPiece rest(line);
    for (re2::StringPiece found; RE2::FindAndConsume(&rest, kWord, &found);) {
      const std::string_view word(found.data(), found.size());
      if (seen_.ids.contains(word) && !std::ranges::all_of(word, is_digit) && cite(word)) {
        std::fill_n(line.begin() + (word.data() - line.data()), word.size(), '_');
      }
    }
  }

  void check_id(const Mention& mention) {
    // "Room #12" is a name, if the model has it so.
    const bool in_text = seen_.words.contains(mention.text) && !seen_.ids.contains(mention.text);
    if (cite(mention.text) || (in_text && !(mention.text.size() == 22 && is_digit(mention.text[0])))) return;
    if (mention.kind == Kind::kRef && seen_.numbers.support(mention)) return;
    reject("id", mention.text, "nothing in the model has this id");
  }

  // The summary and the names hold most small numbers. Where the summary counts doors, "9 doors" needs that count or a
  // call's own.
  [[nodiscard]] bool is_seen(const Mention& mention) const {
    const std::string noun = fold_case(mention.noun);
    Numbers of_noun;
    bool counted = false;
    if (mention.kind == Kind::kCount && !noun.empty() && noun != "element" && noun != "object" && noun != "type") {
      for (const auto& [label, count] : seen_.summary_counts) {
        if (label.find(noun) == std::string::npos) continue;
        of_noun.add(count);
        counted = true;
      }
    }
    return counted ? of_noun.support(mention) || seen_.counts.support(mention) : seen_.numbers.support(mention, units_);
  }

  void check_number(const Mention& mention) {
    if (is_seen(mention) || assumed_.support(mention, units_)) return;
    if (mention.kind != Kind::kLine) {
      reject("number", mention.text, "it is in no tool result, nor the question, nor a declared assumption");
    } else if (!seen_.lines.support(mention)) {
      reject("line", mention.text, "no tool result cites this line");
    }
  }

  void reject(std::string_view kind, std::string_view text, std::string_view reason) {
    if (!rejected_.emplace(text).second) return;
    result_.unsupported.push_back(Datum::object().set("kind", kind).set("text", text).set("reason", reason));
  }

  const View& view_;
  std::vector<std::string> lines_;
  std::vector<UserUnit> units_;
  Numbers assumed_;
  Evidence::Seen seen_;
  std::set<std::string> cited_;
  std::set<std::string> rejected_;
  Grounding result_;
};

}  // namespace

Grounding ground(std::string_view answer, const Evidence& evidence, const View& view) {
  return Checker(view, evidence, answer).check();
}

}  // namespace bimq::agent

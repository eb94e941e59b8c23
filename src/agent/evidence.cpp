#include "agent/evidence.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "base/ascii.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace bimq::agent {
namespace {

std::vector<double> literals_in(std::string_view code) {
  static const RE2 kNumber(R"((?:^|[^\w.])(\d+(?:\.\d+)?(?:[eE][-+]?\d+)?))");
  std::vector<double> numbers;
  re2::StringPiece rest(code);
  for (double number = 0; RE2::FindAndConsume(&rest, kNumber, &number);) numbers.push_back(number);
  return numbers;
}

// Takes what a reply shows, less the numbers that only repeat its call.
class Harvest {
 public:
  Harvest(Evidence::Seen& seen, std::string_view call_text) : seen_(seen) {
    for (const double literal : literals_in(call_text)) echoes_.add(literal);
    echoes_.add_text(call_text);  // For those in a string: '1,250 doors', 'EI90'.
  }

  // A primitive's rows and figures come from the model, but its sentences may quote the call.
  void take_reply(const Datum& reply, bool free_form) {
    rows_ = true;
    figures_echo_ = free_form;
    is_summary_ = reply["query"].text() == "model_summary";
    take(reply["rows"]);
    rows_ = false;
    for (const char* part : {"summary", "notes"}) take(reply[part]);
    if (!free_form || reply["total"] != Datum(1)) take_figure(reply["total"].number().value_or(0), "total");
    if (!reply["policy"]["name"].is_null()) take(reply["policy"]["elements_withheld"]);
  }

  void take_text(std::string_view text) {
    if (std::ranges::none_of(text, is_digit)) return;
    for (Mention& mention : find_mentions(text)) {
      if (mention.kind == Mention::Kind::kId || mention.kind == Mention::Kind::kRef) {
        seen_.words.emplace(mention.text);
        continue;
      }
      if ((figures_echo_ || !rows_) &&
          std::ranges::any_of(mention.readings, [&](const Mention::Reading& one) { return echoes_.has(one.value); })) {
        continue;
      }
      (mention.kind == Mention::Kind::kLine ? seen_.lines : seen_.numbers).add(mention);
      const bool in_name = is_summary_ || (rows_ && !figures_echo_ && mention.text.size() < text.size());
      if (!in_name && mention.kind > Mention::Kind::kLabel) seen_.counts.add(mention);
    }
  }

 private:
  static bool is_named(std::string_view key, std::string_view name) {
    return key.ends_with(name) && (key.size() == name.size() || key[key.size() - name.size() - 1] == '_');
  }

  void take_figure(double figure, std::string_view key) {
    // There are so many lines that they would support any count.
    if (is_named(key, "line")) return seen_.lines.add(figure);
    seen_.numbers.add(figure);
    if (is_summary_) return static_cast<void>(seen_.summary_counts.emplace_back(fold_case(key), figure));
    seen_.counts.add(figure);
  }

  void take(const Datum& value, std::string_view key = {}) {
    if (const std::optional<double> number = value.number()) {
      if (!figures_echo_ || !echoes_.has(*number)) take_figure(*number, key);
    } else if (const Datum::List* items = value.items()) {
      for (const Datum& item : *items) take(item, key);
    } else if (const Datum::Members* members = value.members()) {
      for (const auto& [name, member] : *members) {
        take_text(name);
        take(member, is_summary_ && name == "count" ? members->front().second.text() : name);
      }
    } else if (is_named(key, "id") || is_named(key, "ref")) {
      seen_.ids.emplace(value.text());
    } else {
      take_text(value.text());
    }
  }

  Evidence::Seen& seen_;
  Numbers echoes_;
  bool is_summary_ = false;
  bool rows_ = false;
  bool figures_echo_ = false;
};

// Blanks the literals that cannot reach a result: one that is compared with, a position, a count of digits, and the 0
// and 1 of a counter.
std::string without_inert_literals(std::string code, bool sql) {
  static const RE2 kInert(
      R"((?i)(?:[<>]=?|[=~!]=|\b(?:limit|offset|like)\b)\s*(?:-?[\d.]+|'[^']*')|\bby\s+\d+(?:\s*,\s*\d+)*)"
      R"(|\bbetween\s+[\d.]+\s+and\s+[\d.]+|\[\d+\]|%[-\d.]+[dfgs]|,\s*\d\s*\)|\bfor\s+\w+\s*=\s*\d)"
      R"(|(?:=|\b(?:or|then|else))\s*0\b[^.]|(?:\+|\bthen)\s*1\b[^.]|\bbim\.(?:select|element)\s*(?:\([^)]*\)|\{[^}]*\}))");
  static const RE2 kSqlInert(R"((?i)=\s*(?:-?[\d.]+|'[^']*')|\bin\s*\([^()]*\)|\bcount\(1\))");
  RE2::GlobalReplace(&code, kInert, " ");
  if (sql) RE2::GlobalReplace(&code, kSqlInert, " ");
  return code + '\n';
}

// A change of unit, a share or a half needs no source.
bool is_plain_factor(double value) {
  constexpr std::array kFactors = {0.0, 1.0, 2.0, 0.5, 10.0, 100.0, 1e3, 1e6, 1e9, 0.01, 1e-3, 180.0};
  return std::ranges::count(kFactors, value) > 0;
}

}  // namespace

void Evidence::add_question(std::string_view question) {
  Harvest(seen_, {}).take_text(question);
  seen_.numbers.add_text(question);
}

void Evidence::add(const Finding& finding) {
  static const RE2 kReadsTable(
      R"((?i)\bprop\s*\(|\b(?:from|join)\s+"?(?:elements|\w*properties|attributes|materials|layers|relations|classifications|systems)\b)");
  static const RE2 kReadsModel(R"(\b(?:bim|tools)\b)");
  std::string call_text;
  bool read_model = true;
  if (finding.tool == "sql") {
    const std::string query = plain_text(finding.arguments["query"]);
    call_text = without_inert_literals(query, true);
    read_model = RE2::PartialMatch(query, kReadsTable);
  } else if (finding.tool == "run") {
    // Even one that failed may have set a global.
    const std::string code = plain_text(finding.arguments["code"]);
    call_text = session_text_ += without_inert_literals(code, false);
    session_read_model_ |= RE2::PartialMatch(code, kReadsModel);
    read_model = session_read_model_;
  } else {
    call_text = to_json(finding.arguments);
  }
  if (finding.failed() || finding.tool == "docs") return;
  if (!read_model) return sums_.push_back({std::move(call_text), finding.reply});
  Harvest(seen_, call_text).take_reply(finding.reply, finding.tool == "sql" || finding.reply["query"].text() == "run");
}

Evidence::Seen Evidence::seen(const Numbers& assumed) const {
  Seen all = seen_;
  for (const Sum& sum : sums_) {
    const auto is_known = [&](double literal) {
      const Mention rounded{.readings = {{.value = literal, .step = 0.01}}};
      return is_plain_factor(literal) || assumed.has(literal) || all.numbers.support(rounded);
    };
    if (std::ranges::all_of(literals_in(sum.text), is_known)) Harvest(all, sum.text).take_reply(sum.reply, true);
  }
  return all;
}

}  // namespace bimq::agent

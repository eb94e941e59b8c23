#include "eval/report/questions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/json.hpp"
#include "base/text.hpp"
#include "eval/grades.hpp"
#include "query/arguments.hpp"
#include "render/markup.hpp"

namespace bimq::eval {
namespace {

constexpr std::string_view kControls =
#include "embedded/report.html.inc"
    ;

// Holds each text once: cells repeat the questions, and many of the calls.
class Texts {
 public:
  size_t index_of(const Datum& value) {
    std::string text = value.members() != nullptr ? to_json(value) : plain_text(value);
    std::erase(text, '\r');
    const auto [found, first] = positions_.try_emplace(std::move(text), texts_.size());
    if (first) texts_.emplace_back(printable_lines(found->first));
    return found->second;
  }

  Datum::List take() { return std::move(texts_); }

 private:
  std::unordered_map<std::string, size_t> positions_;
  Datum::List texts_;
};

std::string_view outcome_of(const Datum& record) {
  if (record["status"].text() != "answered") return record["status"].text();
  return is_correct(record) ? "correct" : "wrong";
}

// A line for each item.
Datum lines_of(const Datum& list, std::string (*describe)(const Datum&)) {
  if (list.items() == nullptr) return list;
  std::vector<std::string> lines;
  for (const Datum& item : *list.items())
    lines.push_back(item.members() != nullptr ? describe(item) : plain_text(item));
  return join(lines, "\n");
}

std::string describe_citation(const Datum& citation) {
  return fmt::format("{}  {}:{}", plain_text(citation["id"]), citation["source"].text(), plain_text(citation["line"]));
}

std::string describe_claim(const Datum& claim) {
  return fmt::format("{}: {}", claim["text"].text(), claim["reason"].text());
}

Datum grounding_of(const Datum& record) {
  const std::optional<bool> grounded = parse_flag(plain_text(record["grounded"]));
  if (!grounded || record["status"].text() != "answered") return {};
  return *grounded ? "grounded" : "not grounded";
}

// Each value, in the calls too, is an index into the texts.
Datum entry_of(const CellRecords& cell, const Datum& record, Texts& texts) {
  Datum entry = Datum::object();
  const auto add = [&](std::string_view key, const Datum& value) { entry.add(key, texts.index_of(value)); };
  add("cell", cell.name);
  add("outcome", outcome_of(record));
  add("grounding", grounding_of(record));
  for (const char* key : {"id", "category", "project", "question", "reference", "answer", "reason", "error", "judge",
                          "justification", "steps"}) {
    add(key, record[key]);
  }
  for (const std::string_view criterion : kCriteria) add(criterion, record[criterion]);
  for (const char* key : {"input_tokens", "output_tokens", "seconds"}) add(key, record["usage"][key]);
  add("citations", lines_of(record["citations"], describe_citation));
  add("unsupported", lines_of(record["unsupported"], describe_claim));

  Datum calls = Datum::list();
  if (const Datum::List* made = record["calls"].items()) {
    for (const Datum& call : *made) {
      Datum::List parts;
      for (const char* key : {"tool", "arguments", "result", "failed"}) parts.emplace_back(texts.index_of(call[key]));
      calls.push(std::move(parts));
    }
  }
  entry.add("calls", std::move(calls));
  return entry;
}

}  // namespace

std::string questions_markup(const std::vector<CellRecords>& cells) {
  // By question, so that the cells' answers to it stand together.
  std::vector<std::pair<const CellRecords*, const Datum*>> records;
  for (const CellRecords& cell : cells) {
    for (const Datum& record : cell.rows) records.emplace_back(&cell, &record);
  }
  std::ranges::stable_sort(records, [](const auto& a, const auto& b) { return precedes(*a.second, *b.second); });
  Texts texts;
  Datum::List entries;
  for (const auto& [cell, record] : records) entries.push_back(entry_of(*cell, *record, texts));
  return std::string(kControls) +
         html_data("records", Datum::object().set("entries", std::move(entries)).set("texts", texts.take()));
}

}  // namespace bimq::eval

#include "eval/grades.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "query/arguments.hpp"

namespace bimq::eval {
namespace {

std::string status_of(const Row& row) {
  // As the paper's judge writes it.
  const std::optional<bool> abstained = parse_flag(row.text({"abstention", "abstained"}));
  if (abstained && row.text({"status"}).empty()) return *abstained ? "abstained" : "answered";
  return read_status(row);
}

}  // namespace

std::string read_status(const Row& row) {
  std::string status = fold_case(row.text({"status"}));
  if (status == "answered" || status == "abstained" || status == "error") return status;
  throw row.error(fmt::format("status must be answered, abstained or error, not {}", in_quotes(status)));
}

Datum read_grade(const Row& row) {
  Datum grade = row.cells;
  for (const char* name : {"cell", "id", "category", "project"}) grade.set(name, row.label(name));
  if (grade["id"].text().empty()) throw row.error("this grade has no id");
  const std::string status = status_of(row);
  merge_into(grade, ungraded(status));
  if (status != "answered") return grade;
  for (const std::string_view criterion : kCriteria) {
    const std::string value = fold_case(row.text({criterion}));
    if (const std::optional<bool> passed = parse_flag(value)) {
      grade.set(criterion, *passed ? "yes" : "no");
    } else if (value != "na" && value != "n/a") {
      throw row.error(fmt::format("{} must be yes, no or na, not {}", criterion, in_quotes(value)));
    }
  }
  return grade;
}

Datum ungraded(std::string_view status) {
  Datum grade = Datum::object().set("status", status);
  for (const std::string_view criterion : kCriteria) grade.set(criterion, "na");
  return grade;
}

bool is_correct(const Datum& grade) {
  return grade["status"].text() == "answered" &&
         std::ranges::all_of(kCriteria, [&](std::string_view criterion) { return grade[criterion].text() == "yes"; });
}

void merge_into(Datum& record, const Datum& from) {
  if (from.members() == nullptr) return;
  for (const auto& [name, value] : *from.members()) record.set(name, value);
}

}  // namespace bimq::eval

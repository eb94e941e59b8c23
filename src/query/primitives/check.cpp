#include <algorithm>
#include <array>
#include <memory>

#include "base/activity.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "query/ids/outcome.hpp"
#include "query/ids/subclasses.hpp"
#include "query/place_text.hpp"
#include "query/primitives/all.hpp"

namespace bimq {
namespace {

using ids::Outcome;
using ids::Specification;

// Rows are made from this on demand, and judged again for their words.
struct Report {
  ids::Rules rules;
  std::vector<Outcome> outcomes;
  std::vector<size_t> first_rows;                   // For each outcome.
  std::vector<std::vector<std::string>> sentences;  // For each requirement of each.
};

const char* word_for(ids::Status status) {
  constexpr std::array kWords = {"skipped", "pass", "not_checkable", "fail"};
  return kWords.at(static_cast<size_t>(status));
}

Datum subject_row(const View& view, const ids::Subject& subject) {
  if (subject.resource == nullptr) return element_row(view, subject.element);
  const Element& record = *subject.record;
  Datum row = citation(view, record.id.empty() ? view.name_of_ref(record.ref) : record.id, record.place());
  row.add("type", record.ifc_class->name).add("name", Datum::text_or_null(record.name));
  return row.add("tag", {}).add("storey_name", {});
}

Datum row_of_no_subject(const View& view) {
  Datum row = citation(view, {}, {});
  for (auto& [key, value] : *row.members()) value = Datum();
  return row.add("type", {}).add("name", {}).add("tag", {}).add("storey_name", {});
}

Datum failure_row(const View& view, const Report& report, size_t position) {
  const auto index =
      static_cast<size_t>(std::ranges::upper_bound(report.first_rows, position) - report.first_rows.begin()) - 1;
  const Specification& specification = report.rules.specifications[index];
  const Outcome& outcome = report.outcomes[index];
  const auto [subject, requirement] = outcome.failures[position - report.first_rows[index]];
  const bool whole = requirement == Outcome::kWhole;
  const bool lacking = subject == Outcome::kWhole;
  ids::Finding finding{.sentence = lacking ? "There is none." : "This is one."};
  if (!whole) outcome.requirements[requirement].judge(outcome.subjects[subject], &finding);

  Datum row = lacking ? row_of_no_subject(view) : subject_row(view, outcome.subjects[subject]);
  row.members()->reserve(row.members()->size() + 9);
  row.add("specification", specification.name)
      .add("specification_index", index + 1)
      .add("requirement_index", whole ? Datum() : Datum(requirement + 1))
      .add("required", whole ? report.sentences[index].back() : report.sentences[index][requirement])
      .add("found", std::move(finding.sentence));
  cite_value(view, row, "match", finding.place);
  return row;
}

// Those of its requirements, and then that of its applicability.
std::vector<std::string> sentences_of(const Specification& specification) {
  std::vector<std::string> all;
  std::ranges::transform(specification.requirements, std::back_inserter(all), ids::requirement_sentence);
  const bool prohibited = specification.cardinality == ids::Cardinality::kProhibited;
  all.push_back(fmt::format("There must be {} that {}.", prohibited ? "nothing" : "something",
                            ids::applicability_phrase(specification)));
  return all;
}

Datum summary_of(const Report& report, size_t index) {
  const Specification& specification = report.rules.specifications[index];
  const Outcome& outcome = report.outcomes[index];
  Datum requirements = Datum::list();
  for (size_t at = 0; at < outcome.requirements.size(); ++at) {
    const Outcome::Requirement& one = outcome.requirements[at];
    requirements.push(Datum::object()
                          .set("required", report.sentences[index][at])
                          .set("instructions", Datum::text_or_null(specification.requirements[at].instructions))
                          .set("line", specification.requirements[at].line)
                          .set("status", word_for(one.status))
                          .set("reason", Datum::text_or_null(one.reason))
                          .set("passed", one.passed)
                          .set("passed_unfilled", one.passed_unfilled)
                          .set("failed", one.failed));
  }
  return Datum::object()
      .set("index", index + 1)
      .set("name", specification.name)
      .set("identifier", Datum::text_or_null(specification.identifier))
      .set("description", Datum::text_or_null(specification.description))
      .set("instructions", Datum::text_or_null(specification.instructions))
      .set("line", specification.line)
      .set("status", word_for(outcome.status))
      .set("reason", Datum::text_or_null(outcome.reason))
      .set("applicable", outcome.subjects.size())
      .set("passed", outcome.passed)
      .set("passed_unfilled", outcome.passed_unfilled)
      .set("failed", outcome.failed)
      .set("requirements", std::move(requirements));
}

void note_unfilled(const View& view, const Outcome& outcome, size_t number, Answer& answer) {
  for (size_t at = 0; at < outcome.requirements.size(); ++at) {
    const Outcome::Requirement& one = outcome.requirements[at];
    if (one.passed_unfilled == 0) continue;
    const ids::Subject& subject = outcome.subjects[one.first_unfilled];
    ids::Finding finding{.worded = false};
    one.judge(subject, &finding);
    const ids::Unfilled example = finding.unfilled.value_or(ids::Unfilled{.place = subject.record->place()});
    answer.note(
        "{} passed requirement {} of specification {} only on an unfilled value, which IDS counts as a value: {} of {} "
        "is {} ({}).",
        counted(one.passed_unfilled, "element"), at + 1, number, example.name, subject_row(view, subject)["id"].text(),
        ids::described_value(example.value), place_text(view, example.place));
  }
}

void note_versions(const View& view, const ids::Rules& rules, Answer& answer) {
  const std::string_view release = view.facts().schema->name();
  const auto count = std::ranges::count_if(rules.specifications, [&](const Specification& one) {
    return std::ranges::none_of(one.versions,
                                [&](std::string_view version) { return split(version, '_')[0] == release; });
  });
  if (count == 0) return;
  answer.note("{} of the specifications name other releases of IFC than the model's {}, and were checked all the same.",
              count, release);
}

void note_formats(const View& view, Answer& answer) {
  for (const FileFacts* file : view.files()) {
    if (file->repertoire == nullptr) continue;
    answer.note("{} is not IFC: its elements were checked in the IFC classes and sets that bimq gives them.",
                file->format);
  }
}

Answer run_check(const View& view, const Arguments& arguments) {
  const std::string_view text = arguments.text("rules");
  if (text.size() > limits::kRequestBytes) throw usage_error("rules have at most {} bytes", limits::kRequestBytes);
  if (!arguments.has("rules_name") && text.find('<') == std::string_view::npos) {
    throw usage_error("rules must be the XML of an IDS; for a file, run bimq check MODEL RULES.ids");
  }
  const auto report = std::make_shared<Report>();
  report->rules =
      ids::read_rules(text, std::string(arguments.has("rules_name") ? arguments.text("rules_name") : "rules"));

  Answer answer;
  ids::Status status = ids::Status::kPass;
  Datum specifications = Datum::list();
  for (const Specification& specification : report->rules.specifications) {
    Activity::checkpoint();
    const Outcome& outcome = report->outcomes.emplace_back(view, specification);
    report->sentences.push_back(sentences_of(specification));
    report->first_rows.push_back(std::exchange(answer.row_count, answer.row_count + outcome.failures.size()));
    specifications.push(summary_of(*report, report->outcomes.size() - 1));
    status = std::max(status, outcome.status);
    answer.flaws.add(outcome.flaws);
    note_unfilled(view, outcome, report->outcomes.size(), answer);
    ids::note_subclasses(view, specification, report->outcomes.size(), answer);
  }
  answer.summary.set("title", report->rules.title)
      .set("status", word_for(status))
      .set("specifications", std::move(specifications));
  note_versions(view, report->rules, answer);
  note_formats(view, answer);
  answer.row = [&view, report](size_t at) { return failure_row(view, *report, at); };
  return answer;
}

}  // namespace

Primitive ids_check() {
  return {
      .name = "check",
      .description = "Checks the model against an IDS 1.0. A row for each failing element and requirement.",
      .example = R"(rules='<ids xmlns="http://standards.buildingsmart.org/IDS"><info><title>Doors</title></info>)"
                 R"(<specifications><specification name="Fire" ifcVersion="IFC4"><applicability><entity><name>)"
                 R"(<simpleValue>IFCDOOR</simpleValue></name></entity></applicability><requirements><property>)"
                 R"(<propertySet><simpleValue>Pset_DoorCommon</simpleValue></propertySet><baseName><simpleValue>)"
                 R"(FireRating</simpleValue></baseName></property></requirements></specification></specifications>)"
                 R"(</ids>')",
      .parameters = {{.name = "rules", .description = "Its XML; over MCP also an .ids file's path", .required = true},
                     {.name = "rules_name", .description = "What errors call it"}},
      .run = run_check,
      .rows_have_members = false};
}

}  // namespace bimq

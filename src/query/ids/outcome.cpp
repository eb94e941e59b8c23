#include "query/ids/outcome.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "query/ids/limits.hpp"
#include "query/ids/subjects.hpp"
#include "query/ids/unstated.hpp"
#include "query/ids/withheld.hpp"

namespace bimq::ids {
namespace {

constexpr size_t kGrain = 512;
constexpr const char* kPartial = "The policy may withhold some of what this applies to; the counts are of the rest.";

bool satisfies(Match match, Cardinality cardinality) {
  if (cardinality == Cardinality::kOptional) return match != Match::kDifferent;
  return (match == Match::kMatches) == (cardinality == Cardinality::kRequired);
}

}  // namespace

Outcome::Outcome(const View& view, const Specification& specification) {
  for (const Facet& facet : specification.applicability) {
    if (reason.empty()) reason = why_not_checkable(view, specification, facet);
  }
  if (!reason.empty()) {
    status = Status::kNotCheckable;
    reason += " What this applies to cannot be told.";
    requirements.assign(specification.requirements.size(), {.status = status, .reason = reason});
    return;
  }
  subjects = find_subjects(view, specification);
  for (const Facet& facet : specification.requirements) {
    Requirement& one = requirements.emplace_back(Requirement{.reason = why_not_checkable(view, specification, facet)});
    if (one.reason.empty() && !subjects.empty()) one.judge = judge_for(view, facet, subjects);
  }
  judge_subjects(specification);
  conclude(specification, may_hide_subjects(view, specification) ? kPartial : why_unstated(view, specification));
}

void Outcome::judge_subjects(const Specification& specification) {
  if (subjects.size() * requirements.size() > kMostJudgements) {
    throw usage_error("the specification on line {} has more pairs of element and requirement than the limit of {}",
                      specification.line, kMostJudgements);
  }
  std::vector<Finding> pieces((subjects.size() / kGrain) + 1, {.worded = false});
  std::vector<std::vector<Failure>> unfilled(pieces.size());
  failures =
      parallel_collect<Failure>(subjects.size(), kGrain, [&](size_t begin, size_t end, std::vector<Failure>& out) {
        Finding* finding = &pieces[begin / kGrain];
        for (auto subject = static_cast<uint32_t>(begin); subject < end; ++subject) {
          if (specification.cardinality == Cardinality::kProhibited) out.push_back({subject, kWhole});
          for (uint32_t at = 0; at < requirements.size(); ++at) {
            const Judge& judge = requirements[at].judge;
            const Cardinality cardinality = specification.requirements[at].cardinality;
            finding->unfilled.reset();
            if (judge && !satisfies(judge(subjects[subject], finding), cardinality)) {
              out.push_back({subject, at});
            } else if (finding->unfilled && cardinality == Cardinality::kRequired) {
              unfilled[begin / kGrain].push_back({subject, at});
            }
          }
        }
      });
  for (const Finding& piece : pieces) flaws.add(piece.flaws);
  for (size_t at = 0; at < failures.size(); ++at) {
    if (at == 0 || failures[at].subject != failures[at - 1].subject) ++failed;
    if (failures[at].requirement != kWhole) ++requirements[failures[at].requirement].failed;
  }
  count_unfilled(unfilled);
}

void Outcome::count_unfilled(std::span<const std::vector<Failure>> pieces) {
  uint32_t last = kWhole;
  for (const std::vector<Failure>& piece : pieces) {
    for (const auto [subject, at] : piece) {
      if (requirements[at].passed_unfilled++ == 0) requirements[at].first_unfilled = subject;
      if (subject != last && !std::ranges::binary_search(failures, subject, {}, &Failure::subject)) ++passed_unfilled;
      last = subject;
    }
  }
}

// A failure that can be seen stands whatever is hidden. A pass does not.
void Outcome::conclude(const Specification& specification, const std::string& gap) {
  const bool partial = !gap.empty();
  passed = subjects.size() - failed;
  reason = gap;
  for (Requirement& one : requirements) {
    const bool checked = one.reason.empty();
    if (checked) one.passed = subjects.size() - one.failed;
    if (checked && partial) one.reason = gap;
    if (subjects.empty()) one.status = Status::kSkipped;
    if (!one.reason.empty()) one.status = Status::kNotCheckable;
    if (one.failed > 0) one.status = Status::kFail;
    if (checked) continue;
    passed = passed_unfilled = 0;
    if (reason.find(one.reason) == std::string::npos) reason += (reason.empty() ? "" : " ") + one.reason;
  }
  if (!reason.empty()) status = Status::kNotCheckable;
  if (failed > 0) status = Status::kFail;
  if (!subjects.empty() || partial || specification.cardinality == Cardinality::kProhibited) return;
  if (specification.cardinality == Cardinality::kRequired) {
    status = Status::kFail;
    reason = "It is required, but nothing in the model is applicable.";
    failures.push_back({kWhole, kWhole});
  } else if (status == Status::kPass) {
    status = Status::kSkipped;
    reason = "It is optional, and nothing in the model is applicable.";
  }
}

}  // namespace bimq::ids

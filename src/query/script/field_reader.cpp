#include "query/script/field_reader.hpp"

#include <algorithm>

#include "query/fields/column.hpp"

namespace bimq::lua {
namespace {

constexpr size_t kReportedFields = 40;
// A script that looks at a few elements of a large selection should not wait for all of them.
constexpr size_t kSingleLoads = 16;

}  // namespace

void FieldReader::expect(std::span<const ElementId> elements) {
  for (const ElementId element : elements) {
    if (ever_expected_.insert(element).second) expected_.push_back(element);
  }
}

void FieldReader::load() {
  if (expected_.size() <= kSingleLoads || ++loads_ <= kSingleLoads) return;
  view_.load_properties(expected_);
  expected_.clear();
  loads_ = 0;
}

std::span<const Found> FieldReader::find(ElementId element, std::string_view spelling) {
  auto use = uses_.find(spelling);
  if (use == uses_.end() && uses_.size() < kReportedFields) {
    use = uses_.emplace(spelling, Use{.field = Field(view_, spelling)}).first;
  }
  std::optional<Field> unreported;
  const Field& field = use != uses_.end() ? use->second.field : unreported.emplace(view_, spelling);
  if (use != uses_.end()) use->second.elements.insert(element);
  if (field.built_in() == nullptr || field.built_in()->load != nullptr) load();

  FlawTally reported_later;
  field.find(element, found_, reported_later);
  found_.erase(std::ranges::find_if(found_, &Found::unfilled), found_.end());
  if (field.built_in() == nullptr || !field.built_in()->many) {
    return std::span(found_).first(std::min<size_t>(found_.size(), 1));
  }
  // As a Column has them.
  std::ranges::stable_sort(found_, {}, [](const Found& found) { return found.value.text(); });
  found_.erase(std::ranges::unique(found_, {}, &Found::value).begin(), found_.end());
  return found_;
}

void FieldReader::report(Answer& answer) const {
  for (const auto& [spelling, use] : uses_) {
    Selection read{.elements = {use.elements.begin(), use.elements.end()}, .label = "read by the script"};
    std::ranges::sort(read.elements);
    const Column column(use.field, read.elements);
    if (use.field.built_in() == nullptr || use.field.built_in()->computed()) {
      column.report(read, answer);
    } else {
      column.report_doubts(read.elements, answer);
    }
  }
  if (uses_.size() == kReportedFields) {
    answer.note("Missing and doubtful values are noted for the first {} fields that a script reads.", kReportedFields);
  }
}

}  // namespace bimq::lua

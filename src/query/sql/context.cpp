#include "query/sql/context.hpp"

#include <algorithm>

#include "base/json.hpp"

namespace bimq::sqlite {
namespace {

void give_text(sqlite3_context* call, std::string_view text) {
  sqlite3_result_text64(call, text.empty() ? "" : text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
}

// For View::derived: a script may run a statement for each element.
struct RepeatedIds {
  explicit RepeatedIds(const View& view)
      : any(std::ranges::any_of(view.elements(),
                                [&](ElementId one) { return view[one].flaws.has(Flaw::kDuplicateId); })) {}
  bool any;
};

}  // namespace

bool Context::repeats_id(ElementId element) const {
  const Element& record = view[element];
  if (view.has_several_files() && record.id.starts_with('#')) return true;  // Any file may have that ref.
  if (!record.flaws.has(Flaw::kDuplicateId) && !view.has_several_files()) return false;
  if (element == 0 || (view.has_several_files() && view[element - 1].id != record.id)) return false;
  const std::span<const ElementId> all = view.elements();
  const auto at = std::ranges::lower_bound(all, element);
  return at != all.begin() && view[*(at - 1)].id == record.id;
}

std::string_view Context::id_of(ElementId element, std::string& scratch) const {
  if (!repeats_id(element)) return view[element].id;
  return scratch = view.name_of_ref(view[element].ref);
}

Value Context::line_of(ElementId element, Place place) {
  if (place.line == 0) return {};
  if (view.lines_need_source()) {
    const auto [given, added] = lines_given_.try_emplace({element, place.line}, place.ref);
    if (added) budget.hold(2 * sizeof(*given));
    if (given->second != place.ref && given->second != 0) {
      const Origin first = view.origin_of(given->second);
      const Origin second = view.origin_of(place.ref);
      if (first.file != second.file || first.sheet != second.sheet) given->second = 0;
    }
  }
  return Value::of_integer(place.line);
}

uint64_t Context::ref_of_line(ElementId element, double line) const {
  const auto given = lines_given_.find({element, line});
  return given != lines_given_.end() ? given->second : 0;
}

ElementId Context::element_named(std::string_view id) const {
  if (latest != kNoElement && view[latest].id == id && !repeats_id(latest)) return latest;
  if (id.starts_with('#') || (view.has_several_files() && id.find('#') != std::string_view::npos)) {
    const std::vector<ElementId> found = view.with_id(id);
    return found.empty() || (found.size() > 1 && view.refs_named(id).size() > 1) ? kNoElement : found[0];
  }
  const std::span<const ElementId> all = view.elements();
  const auto at = std::ranges::lower_bound(all, id, {}, [&](ElementId element) { return view[element].id; });
  return at != all.end() && view[*at].id == id ? *at : kNoElement;
}

void Context::note(std::string text) {
  if (std::ranges::count(answer.notes, text) == 0) answer.notes.push_back(std::move(text));
}

void Context::note_repeated_ids() {
  if (view.derived<RepeatedIds>().any) {
    note(fmt::format(
        "So that no join counts twice, an element that repeats {} has its #ref as `id`; `global_id` is as stored.",
        view.id_word() == "id" ? "an id" : "a GlobalId"));
  }
}

void Context::rethrow_failure() const {
  if (failure_) std::rethrow_exception(failure_);
}

void give(sqlite3_context* call, const Value& value) {
  switch (value.kind()) {
    case Value::Kind::kNone:
    case Value::Kind::kRedacted: sqlite3_result_null(call); break;
    case Value::Kind::kBoolean: sqlite3_result_int(call, value.boolean() == true ? 1 : 0); break;
    case Value::Kind::kInteger: sqlite3_result_int64(call, *value.datum().integer()); break;
    case Value::Kind::kReal: sqlite3_result_double(call, value.number().value_or(0)); break;
    case Value::Kind::kText: give_text(call, value.text()); break;
    case Value::Kind::kList:
    case Value::Kind::kRange: give_text(call, to_json(value.datum())); break;
  }
}

}  // namespace bimq::sqlite

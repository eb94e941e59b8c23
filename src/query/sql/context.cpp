#include "query/sql/context.hpp"

#include <algorithm>

#include "base/json.hpp"

namespace bimq::sqlite {
namespace {

void give_text(sqlite3_context* call, std::string_view text) {
  sqlite3_result_text64(call, text.empty() ? "" : text.data(), text.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
}

}  // namespace

std::string_view Context::id_of(ElementId element, std::string& scratch) const {
  const Element& record = view[element];
  if (!record.flaws.has(Flaw::kDuplicateId)) return record.id;
  const std::span<const ElementId> all = view.elements();
  const auto at = std::ranges::lower_bound(all, element);
  if (at == all.begin() || view[*(at - 1)].id != record.id) return record.id;
  return scratch = ref_text(record.ref);
}

ElementId Context::element_named(std::string_view id) const {
  if (latest != kNoElement && view[latest].id == id && !view[latest].flaws.has(Flaw::kDuplicateId)) return latest;
  if (id.starts_with('#')) {
    const std::vector<ElementId> found = view.with_id(id);
    return found.empty() ? kNoElement : found[0];
  }
  const std::span<const ElementId> all = view.elements();
  const auto at = std::ranges::lower_bound(all, id, {}, [&](ElementId element) { return view[element].id; });
  return at != all.end() && view[*at].id == id ? *at : kNoElement;
}

void Context::note(std::string text) {
  if (std::ranges::count(answer.notes, text) == 0) answer.notes.push_back(std::move(text));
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

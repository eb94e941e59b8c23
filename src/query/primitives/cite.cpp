#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "policy/policy.hpp"
#include "query/place_text.hpp"
#include "query/primitives/all.hpp"

namespace bimq {
namespace {

// The line or row, if the text ends as FILE:LINE does.
std::optional<uint64_t> cited_line(std::string_view id) {
  const size_t colon = id.rfind(':');
  return colon != std::string_view::npos ? parse_unsigned(id.substr(colon + 1)) : std::nullopt;
}

// Those with that id or #ref; if there are none, those that start at that place. `named` tells which of their records.
std::vector<ElementId> cited_elements(const View& view, std::string_view id,
                                      const std::function<bool(const Element*)>& named) {
  std::vector<ElementId> elements = view.with_id(id);
  if (!elements.empty() || !cited_line(id)) return elements;
  std::ranges::copy_if(view.elements(), std::back_inserter(elements),
                       [&](ElementId element) { return std::ranges::any_of(view.records_of(element), named); });
  return elements;
}

[[noreturn]] void fail_not_found(const View& view, std::string_view id) {
  // Ids have no near misses but those that a shell or a careless copy makes: cut short, or in another letter case.
  std::vector<std::string> near;
  for (const ElementId element : view.elements()) {
    const std::string_view candidate = view[element].id;
    const bool close = id.size() >= 4 && equals_ignoring_case(candidate.substr(0, id.size()), id);
    if (near.size() < 3 && (close || view[element].name == id)) near.emplace_back(candidate);
  }
  if (near.empty() && cited_line(id)) {
    throw Error(ErrorKind::kUsage,
                fmt::format("no element starts at {}; give FILE:LINE or FILE:SHEET:ROW as an element's row has it, or "
                            "for a value its #ref",
                            in_quotes(id)),
                view.facts().name);
  }
  throw Error(ErrorKind::kUsage,
              fmt::format("nothing has the id {}; give {} or a #ref, in single quotes on a command line", in_quotes(id),
                          view.id_word() == "id" ? "an id" : "a GlobalId"),
              view.facts().name, near);
}

Answer run_cite(const View& view, const Arguments& arguments) {
  std::string id(trim(arguments.text("id")));
  if (std::ranges::all_of(id, is_digit) && view.with_id(id).empty()) id.insert(0, "#");
  view.require_one_file(id, /*any_statement=*/true);
  Answer answer;
  Datum::List rows;
  const auto add = [&](Datum row, const Statement& statement) {
    rows.push_back(std::move(row).set("statement", statement.text));
    if (statement.cut_short) answer.note("Only the statement's first {} bytes are shown.", limits::kCitedBytes);
  };
  const std::vector<uint64_t> refs = view.refs_named(id);
  const std::optional<uint64_t> line = cited_line(id);
  const auto is_named = [&](const Element* record) {
    return record->id == id || std::ranges::count(refs, record->ref) > 0 ||
           (line == record->line && place_text(view, record->place()) == id);
  };
  for (const ElementId element : cited_elements(view, id, is_named)) {
    for (const Element* record : view.records_of(element)) {
      if (!is_named(record)) continue;
      if (record == &view[element]) {
        add(element_row(view, element), view.statement_of(element));
      } else if (const std::optional<Statement> statement = view.statement(record->ref)) {
        add(citation(view, record->id, record->place())
                .set("type", record->ifc_class->name)
                .set("name", Datum::text_or_null(record->name)),
            *statement);
      }
    }
  }
  if (rows.empty()) {
    for (const Statement& statement : view.other_statements(id)) {
      add(citation(view, id, statement.place).set("type", statement.ifc_class->name), statement);
    }
  }
  if (rows.empty()) fail_not_found(view, id);
  if (view.policy() != nullptr && (view.policy()->hides_elements() || view.policy()->fields.any())) {
    if (rows[0]["statement"].text().starts_with('#')) {
      answer.note(
          "What the policy withholds is left out of a statement: an attribute reads $ or is absent, and a list is "
          "shorter.");
    } else {
      answer.note("Under this policy a record is not quoted, but written anew from the fields that may be shown.");
    }
  }
  answer.list_rows(std::move(rows));
  return answer;
}

}  // namespace

Primitive cite() {
  return {.name = "cite",
          .description = "The original statement behind a GlobalId or #ref, with its file and line.",
          .example = "id='#1262'",
          .parameters = {{.name = "id", .description = "A GlobalId, #ref or FILE:LINE", .required = true}},
          .run = run_cite};
}

}  // namespace bimq

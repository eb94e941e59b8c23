#include "render/export/contents.hpp"

#include <array>

#include "base/text.hpp"
#include "policy/policy.hpp"

namespace bimq {
namespace {

constexpr TableShape::Type kInteger = TableShape::Type::kInteger;

TableShape models_table() {
  return {.name = "models",
          .columns = {{"source"},
                      {"format"},
                      {"schema"},
                      {"authoring_tool"},
                      {"bytes", kInteger},
                      {"policy"},
                      {"elements_withheld", kInteger},
                      {"error"}}};
}

TableShape notes_table() { return {.name = "notes", .columns = {{"source"}, {"note"}}}; }

Value text(std::string_view words) { return words.empty() ? Value() : Value::of_text(words); }
Value count(uint64_t number) { return Value::of_integer(static_cast<int64_t>(number)); }

}  // namespace

ExportContents::ExportContents(TableSink& sink) : sink_(sink) {
  sink_.turn_to(models_table());
  sink_.turn_to(notes_table());
}

size_t ExportContents::add_model(const View& view, std::string_view name) {
  const Dumped dumped = dump_tables(view, name, sink_);
  const bool joined = view.has_several_files();
  for (const std::string& note : dumped.notes) add_note(joined ? "" : name, note);
  sink_.turn_to(models_table());
  for (const FileFacts* file : view.files()) {
    // The count is the whole model's, and so is given once.
    const Value withheld = file == view.files()[0] ? count(view.elements_withheld()) : Value();
    sink_.add(std::array{text(joined ? file->name : name), text(file->format), text(printable(file->declared_schema)),
                         text(printable(file->authoring_tool)), count(file->bytes),
                         view.policy() != nullptr ? text(view.policy()->name) : Value(), withheld, Value()});
  }
  return dumped.rows;
}

void ExportContents::add_damaged(std::string_view name, std::string_view cause) {
  const TableShape table = models_table();
  std::vector<Value> cells(table.columns.size());
  cells.front() = text(name);
  cells.back() = text(cause);
  sink_.turn_to(table);
  sink_.add(cells);
}

void ExportContents::add_note(std::string_view name, std::string_view note) {
  sink_.turn_to(notes_table());
  sink_.add(std::array{text(name), text(printable(note))});
  ++notes_;
}

}  // namespace bimq

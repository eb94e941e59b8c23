#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "query/sql/context.hpp"

namespace bimq::sqlite {

struct TableColumn {
  enum class Type : uint8_t { kText, kInteger, kReal, kAny };

  std::string_view name;
  Type type = Type::kText;
  bool indexed = false;  // A plan may count on a lookup by it.
  bool groups = false;   // It is text or NULL, reading it notes nothing, and the table's Rows have bookmarks.
};

// That a text column equals one of some texts.
struct Filter {
  size_t column = 0;
  std::vector<std::string> texts;  // Sorted.

  [[nodiscard]] bool admits(std::string_view text) const {
    return texts.size() == 1 ? texts[0] == text : std::ranges::binary_search(texts, text, std::less<>());
  }
  auto operator<=>(const Filter&) const = default;
};

using Filters = std::span<const Filter>;

inline bool admits(Filters filters, size_t column, std::string_view text) {
  return std::ranges::all_of(filters, [&](const Filter& one) { return one.column != column || one.admits(text); });
}

// The way back to a row, without loading the others of its element.
struct Bookmark {
  const PropertySet* set = nullptr;
  const Property* property = nullptr;
  ElementId element = kNoElement;
  uint32_t serial : 31 = 0;
  uint32_t inherited : 1 = 0;
};

// The rows that a table has for one element at a time.
class Rows {
 public:
  Rows() = default;
  Rows(const Rows&) = delete;
  Rows& operator=(const Rows&) = delete;
  virtual ~Rows() = default;

  // Returns how many there are. It may leave out those that fail a filter.
  virtual size_t load(ElementId element, Filters filters) = 0;
  // Any column but `id`. Its text lasts until the next call.
  virtual Value cell(size_t row, size_t column) = 0;
  // The same, but it does not count as read by the statement.
  virtual Value peek(size_t row, size_t column) { return cell(row, column); }
  // What tells a row from the element's others, whatever the filters.
  virtual std::string key(size_t row) { return std::to_string(row); }

  // Only for a table with columns that group.
  [[nodiscard]] virtual Bookmark bookmark(size_t /*row*/) const { return {}; }
  // Makes that the only row.
  virtual void return_to(const Bookmark& /*bookmark*/) {}
};

inline constexpr size_t kStepsPerRow = 50;  // For Budget::spend().

inline bool passes(Rows& rows, size_t row, Filters filters) {
  return std::ranges::all_of(filters, [&](const Filter& filter) {
    const Value value = rows.cell(row, filter.column);
    return value.kind() == Value::Kind::kText && filter.admits(value.text());
  });
}

// A table as one statement sees it. Every row belongs to an element, whose `id` is the first column.
class Table {
 public:
  Table(std::string_view table_name, std::vector<TableColumn> table_columns)
      : name(table_name), columns(std::move(table_columns)) {}
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;
  virtual ~Table() = default;

  virtual std::unique_ptr<Rows> open() = 0;
  // The elements, in order, outside which no row passes a filter on an indexed column. Nothing unless the model
  // has an index of its own for that.
  virtual std::optional<std::vector<ElementId>> candidates(const Filter& /*filter*/) { return std::nullopt; }
  // These are about to be read.
  virtual void expect(std::span<const ElementId> /*elements*/) {}
  // Notes what the statement met.
  virtual void report() {}

  std::string_view name;
  std::vector<TableColumn> columns;
  std::string_view elsewhere;  // Where to look for what the table leaves out.
  int64_t rows_per_element = 2;
};

using Tables = std::vector<std::unique_ptr<Table>>;

void add_element_table(Context& context, Tables& tables);
void add_property_tables(Context& context, Tables& tables);
void add_material_tables(Context& context, Tables& tables);
void add_link_tables(Context& context, Tables& tables);

inline Tables all_tables(Context& context) {
  Tables tables;
  add_element_table(context, tables);
  add_property_tables(context, tables);
  add_material_tables(context, tables);
  add_link_tables(context, tables);
  return tables;
}

// A type's values are listed under its occurrences. To list them under the type too would count them twice.
inline bool is_type_object(const Element& element) { return element.is_a("IfcTypeObject"); }

// The columns and, where the view's lines need them, `source` and `sheet` after the last.
inline std::vector<TableColumn> with_source(const View& view, std::vector<TableColumn> columns) {
  if (view.lines_need_source()) columns.push_back({"source"});
  if (view.has_sheets()) columns.push_back({"sheet"});
  return columns;
}

// The first of those two columns, or the second.
inline Value source_cell(const View& view, Place place, size_t which) {
  if (place.line == 0) return {};
  const Origin origin = view.origin_of(place.ref);
  return text_or_none(which == 0 ? origin.file->name : origin.sheet);
}

// For a table that ends in `line`: that column is 0, and those of with_source() follow.
inline Value place_cell(Context& context, ElementId element, Place place, size_t which) {
  return which == 0 ? context.line_of(element, place) : source_cell(context.view, place, which - 1);
}

}  // namespace bimq::sqlite

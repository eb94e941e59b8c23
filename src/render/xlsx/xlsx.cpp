#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "render/columns.hpp"
#include "render/formats.hpp"
#include "render/xlsx/book.hpp"
#include "render/xlsx/headers.hpp"

namespace bimq {
namespace {

using Style = Book::Style;

constexpr size_t kMostListSheets = 16;

// A part of the answer says so on its tab, which is always in sight.
std::string name_of_rows(const Datum& reply) {
  const auto count = static_cast<int64_t>(reply["rows"].items()->size());
  const int64_t* total = reply["total"].integer();
  if (total == nullptr || *total == count) return "Rows";
  return fmt::format("ONLY {} of {} rows", count, *total);
}

// Six numbers in one cell could not be calculated with.
void spread_box(Datum& row) {
  constexpr std::array kCorners = {"box_min_x", "box_min_y", "box_min_z", "box_max_x", "box_max_y", "box_max_z"};
  Datum::Members& members = *row.members();
  auto place = std::ranges::find(members, "box", &Datum::Member::first);
  if (place == members.end()) return;
  const Datum box = std::move(place->second);
  place = members.erase(place);
  for (size_t at = 0; at < kCorners.size(); ++at) {
    place = members.emplace(place, kCorners.at(at), box.items() != nullptr ? box.items()->at(at) : Datum()) + 1;
  }
}

// The units that a summary gives for fields are of the rows' columns, and not of others with the same names.
Datum without_units(const Datum& reply) { return Datum::object().set("query", reply["query"]); }

void write_grid(Book& book, const Datum& reply, const Datum::List& rows, bool indented = false) {
  const std::vector<std::string> columns = columns_of(rows);
  const auto start_row = [&] {
    book.start_row();
    if (indented) book.add({});
  };
  start_row();
  for (const std::string& column : columns) book.add(header_of(reply, rows, column), Style::kHeading);
  for (const Datum& row : rows) {
    start_row();
    for (const std::string& column : columns) book.add(row[column]);
  }
}

struct ListSheet {
  std::string name;
  Datum::List rows;
};

// A script may call a column anything, and Excel has rules for the names of sheets.
std::string sheet_name(const std::string& column, const std::vector<ListSheet>& earlier) {
  constexpr size_t kLongest = 31;
  const bool fits = !column.empty() && column.size() <= kLongest &&
                    column.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
  const bool taken = column == "rows" || column == "summary" || column == "history";
  return fits && !taken ? column : fmt::format("List {}", earlier.size() + 1);
}

// Moves each column of lists of objects, such as an element's properties, to a sheet of its own.
std::vector<ListSheet> take_lists(Datum::List& rows) {
  std::vector<ListSheet> sheets;
  for (const std::string& column : columns_of(rows)) {
    const auto has_list = [&](const Datum& row) { return is_table(row[column]); };
    if (sheets.size() == kMostListSheets || std::ranges::none_of(rows, has_list)) continue;
    ListSheet sheet{.name = sheet_name(column, sheets)};
    for (size_t at = 0; at < rows.size(); ++at) {
      const Datum::List* items = rows[at][column].items();
      if (items == nullptr || (!items->empty() && !has_list(rows[at]))) continue;
      for (const Datum& item : *items) {
        Datum made = Datum::object().set("of_row", at + 2);
        if (const Datum* id = rows[at].find("id")) made.add("of_id", *id);
        for (const auto& [key, value] : *item.members()) made.set(key, value);
        sheet.rows.push_back(std::move(made));
      }
      rows[at].set(column, items->empty() ? Datum() : fmt::format("{} on sheet {}", items->size(), sheet.name));
    }
    sheets.push_back(std::move(sheet));
  }
  return sheets;
}

void write_entry(Book& book, const Datum& reply, const std::string& label, const Datum& value) {
  if (const Datum::Members* members = value.members()) {
    for (const auto& [key, member] : *members) write_entry(book, reply, fmt::format("{}.{}", label, key), member);
    return;
  }
  if (value.is_null()) return;
  book.start_row();
  book.add(label, Style::kHeading);
  if (is_table(value)) return write_grid(book, without_units(reply), *value.items(), true);
  // What a script printed may be longer than a cell.
  std::string_view text = value.text();
  for (size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
    book.add(text.substr(0, end), Style::kWrapped);
    book.start_row();
    book.add({});
  }
  book.add(value.string() != nullptr ? Datum(text) : value, Style::kWrapped);
}

void write_summary(Book& book, const Datum& reply) {
  book.start_sheet("Summary");
  for (const char* key : {"query", "total", "offset", "truncated", "more", "policy", "digest"}) {
    write_entry(book, reply, key, reply[key]);
  }
  if (const Datum::List* notes = reply["notes"].items()) {
    for (const Datum& note : *notes) write_entry(book, reply, "note", note);
  }
  book.start_row();
  if (const Datum::Members* summary = reply["summary"].members()) {
    for (const auto& [key, value] : *summary) write_entry(book, reply, key, value);
  }
  book.end_sheet(false);
}

}  // namespace

std::string render_xlsx(const Datum& reply) {
  Datum::List rows = *reply["rows"].items();
  if (reply["query"].text() == "measure") std::ranges::for_each(rows, spread_box);
  const std::vector<ListSheet> lists = take_lists(rows);
  Book book;
  const auto write_list = [&](const std::string& name, const Datum& about, const Datum::List& listed) {
    book.start_sheet(name);
    write_grid(book, about, listed);
    book.end_sheet(true);
  };
  write_list(name_of_rows(reply), reply, rows);
  if (reply.find("notes") != nullptr) write_summary(book, reply);
  for (const ListSheet& list : lists) write_list(list.name, without_units(reply), list.rows);
  return book.finish();
}

}  // namespace bimq

#include "base/json.hpp"
#include "base/text.hpp"
#include "render/columns.hpp"
#include "render/formats.hpp"

namespace bimq {
namespace {

void append_field(std::string& out, std::string_view prefix, std::string_view text) {
  // A semicolon is quoted too: it is the separator where the comma is the decimal sign.
  const auto needs_quotes = [](char c) {
    return c == ',' || c == ';' || c == '"' || c == '\t' || c == '\r' || c == '\n';
  };
  if (std::ranges::none_of(text, needs_quotes)) {
    out.append(prefix).append(text);
    return;
  }
  out.append("\"").append(prefix);
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  out += '"';
}

void append_cell(std::string& out, const Datum& value) {
  if (value.string() != nullptr) return append_csv_text(out, value.text());
  append_field(out, "", value.items() != nullptr || value.members() != nullptr ? to_json(value) : plain_text(value));
}

}  // namespace

void append_csv_text(std::string& out, std::string_view text) {
  const bool like_formula =
      trim(text).substr(0, 1).find_first_of("=+-@") == 0 || text.starts_with('\t') || text.starts_with('\r');
  append_field(out, like_formula ? "'" : "", text);
}

std::string render_csv(const Datum& reply) {
  const Datum::List& rows = *reply["rows"].items();
  const std::vector<std::string> columns = columns_of(rows);
  std::string out;
  const auto append_line = [&](const auto& cell_of) {
    for (const std::string& column : columns) {
      append_cell(out, cell_of(column));
      out += &column == &columns.back() ? "\r\n" : ",";
    }
  };
  append_line([](const std::string& column) { return Datum(column); });
  for (const Datum& row : rows) append_line([&](const std::string& column) -> const Datum& { return row[column]; });
  return out;
}

}  // namespace bimq

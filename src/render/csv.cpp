#include "base/json.hpp"
#include "base/text.hpp"
#include "render/columns.hpp"
#include "render/formats.hpp"

namespace bimq {
namespace {

void append_cell(std::string& out, const Datum& value) {
  std::string text = value.items() != nullptr || value.members() != nullptr ? to_json(value) : plain_text(value);
  const std::string_view start = trim(text).substr(0, 1);
  if (value.string() != nullptr && (start.find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0)) {
    text.insert(0, "'");
  }
  // A semicolon is quoted too: it is the separator where the comma is the decimal sign.
  if (text.find_first_of(",;\t\"\r\n") == std::string::npos) {
    out += text;
    return;
  }
  out += '"';
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  out += '"';
}

}  // namespace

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

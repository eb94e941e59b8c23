#include "eval/sheet.hpp"

#include <csv.h>
#include <re2/re2.h>

#include <algorithm>
#include <memory>

#include "base/file.hpp"
#include "base/json.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace bimq::eval {
namespace {

std::string with_line_feeds(std::string text) {
  size_t kept = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\r' || text[at + 1] != '\n') text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
  return text;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
  text.remove_prefix(line.size());
  return line;
}

// It may have a title, or Excel's "sep=;", above it.
std::string_view header_of(std::string_view text) {
  static const RE2 kHeader(R"((?im)^((?:.*[,;\t])?[ "]*(?:id|question)[ "]*(?:[,;\t].*)?)$)");
  re2::StringPiece header;
  return RE2::PartialMatch(text, kHeader, &header) ? std::string_view(header.data(), header.size())
                                                   : text.substr(0, text.find('\n'));
}

struct Record {
  std::vector<std::string> cells;
  size_t line = 0;
};

// Where the comma is the decimal sign, a spreadsheet separates with semicolons.
std::vector<Record> parse_csv(std::string_view text, const std::string& path) {
  struct State {
    std::vector<Record> records{1};
    bool open = false;
  } state;
  const auto add_cell = [](void* cell, size_t size, void* to) {
    static_cast<State*>(to)->records.back().cells.emplace_back(size > 0 ? static_cast<char*>(cell) : "", size);
  };
  const auto end_record = [](int, void* to) {
    static_cast<State*>(to)->records.emplace_back();
    static_cast<State*>(to)->open = false;
  };
  const std::string_view header = header_of(text);
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT_FINI | CSV_STRICT);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser,
                std::ranges::max(std::string_view(",;\t"), {}, [&](char c) { return std::ranges::count(header, c); }));
  size_t number = 0;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    ++number;
    if (line.data() < header.data()) continue;
    if (!state.open) state.records.back().line = number;
    state.open = state.open || !trim(line).empty();
    if (csv_parse(&parser, line.data(), line.size(), add_cell, end_record, &state) != line.size()) {
      throw Error(ErrorKind::kInput,
                  "a stray quotation mark; a cell that holds one is in quotes, with the mark doubled",
                  place_of(path, number));
    }
  }
  if (csv_fini(&parser, add_cell, end_record, &state) != 0) {
    throw Error(ErrorKind::kInput, "a quotation mark is never closed", place_of(path, state.records.back().line));
  }
  std::erase_if(state.records, [](const Record& record) {
    return std::ranges::all_of(record.cells, [](const std::string& cell) { return trim(cell).empty(); });
  });
  return std::move(state.records);
}

std::vector<Row> rows_of(const std::vector<Record>& records, const std::string& path) {
  std::vector<Row> rows;
  for (size_t at = 1; at < records.size(); ++at) {
    const std::vector<std::string>& header = records[0].cells;
    const std::vector<std::string>& cells = records[at].cells;
    Row row{Datum::object(), place_of(path, records[at].line)};
    for (size_t column = 0; column < std::max(header.size(), cells.size()); ++column) {
      const std::string_view cell = column < cells.size() ? trim(cells[column]) : "";
      if (column >= header.size()) {
        if (cell.empty()) continue;
        throw row.error("this row has more cells than the header; a cell that holds the separator needs quotes");
      }
      if (trim(header[column]).empty()) continue;
      if (at == 1 && row.has(header[column])) {
        throw Error(ErrorKind::kInput, "two columns are called " + in_quotes(header[column]),
                    place_of(path, records[0].line));
      }
      row.cells.add(trim(header[column]), cell);
    }
    rows.push_back(std::move(row));
  }
  return rows;
}

const Datum* find_cell(const Datum& cells, std::string_view name) {
  if (const Datum* exact = cells.find(name)) return exact;
  const std::string key = name_key(name);
  for (const auto& [column, cell] : *cells.members()) {
    if (name_key(column) == key) return &cell;
  }
  return nullptr;
}

}  // namespace

std::string Row::text(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    const Datum* cell = find_cell(cells, name);
    if (cell != nullptr && !trim(plain_text(*cell)).empty()) return std::string(trim(plain_text(*cell)));
  }
  return {};
}

std::string Row::label(std::string_view name) const {
  static const RE2 kWhole(R"((\d+)[.,]0)");
  std::string whole;
  return RE2::FullMatch(text({name}), kWhole, &whole) ? whole : text({name});
}

bool Row::has(std::string_view name) const { return find_cell(cells, name) != nullptr; }

std::vector<Row> parse_json_lines(std::string_view text, const std::string& path) {
  std::vector<Row> rows;
  for (size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = trim(take_line(text));
    if (line.empty()) continue;
    Row& row = rows.emplace_back(Row{.place = place_of(path, number)});
    try {
      row.cells = parse_json(line);
    } catch (const Error& error) {
      throw row.error(error.what());
    }
    if (row.cells.members() == nullptr) throw row.error("each line must be a JSON object");
  }
  return rows;
}

std::vector<Row> read_rows(const std::string& path) {
  const std::shared_ptr<File> file = File::open(path);
  if (file->slice(0, 4) == "PK\3\4")
    throw Error(ErrorKind::kInput, "this is a workbook or archive; save it as CSV UTF-8", path);
  const std::string text = with_line_feeds(read_text(*file, limits::kRecordBytes));
  std::vector<Row> rows =
      trim(text).starts_with('{') ? parse_json_lines(text, path) : rows_of(parse_csv(text, path), path);
  if (rows.empty()) throw Error(ErrorKind::kInput, "the file has no rows", path);
  return rows;
}

}  // namespace bimq::eval

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "render/cited_place.hpp"
#include "render/columns.hpp"
#include "render/formats.hpp"

namespace bimq {
namespace {

// A longer cell pushes its own row's later cells along, and does not widen every row.
constexpr size_t kWidestColumn = 60;

// Whether PREFIXsource, PREFIXsheet and PREFIXline show as one column: "office.ifc:314", "assets.xlsx:Space:12".
bool has_place(const Datum& row, std::string_view prefix) {
  const auto has = [&](std::string_view key) { return row.find(std::string(prefix).append(key)) != nullptr; };
  return has("source") && (prefix.empty() ? has("id_kind") || (has("sheet") && has("line")) : has("line"));
}

// "match_" for match_line. Nothing unless the key is one of a place that shows as one column.
std::optional<std::string_view> place_prefix(const Datum& row, std::string_view key, std::string_view ending) {
  if (!key.ends_with(ending)) return std::nullopt;
  key.remove_suffix(ending.size());
  const bool cites = key.empty() || key == "match_" || key == "element_" || key == "old_" || key == "new_";
  return cites && has_place(row, key) ? std::optional(key) : std::nullopt;
}

bool is_folded_away(const Datum& row, std::string_view key) {
  if (place_prefix(row, key, "line") || place_prefix(row, key, "sheet")) return true;
  // A change is cited once in each revision, and a third place would only be mistaken for one of those.
  const bool is_change = row.find("revision") != nullptr && has_place(row, "old_") && has_place(row, "new_");
  if (is_change && (key == "source" || key == "revision" || key == "old_ref" || key == "new_ref")) return true;
  return (key == "id_kind" || key == "ref" || key == "match_ref") && row.find("id_kind") != nullptr;
}

std::string example_text(const Datum& example) {
  if (has_place(example, "")) return fmt::format("{} ({})", example["id"].text(), cited_place(example));
  return fmt::format("{}:{}", example["id"].text(), plain_text(example["line"]));
}

std::string cell_text(const Datum& row, std::string_view key) {
  const Datum& value = row[key];
  if (const auto prefix = place_prefix(row, key, "source")) return printable(cited_place(row, std::string(*prefix)));
  if (key == "examples" && is_table(value)) {
    std::vector<std::string> cited;
    for (const Datum& one : *value.items()) cited.push_back(example_text(one));
    return printable(join(cited, " "));
  }
  const int64_t* depth = row["depth"].integer();
  const size_t indent = key == "type" && depth != nullptr && row.find("parent_id") != nullptr
                            ? 2 * std::clamp<int64_t>(*depth, 0, 10)
                            : 0;
  return std::string(indent, ' ') + printable(plain_text(value));
}

std::vector<std::string> shown_columns(const Datum::List& rows) {
  std::vector<std::string> columns = columns_of(rows);
  std::erase_if(columns, [&](const std::string& key) {
    if (is_folded_away(rows[0], key) || (key == "parent_id" && rows[0].find("depth") != nullptr)) return true;
    return (key == "tag" || key == "storey_name") && std::ranges::all_of(rows, [&](const Datum& row) {
             return row.find("id_kind") != nullptr && row[key].is_null();
           });
  });
  // The source follows what names the element.
  const auto source = std::ranges::find(columns, "source");
  const auto last = std::find_if(source, columns.end(), [](const std::string& key) {
    return key != "source" && key != "type" && key != "name" && key != "tag" && key != "storey_name";
  });
  if (source != last) std::rotate(source, source + 1, last);
  return columns;
}

void append_grid(std::string& out, const Datum::List& rows, std::string_view indent) {
  const std::vector<std::string> columns = shown_columns(rows);
  std::vector<std::vector<std::string>> lines(rows.size() + 2);
  std::vector<size_t> widths;
  for (const std::string& column : columns) {
    size_t width = display_width(lines[0].emplace_back(printable(column)));
    for (size_t at = 0; at < rows.size(); ++at) {
      width = std::max(width,
                       std::min(kWidestColumn, display_width(lines[at + 2].emplace_back(cell_text(rows[at], column)))));
    }
    lines[1].emplace_back(widths.emplace_back(width), '-');
  }
  for (const std::vector<std::string>& cells : lines) {
    out += indent;
    for (size_t at = 0; at < cells.size(); ++at) {
      out += cells[at];
      out.append(2 + widths[at] - std::min(widths[at], display_width(cells[at])), ' ');
    }
    out.erase(out.find_last_not_of(' ') + 1);
    out += '\n';
  }
}

// "IfcWall 31, IfcDoor 21"
std::optional<std::string> as_counts(const Datum& value) {
  std::vector<std::string> pieces;
  for (const Datum& item : *value.items()) {
    const Datum::Members& members = *item.members();
    if (members.size() != 2 || members[1].first != "count") return std::nullopt;
    pieces.push_back(fmt::format("{} ({})", plain_text(members[0].second), plain_text(members[1].second)));
  }
  return printable(join(pieces));
}

// A line for each member, and a table for a list of objects.
void append_record(std::string& out, const Datum& record) {
  for (const auto& [key, value] : *record.members()) {
    const std::string text = cell_text(record, key);
    if (text.empty() || (is_folded_away(record, key) && key != "ref")) continue;
    out += printable(key);
    if (!is_table(value) || key == "examples") {
      out += fmt::format(": {}\n", text);
    } else if (const std::optional<std::string> counts = as_counts(value)) {
      out += fmt::format(": {}\n", *counts);
    } else {
      out += ":\n";
      append_grid(out, *value.items(), "  ");
    }
  }
}

void append_statement(std::string& out, const Datum& row) {
  out += fmt::format("{}  ({})\n{}  {}\n\n", cell_text(row, "id"), cell_text(row, "id_kind"), cell_text(row, "source"),
                     cell_text(row, "ref"));
  // A wrapped statement keeps its lines.
  for (std::string_view text = row["statement"].text(); !text.empty();) {
    const size_t end = std::min(text.find_first_of("\r\n"), text.size());
    out += printable(text.substr(0, end)) + '\n';
    text.remove_prefix(std::min(text.find_first_not_of("\r\n", end), text.size()));
  }
}

// What a script printed keeps its lines and tabs.
void append_output(std::string& out, std::string_view text) {
  out += printable_lines(text);
  if (!text.empty() && !text.ends_with('\n')) out += '\n';
}

// What a script printed, and then what it returned other than rows.
void append_script(std::string& out, const Datum& summary) {
  append_output(out, summary["output"].text());
  const Datum& value = summary["value"];
  if (value.members() != nullptr) {
    append_record(out, value);
  } else {
    append_output(out, plain_text(value));
  }
  if (!out.empty()) out += '\n';
}

bool has_nested_table(const Datum& row) {
  return std::ranges::any_of(*row.members(), [](const Datum::Member& member) {
    return member.first != "examples" && (is_table(member.second) || member.first == "properties");
  });
}

}  // namespace

std::string render_record(const Datum& record) {
  std::string out;
  append_record(out, record);
  return out;
}

std::string render_footer(const Datum& reply) {
  std::string out;
  if (!reply["policy"]["name"].is_null()) out += fmt::format("policy: {}\n", cell_text(reply, "policy"));
  if (!reply["more"].is_null()) out += fmt::format("truncated: {}\n", printable(reply["more"].text()));
  for (const Datum& note : *reply["notes"].items()) out += fmt::format("note: {}\n", printable(note.text()));
  return out + fmt::format("digest: {}\n", reply["digest"].text());
}

std::string render_table(const Datum& reply) {
  const Datum::List& rows = *reply["rows"].items();
  const bool cited = reply["query"].text() == "cite";
  const bool scripted = reply["query"].text() == "run";
  std::string out;
  if (scripted) append_script(out, reply["summary"]);
  if (!out.empty() && reply["total"] == Datum(0)) return out + render_footer(reply);
  if (cited || std::ranges::any_of(rows, has_nested_table)) {
    for (const Datum& row : rows) {
      (cited ? append_statement : append_record)(out, row);
      out += '\n';
    }
  } else if (!rows.empty()) {
    append_grid(out, rows, "");
    out += '\n';
  }
  const bool all = reply["total"] == Datum(rows.size());
  if (!cited)
    out += fmt::format("{}{} row(s)\n", all ? "" : fmt::format("{} of ", rows.size()), plain_text(reply["total"]));
  if (!scripted) append_record(out, reply["summary"]);
  return out + render_footer(reply);
}

}  // namespace bimq

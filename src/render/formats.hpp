#pragma once

#include <string>

#include "base/datum.hpp"

// Each takes a reply as call() gives it.
namespace bimq {

// For a terminal or an agent: rows, summary, notes and digest. Text from the model cannot act on the terminal.
std::string render_table(const Datum& reply);

// RFC 4180, rows only. Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string render_csv(const Datum& reply);
// One such field.
void append_csv_text(std::string& out, std::string_view text);

// A workbook: the rows, a sheet with the notes, digest and summary, and one for each column of lists.
std::string render_xlsx(const Datum& reply);

// Any object: a line for each member that has a value, and a table for a list of objects.
std::string render_record(const Datum& record);

std::string render_json(const Datum& reply);

// What a reply says besides its rows and summary: how to get more, the notes and the digest, a line each.
std::string render_footer(const Datum& reply);

}  // namespace bimq

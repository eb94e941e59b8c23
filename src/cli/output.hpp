#pragma once

#include <string>
#include <string_view>

#include "cli/commands.hpp"
#include "policy/refusal.hpp"

namespace bimq::cli {

// In lower case, without its dot.
std::string output_ending(const CommonOptions& options);

// As asked for, or else by the output's ending: "table", "json", "csv" or "xlsx".
std::string format_of(const CommonOptions& options);

// Refuses, before any work is done, a format that the command cannot write. `command` is such as "eval score".
void check_format(std::string_view command, const CommonOptions& options);

// The `limit` to ask for; empty for the default page. CSV and workbooks get all the rows that a page can hold.
std::string page_limit(const CommonOptions& options);

// Refuses an output file that is the input, or a model in that folder, before any work is done.
void protect_input(const std::string& input, const CommonOptions& options);

// To the output file, or to standard output.
void write_text(std::string_view text, const CommonOptions& options);

// For what is no answer about a model: {rows} as JSON, CSV or a workbook, or else the text.
void write_listing(const Datum& listing, std::string_view text, const CommonOptions& options);

// Always to standard error, and as JSON to standard output too if that was asked for.
void write_refusal(const Refusal& refusal, const CommonOptions& options);

// Its {rows}, which cannot act on a terminal.
void write_csv(const Datum& reply, const CommonOptions& options);

// Refuses to put only some of the rows into a CSV file, unless `options` has a limit.
void write_reply(const Datum& reply, const CommonOptions& options);

// What follows an LLM's answer: the ids that it quotes with their files and lines, and what has no evidence.
std::string describe_grounding(const Datum::List& citations, const Datum::List& unsupported);

}  // namespace bimq::cli

#pragma once

#include <string>
#include <string_view>

#include "cli/commands.hpp"
#include "policy/refusal.hpp"

namespace bimq::cli {

// "table", "json" or "csv".
std::string format_of(const CommonOptions& options);

// Refuses an output file that is the input, or a model in that folder, before any work is done.
void protect_input(const std::string& input, const CommonOptions& options);

// To the output file, or to standard output.
void write_text(std::string_view text, const CommonOptions& options);

// For what is no answer about a model: {rows} as JSON or CSV, or else the text.
void write_listing(const Datum& listing, std::string_view text, const CommonOptions& options);

// Always to standard error, and as JSON to standard output too if that was asked for.
void write_refusal(const Refusal& refusal, const CommonOptions& options);

// Its {rows}, which cannot act on a terminal.
void write_csv(const Datum& reply, const CommonOptions& options);

void write_reply(const Datum& reply, const CommonOptions& options);

// What follows an LLM's answer: the ids that it quotes with their files and lines, and what has no evidence.
std::string describe_grounding(const Datum::List& citations, const Datum::List& unsupported);

}  // namespace bimq::cli

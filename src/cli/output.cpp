#include "cli/output.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/limits.hpp"
#include "base/os/files.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "render/formats.hpp"
#include "sources/open.hpp"

namespace bimq::cli {
namespace {

// Under any name. The shell may have opened its file to append, and then it must not be replaced.
bool goes_to_standard_output(const CommonOptions& options) {
  if (options.output.empty()) return true;
  const std::optional<FileStamp> named = stamp_of(options.output);
  return named && named->same_file(os::stamp_of(os::kStandardOutput));
}

bool goes_to_terminal(const CommonOptions& options) {
  if (options.output.empty()) return is_terminal(stdout);
  std::error_code absent;
  if (!std::filesystem::is_character_file(options.output, absent)) return false;
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> device(os::as_stream(os::open_to_write(options.output.c_str())),
                                                               std::fclose);
  return device && is_terminal(device.get());
}

void keep_off_terminal(const CommonOptions& options) {
  if (goes_to_terminal(options)) throw usage_error("a workbook cannot be shown on a terminal; add -o FILE.xlsx");
}

void write_workbook(const Datum& reply, const CommonOptions& options) {
  keep_off_terminal(options);
  write_text(render_xlsx(reply), options);
}

// A CSV file is handed on without what standard error said, and has no place to say that it is only a page.
void require_whole(const Datum& reply, const CommonOptions& options) {
  const bool to_file =
      !options.output.empty() || os::type_of(os::kStandardOutput) == std::filesystem::file_type::regular;
  if (!to_file || !options.limit.empty() || reply["truncated"] != Datum(true)) return;
  const size_t shown = reply["rows"].items()->size();
  throw usage_error(
      "the answer has {} rows but a page {} only {}, and a CSV file would pass for all of them; narrow the "
      "question, or ask for a page with --limit {}",
      plain_text(reply["total"]), reply["policy"]["name"].is_null() ? "holds" : "under this policy holds", shown,
      shown);
}

}  // namespace

std::string output_ending(const CommonOptions& options) {
  const size_t dot = options.output.rfind('.');
  return dot == std::string::npos ? "" : fold_case(options.output.substr(dot + 1));
}

std::string format_of(const CommonOptions& options) {
  if (!options.format.empty()) return options.format;
  const std::string ending = output_ending(options);
  return ending == "json" || ending == "csv" || ending == "xlsx" ? ending : "table";
}

void check_format(std::string_view command, const CommonOptions& options) {
  const std::string format = format_of(options);
  if ((format == "sqlite" || format == "jsonl") && command != "export") {
    throw usage_error("only export writes {}; an answer is a table, json, csv or xlsx", format);
  }
  if ((format == "junit" || format == "html" || format == "bcf") && command != "check") {
    throw usage_error("only check takes --format {}", format);
  }
  if (format == "bcf" && goes_to_terminal(options))
    throw usage_error("BCF cannot be shown on a terminal; add -o FILE.bcf");
  if (format != "xlsx") return;
  constexpr auto kWithoutRows = std::to_array<std::string_view>(
      {"ask", "eval judge", "eval report", "eval run", "export", "learn", "policy check", "pull", "serve", "verify"});
  if (std::ranges::count(kWithoutRows, command) > 0) throw usage_error("{} cannot write a workbook", command);
  keep_off_terminal(options);
}

std::string page_limit(const CommonOptions& options) {
  const std::string format = format_of(options);
  return options.limit.empty() && (format == "csv" || format == "xlsx") ? std::to_string(limits::kMaxRows)
                                                                        : options.limit;
}

void protect_input(const std::string& input, const CommonOptions& options) {
  const std::optional<FileStamp> to = stamp_of(options.output);
  if (!to) return;
  std::vector<std::string> inputs = {input, options.policy};
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(input, no_folder)) {
    if (has_model_ending(entry.path().native()) && stamp_of(entry.path()) == to &&
        counts_as_model(*File::open(entry.path()))) {
      inputs.push_back(entry.path());
    }
  }
  for (const std::string& path : inputs) {
    const std::optional<FileStamp> from = stamp_of(path);
    if (from && from->same_file(*to)) throw usage_error("the output {} is an input", in_quotes(options.output));
  }
}

void write_text(std::string_view text, const CommonOptions& options) {
  if (!goes_to_standard_output(options)) {
    write_file(options.output, text);
  } else if (!write_output(text)) {
    throw Error(ErrorKind::kSystem, "cannot write the output: " + last_system_error());
  }
}

void write_listing(const Datum& listing, std::string_view text, const CommonOptions& options) {
  const std::string format = format_of(options);
  if (format == "table") return write_text(text, options);
  if (format == "json") return write_text(render_json(listing), options);
  const Datum rows = listing.find("rows") != nullptr ? listing : Datum::object().set("rows", Datum::List{listing});
  format == "xlsx" ? write_workbook(rows, options) : write_csv(rows, options);
}

void write_refusal(const Refusal& refusal, const CommonOptions& options) {
  fmt::print(stderr, "bimq: refused by the policy's {}: {}\n", refusal.rule(), printable(refusal.what()));
  if (format_of(options) == "json") write_text(render_json(refusal.datum()), {});
}

void write_csv(const Datum& reply, const CommonOptions& options) {
  std::string csv = render_csv(reply);
  if (options.output.empty() && is_terminal(stdout)) {
    std::string shown;
    for (const std::string_view line : split(csv, '\n')) shown += printable(line) + '\n';
    csv = std::move(shown);
  }
  write_text(csv, options);
}

void write_reply(const Datum& reply, const CommonOptions& options) {
  const std::string format = format_of(options);
  if (format == "xlsx") {
    write_workbook(reply, options);
  } else if (format == "csv") {
    require_whole(reply, options);
    write_csv(reply, options);
  } else {
    return write_text(format == "json" ? render_json(reply) : render_table(reply), options);
  }
  // CSV has no place for them and a workbook has them on its second sheet, but they must not go unseen.
  std::fputs(render_footer(reply).c_str(), stderr);
}

std::string describe_grounding(const Datum::List& citations, const Datum::List& unsupported) {
  std::string text = citations.empty() ? "" : '\n' + render_record(Datum::object().set("Cited", citations));
  if (!unsupported.empty()) text += "\nNOT GROUNDED. Do not rely on these:\n";
  for (const Datum& claim : unsupported) {
    text += fmt::format("  {}: {}\n", printable(claim["text"].text()), claim["reason"].text());
  }
  return text;
}

}  // namespace bimq::cli

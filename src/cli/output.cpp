#include "cli/output.hpp"

#include <cstdio>
#include <filesystem>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "render/formats.hpp"
#include "sources/open.hpp"

namespace bimq::cli {

std::string format_of(const CommonOptions& options) {
  if (!options.format.empty()) return options.format;
  for (const std::string ending : {"json", "csv"}) {
    if (fold_case(options.output).ends_with("." + ending)) return ending;
  }
  return "table";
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
  if (!options.output.empty()) {
    write_file(options.output, text);
  } else if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error(ErrorKind::kSystem, "cannot write the output: " + last_system_error());
  }
}

void write_listing(const Datum& listing, std::string_view text, const CommonOptions& options) {
  const std::string format = format_of(options);
  if (format == "table") return write_text(text, options);
  write_text(format == "json" ? render_json(listing) : render_csv(listing), options);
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
  if (format != "csv") return write_text(format == "json" ? render_json(reply) : render_table(reply), options);

  write_csv(reply, options);
  // CSV has no place for them, and they must not go unseen.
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

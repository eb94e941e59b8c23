#include "cli/export_command.hpp"

#include <filesystem>

#include "base/error.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "policy/policy.hpp"
#include "policy/refusal.hpp"
#include "render/export/contents.hpp"
#include "render/export/writers.hpp"
#include "sources/open.hpp"
#include "workspace/pinned_model.hpp"
#include "workspace/portfolio.hpp"

namespace bimq::cli {
namespace {

namespace fs = std::filesystem;

// "sqlite", "csv" or "jsonl".
std::string export_format(const CommonOptions& options) {
  if (options.output.empty()) throw usage_error("export needs -o FILE.sqlite, or -o FOLDER with --format csv or jsonl");
  if (!options.limit.empty()) throw usage_error("export writes whole tables, and has no --limit");
  std::string format = options.format.empty() && output_ending(options) == "jsonl" ? "jsonl" : format_of(options);
  if (format == "json") return "jsonl";
  if (format == "csv" || format == "jsonl") return format;
  if (format != "sqlite" && !options.format.empty()) throw usage_error("export writes sqlite, csv or jsonl");
  if (options.output.ends_with('/') || fs::is_directory(options.output)) {
    throw usage_error("{} is a folder: add --format csv or --format jsonl", in_quotes(options.output));
  }
  if (has_model_ending(options.output)) {
    throw usage_error("the output {} is named as a model is; end it in .sqlite", in_quotes(options.output));
  }
  return "sqlite";
}

// The tables are SQL's. They have no pages, so a cap on pages yields only to a policy that names `export` itself.
void require_export(const Policy* policy) {
  if (policy == nullptr || (policy->queries && policy->allows_query("export"))) return;
  if (!policy->allows_query("sql")) policy->require_query("export");
  if (!policy->max_results) return;
  throw Refusal("max_results",
                fmt::format("an export holds whole tables, but the policy allows {} at a time; to allow it, "
                            "list \"export\" under allow_queries",
                            counted(*policy->max_results, "row")));
}

// Also from a folder that would be replaced with the input in it.
void protect(const std::string& input, const CommonOptions& options) {
  protect_input(input, options);
  std::error_code absent;
  if (fs::equivalent(fs::canonical(input, absent).parent_path(), options.output, absent)) {
    throw usage_error("the output {} holds an input", in_quotes(options.output));
  }
}

class Export {
 public:
  Export(const Workspace& workspace, TableWriter& writer, bool skip_damaged)
      : workspace_(workspace), contents_(writer), skip_damaged_(skip_damaged) {}

  // With no name, its files keep their own.
  void add(const PinnedModel& model, const std::string& name) {
    rows_ += contents_.add_model(model.view(), name.empty() ? model.view().facts().name : name);
    model.check_unchanged();
    files_ += model.view().files().size();
  }

  void try_to_add(const std::string& path, const std::string& name) {
    std::optional<PinnedModel> model;
    try {
      if (!is_utf8(name)) throw Error(ErrorKind::kInput, "a model's name must be UTF-8, to be cited");
      model.emplace(workspace_, path);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kInput) throw;
      const std::string cause = error.what();
      damaged_.push_back(printable(cause.starts_with(name + ':') ? cause : fmt::format("{}: {}", name, cause)));
      contents_.add_damaged(printable(name), printable(cause));
      return;
    }
    // Once doomed the rest are only opened, so that one run names all that are damaged.
    if (!is_doomed()) add(*model, name);
  }

  // Gives what to tell the user.
  std::string finish(const std::vector<std::string>& remarks, const std::string& output) {
    if (is_doomed() || files_ == 0) {
      throw Error(
          ErrorKind::kInput,
          fmt::format("nothing was written, because {} cannot be read{}:\n  {}", counted(damaged_.size(), "model"),
                      skip_damaged_ ? "" : " (--skip-damaged exports any others)", join(damaged_, "\n  ")));
    }
    std::string told;
    for (const std::string& cause : damaged_) told += fmt::format("left out: {}\n", cause);
    for (const std::string& remark : remarks) {
      contents_.add_note({}, remark);
      told += fmt::format("note: {}\n", remark);
    }
    return told + fmt::format("Wrote {} of {} to {}; the table `notes` has {}.\n", counted(rows_, "row"),
                              counted(files_, "file"), printable(output), counted(contents_.notes(), "note"));
  }

  [[nodiscard]] size_t damaged() const { return damaged_.size(); }

 private:
  [[nodiscard]] bool is_doomed() const { return !damaged_.empty() && !skip_damaged_; }

  const Workspace& workspace_;
  ExportContents contents_;
  bool skip_damaged_;
  std::vector<std::string> damaged_;
  size_t files_ = 0;
  size_t rows_ = 0;
};

}  // namespace

void run_export(std::span<const std::string> paths, const ExportOptions& exporting, const CommonOptions& options) {
  const std::string format = export_format(options);
  const Workspace workspace(read_policy(options.policy));
  require_export(workspace.policy());
  const bool joined = exporting.join || paths.size() > 1;
  const Portfolio portfolio = joined ? Portfolio() : find_portfolio(workspace, paths[0], options.output);
  for (const std::string& path : paths) protect(path, options);
  for (const Portfolio::Member& member : portfolio.members) protect(member.path, options);

  const auto writer = format == "sqlite" ? sqlite_writer(options.output) : folder_writer(options.output, format);
  Export job(workspace, *writer, exporting.skip_damaged);
  if (joined) job.add(PinnedModel(workspace, paths), {});
  {
    ProgressBar progress("exporting");
    for (size_t done = 0; const auto& [name, path] : portfolio.members) {
      progress.show(done++, portfolio.members.size(), job.damaged());
      job.try_to_add(path, name);
      release_freed_memory();
    }
  }
  const std::string told = job.finish(portfolio.remarks, options.output);
  writer->commit();
  std::fputs(told.c_str(), stderr);
}

}  // namespace bimq::cli

#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <functional>
#include <map>
#include <sstream>

#include "base/error.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "base/threads.hpp"
#include "base/version.hpp"
#include "cli/command_words.hpp"
#include "cli/output.hpp"
#include "cli/self_description.hpp"

namespace bimq::cli {
namespace {

constexpr std::string_view kExamples =
#include "embedded/examples.txt.inc"
    ;

// The first `most` examples that start so.
std::string examples_of(const std::string& start, size_t most = SIZE_MAX) {
  std::string text = "Examples:";
  for (const std::string_view line : split(kExamples, '\n')) {
    if (most > 0 && line.starts_with(start)) text += fmt::format("\n  {}", line), --most;
  }
  return text;
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", fmt::format("bimq {}", version()));
    app_.fallthrough();
    app_.require_subcommand(0, 1);
    add_common_options();
    const AddCommand add = std::bind_front(&CommandLine::add_command, this);
    add_model_commands(add, options_);
    add_agent_commands(add, options_);
    add("manual", "Write the man page", always_answers([this] { write_text(man_page(app_), options_); }));
    app_.footer([] { return examples_of("bimq ", 5); });
  }

  Status run(int argc, const char* const* argv) {
    // For the scripts in packaging/, which pass on words that must not be parsed.
    if (argc > 1 && std::string_view(argv[1]) == "complete") {
      for (const std::string& word : completions(app_, {argv + 2, argv + argc})) write_text(word + '\n', {});
      return Status::kAnswered;
    }
    if (argc > 1 && argv[1][0] != '-') check_command(argv[1]);
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      std::ostringstream help;
      app_.exit(request, help);
      write_text(help.str(), {});
      return Status::kAnswered;
    } catch (const CLI::ParseError& error) {
      throw usage_error("{}; see bimq {}--help", error.what(),
                        app_.get_subcommands().empty() ? "" : app_.get_subcommands()[0]->get_name() + " ");
    }
    if (app_.get_subcommands().empty()) {
      std::fputs(app_.help().c_str(), stderr);
      return Status::kBadInput;
    }
    // An unset shell variable must not mean "no policy".
    if (app_.count("--policy") > 0 && options_.policy.empty()) throw usage_error("--policy needs a file");
    check_format(command_words(), options_);
    if (options_.threads > 0) set_thread_count(options_.threads);
    try {
      return actions_.at(app_.get_subcommands()[0]->get_name())();
    } catch (const Refusal& refusal) {
      write_refusal(refusal, options_);
      return Status::kRefused;
    }
  }

 private:
  void add_common_options() {
    app_.add_option("--format", options_.format, "How to write the answer")
        ->check(CLI::IsMember({"table", "json", "csv", "xlsx", "sqlite", "jsonl", "junit", "html", "bcf"}));
    app_.add_flag_callback("--json", [this] { options_.format = "json"; }, "Short for --format json");
    app_.add_option("-p,--policy", options_.policy, "Show only what this policy exposes")
        ->type_name("FILE")
        ->check(CLI::ExistingFile);
    app_.add_option("--limit", options_.limit, "Rows in a page (200)")->type_name("N");
    app_.add_option("-o,--output", options_.output, "Write to this file")->type_name("FILE");
    app_.add_option("--threads", options_.threads, "Threads to use (one for each core)")->check(CLI::Range(1, 256));
  }

  CLI::App& add_command(const std::string& name, const std::string& description, std::function<Status()> action) {
    actions_[name] = std::move(action);
    return *app_.add_subcommand(name, description)->footer([name] {
      return examples_of(fmt::format("bimq {} ", name)) + "\n\nbimq --help lists the options that all commands take.";
    });
  }

  // "describe", "eval score"
  [[nodiscard]] std::string command_words() const {
    const CLI::App* command = app_.get_subcommands()[0];
    return command->get_name() +
           (command->get_subcommands().empty() ? "" : " " + command->get_subcommands()[0]->get_name());
  }

  void check_command(const std::string& word) const {
    std::vector<std::string> names;
    for (const auto& [name, action] : actions_) names.push_back(name);
    if (!actions_.contains(word)) fail_unknown("command", word, names);
  }

  CLI::App app_{"Bounded, deterministic, cited queries on building models.", "bimq"};
  std::map<std::string, std::function<Status()>> actions_;
  CommonOptions options_;
};

}  // namespace

Status run_command_line(int argc, const char* const* argv) { return CommandLine().run(argc, argv); }

}  // namespace bimq::cli

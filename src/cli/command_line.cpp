#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <functional>
#include <map>

#include "base/activity.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/suggest.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "cli/agent_commands.hpp"
#include "cli/check_command.hpp"
#include "cli/commands.hpp"
#include "cli/diff_command.hpp"
#include "cli/export_command.hpp"
#include "cli/model_arguments.hpp"
#include "cli/output.hpp"
#include "cli/pull_command.hpp"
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
    add_commands();
    add("manual", "Write the man page", [this] { write_text(man_page(app_), options_); });
    app_.footer([] { return examples_of("bimq ", 5); });
  }

  Status run(int argc, const char* const* argv) {
    // For the scripts in packaging/, which pass on words that must not be parsed.
    if (argc > 1 && std::string_view(argv[1]) == "complete") {
      for (const std::string& word : completions(app_, {argv + 2, argv + argc})) fmt::print("{}\n", word);
      return Status::kAnswered;
    }
    if (argc > 1 && argv[1][0] != '-') check_command(argv[1]);
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      app_.exit(request);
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

  CLI::App& add(const std::string& name, const std::string& description, const std::function<void()>& action) {
    return add_with_status(name, description, [action] { return action(), Status::kAnswered; });
  }

  CLI::App& add_with_status(const std::string& name, const std::string& description, std::function<Status()> action) {
    actions_[name] = std::move(action);
    return *app_.add_subcommand(name, description)->footer([name] {
      return examples_of(fmt::format("bimq {} ", name)) + "\n\nbimq --help lists the options that all commands take.";
    });
  }

  CLI::Option* add_model(CLI::App& command) { return model_.add_to(command); }

  void run_with_settings(const std::string& primitive) {
    if (std::optional<std::string> word = model_.take_stray_word()) settings_.insert(settings_.begin(), *word);
    run_query(primitive, model_.required(), settings_, options_);
  }

  // Runs a primitive whose one argument is made from the word after MODEL.
  void run_with_word(const std::string& primitive, const char* word_name,
                     const std::function<std::string(const std::string&)>& setting_of) {
    if (app_.get_subcommands()[0]->count(word_name) == 0) name_ = model_.take_last_argument(word_name);
    run_query(primitive, model_.required(), {setting_of(name_)}, options_);
  }

  void add_commands() {
    CLI::App& query = add("query", "Run one primitive", [this] { run_with_settings(name_); });
    query.add_option("NAME", name_, "A primitive; `bimq queries` lists them")->required();
    add_model(query);
    query.add_option("SETTINGS", settings_, "Its arguments, each key=value");

    CLI::App& describe = add("describe", "Summarise a model", [this] { run_with_settings("model_summary"); });
    add_model(describe);
    describe.add_option("SETTINGS", settings_, "top_types=N, top_psets=N");

    CLI::App& cite = add("cite", "Show the statement behind an id",
                         [this] { run_with_word("cite", "ID", [](const std::string& id) { return "id=" + id; }); });
    add_model(cite);
    cite.add_option("ID", name_, "An id, #ref, FILE#ref, FILE:LINE or FILE:SHEET:ROW, in single quotes");

    CLI::App& plan =
        add("plan", "Draw a floor plan, with -o FILE.svg or FILE.png", [this] { run_with_settings("plan"); });
    add_model(plan);
    plan.add_option("SETTINGS", settings_, "storey=NAME and more; `bimq queries plan` lists them");

    CLI::App& diff = add("diff", "List what changed between two revisions",
                         [this] { run_diff(old_revision_, name_, settings_, options_); });
    diff.add_option("OLD", old_revision_, "The earlier model: a file or a folder")->required();
    diff.add_option("NEW", name_, "The later one")->required();
    diff.add_option("SETTINGS", settings_, "Filters, geometry=true and more; `bimq queries diff` lists them");

    add("queries", "List the primitives and their parameters", [this] {
      list_queries(name_, options_);
    }).add_option("NAME", name_, "Only this one");

    CLI::App& bench =
        add("bench", "Measure how fast a model is read", [this] { run_bench(model_.any(), synthetic_, options_); });
    bench.add_option("--synthetic", synthetic_, "Generate a model with N elements instead")
        ->check(CLI::Range(1, 5'000'000))
        ->excludes(add_model(bench))
        ->excludes("--model");

    add("pull", "Save a version of a Speckle model, with -o FILE.json", [this] { run_pull(name_, options_); })
        .add_option("URL", name_, "The model's address, as a browser shows it; SPECKLE_TOKEN holds any token")
        ->required();

    add_exploring_commands();
    add_check_command();
    add_export_command();
    add_policy_commands();
    add_serve_command();
    add_agent_commands(std::bind_front(&CommandLine::add_with_status, this), options_);
  }

  void add_exploring_commands() {
    CLI::App& sql = add("sql", "Run a SELECT over a model's tables", [this] {
      run_with_word("sql", "SELECT",
                    [](const std::string& text) { return "query=" + (text == "-" ? read_program("-") : text); });
    });
    add_model(sql);
    sql.add_option("SELECT", name_, "The statement; - reads standard input. `bimq queries sql` has the tables");

    CLI::App& script = add("run", "Run a Lua script on a model", [this] {
      run_with_word("run", "SCRIPT", [this](const std::string& path) {
        protect_input(path, options_);
        return "code=" + read_program(path);
      });
    });
    add_model(script);
    script.add_option("SCRIPT", name_, "A .lua file; - reads standard input");
  }

  void add_check_command() {
    CLI::App& check = add_with_status("check", "Check a model against an IDS", [this] {
      if (app_.get_subcommands()[0]->count("RULES") == 0) name_ = model_.take_last_argument("RULES");
      return run_check(model_.required(), name_, options_);
    });
    add_model(check);
    check.add_option("RULES", name_, "An .ids file; - reads standard input");
    check.footer("-o FILE.html, FILE.bcf or FILE.xml (JUnit) writes a report.");
  }

  void add_export_command() {
    CLI::App& command = add("export", "Write the SQL tables, with -o FILE.sqlite or -o FOLDER --format csv|jsonl",
                            [this] { run_export(model_.required(), exporting_, options_); });
    add_model(command)->description("A model file, or a folder: each model in it or below is exported on its own");
    command.add_flag("--join", exporting_.join, "Read a folder as one model, as queries do; --model implies it");
    command.add_flag("--skip-damaged", exporting_.skip_damaged, "Leave out models that cannot be read, and list them");
  }

  void add_policy_commands() {
    add("rules", "List the rules that a policy can hold", [this] { list_rules(options_); });
    const auto run_it = [this] { return check_policy(name_, model_.any(), strict_, options_); };
    CLI::App& check = *add_with_status("policy", "Work on a policy", run_it)
                           .require_subcommand(1)
                           ->add_subcommand("check", "Validate a policy; with a model, show what it exposes");
    check.add_option("FILE", name_, "The policy")->required();
    add_model(check);
    check.add_flag("--strict", strict_, "Exit with status 1 if there is a warning");
  }

  void add_serve_command() {
    CLI::App& command = add("serve", "Offer the primitives as MCP tools", [this] {
      serving_.as_one = !more_served_.empty();
      serving_.models.insert(serving_.models.end(), more_served_.begin(), more_served_.end());
      serve(serving_, options_);
    });
    command.add_option("MODEL", serving_.models,
                       "The only files and folders to serve; with none, each call names its own");
    command.add_option("--model", more_served_, "Serve this and every MODEL as one model; may be repeated")
        ->type_name("MODEL")
        ->allow_extra_args(false);
    command.add_option("--http", serving_.http, "Serve Streamable HTTP instead of stdio")->type_name("[HOST:]PORT");
    command.add_option("--allow-origin", serving_.allowed_origins, "A web origin that may call over HTTP")
        ->type_name("URL")
        ->allow_extra_args(false);
    command.add_option("--audit-log", serving_.audit_log, "Append a JSON line for each call")->type_name("FILE");
    command.add_option("--tools", serving_.tools, "A folder of Lua tools to offer as well")->type_name("DIR");
    command.add_option("--memory", serving_.memory_megabytes, "Megabytes for loaded models")
        ->check(CLI::Range(1, 1 << 24));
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
  ServeOptions serving_;
  ExportOptions exporting_;
  std::vector<std::string> more_served_;
  bool strict_ = false;
  std::string name_;
  std::string old_revision_;
  ModelArguments model_;
  std::vector<std::string> settings_;
  size_t synthetic_ = 0;
};

int report(std::string_view message, Status status) {
  fmt::print(stderr, "bimq: {}\n", printable_lines(message));
  return static_cast<int>(status);
}

}  // namespace

int run(int argc, const char* const* argv) {
  try {
    return static_cast<int>(CommandLine().run(argc, argv));
  } catch (const Error& error) {
    return report(error.what(), error.kind() == ErrorKind::kSystem ? Status::kSystemError : Status::kBadInput);
  } catch (const std::bad_alloc&) {
    return report("out of memory", Status::kSystemError);
  } catch (const std::exception& error) {
    return report(error.what(), Status::kSystemError);
  }
}

}  // namespace bimq::cli

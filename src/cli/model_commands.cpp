#include <CLI/CLI.hpp>

#include "cli/command_words.hpp"
#include "cli/export_command.hpp"
#include "cli/model_arguments.hpp"
#include "cli/output.hpp"

namespace bimq::cli {
namespace {

// What the command was given. The actions share this, and so keep it for the parser to fill.
struct Words {
  std::string name;
  ModelArguments model;
  std::optional<std::string> last;  // The word after MODEL.
  std::vector<std::string> settings;

  CLI::Option* add_last(CLI::App& command, const char* last_name, const char* description) {
    return command.add_option_function<std::string>(
        last_name, [this](const std::string& word) { last = word; }, description);
  }
  void add_model_and_last(CLI::App& command, const char* last_name, const char* description) {
    model.add_to(command);
    add_last(command, last_name, description);
  }
  // Before `model` is asked for.
  std::string take_last(const char* last_name) { return last ? *last : model.take_last_argument(last_name); }

  void run_with_settings(const std::string& primitive, const CommonOptions& options) {
    if (std::optional<std::string> word = model.take_stray_word()) settings.insert(settings.begin(), *word);
    run_query(primitive, model.required(), settings, options);
  }
  void run_with(const std::string& primitive, const std::string& setting, const CommonOptions& options) const {
    run_query(primitive, model.required(), {setting}, options);
  }
};

class ModelCommands {
 public:
  ModelCommands(const AddCommand& add, const CommonOptions& options) : add_(add), options_(options) {}

  void add_queries() {
    CLI::App& query = add("query", "Run one primitive",
                          [](Words& words, auto& options) { words.run_with_settings(words.name, options); });
    query.add_option("NAME", words_->name, "A primitive; `bimq queries` lists them")->required();
    words_->model.add_to(query);
    query.add_option("SETTINGS", words_->settings, "Its arguments, each key=value");

    CLI::App& describe = add("describe", "Summarise a model",
                             [](Words& words, auto& options) { words.run_with_settings("model_summary", options); });
    words_->model.add_to(describe);
    describe.add_option("SETTINGS", words_->settings, "top_types=N, top_psets=N");

    CLI::App& cite = add("cite", "Show the statement behind an id", [](Words& words, auto& options) {
      words.run_with("cite", "id=" + words.take_last("ID"), options);
    });
    words_->add_model_and_last(cite, "ID", "An id, #ref, FILE#ref, FILE:LINE or FILE:SHEET:ROW, in single quotes");

    CLI::App& plan = add("plan", "Draw a floor plan, with -o FILE.svg or FILE.png",
                         [](Words& words, auto& options) { words.run_with_settings("plan", options); });
    words_->model.add_to(plan);
    plan.add_option("SETTINGS", words_->settings, "storey=NAME and more; `bimq queries plan` lists them");

    CLI::App& diff = add("diff", "List what changed between two revisions", [](Words& words, auto& options) {
      run_diff(words.name, words.take_last("NEW"), words.settings, options);
    });
    diff.add_option("OLD", words_->name, "The earlier model: a file or a folder")->required();
    words_->add_last(diff, "NEW", "The later one")->required();
    diff.add_option("SETTINGS", words_->settings, "Filters, geometry=true and more; `bimq queries diff` lists them");

    add("queries", "List the primitives and their parameters", [](Words& words, auto& options) {
      list_queries(words.name, options);
    }).add_option("NAME", words_->name, "Only this one");
  }

  void add_bench() {
    const auto elements = std::make_shared<size_t>(0);
    CLI::App& bench = add("bench", "Measure how fast a model is read",
                          [=](Words& words, auto& options) { run_bench(words.model.any(), *elements, options); });
    bench.add_option("--synthetic", *elements, "Generate a model with N elements instead")
        ->check(CLI::Range(1, 5'000'000))
        ->excludes(words_->model.add_to(bench))
        ->excludes("--model");
  }

  void add_pull() {
    add("pull", "Save a version of a Speckle model, with -o FILE.json",
        [](Words& words, auto& options) { run_pull(words.name, options); })
        .add_option("URL", words_->name, "The model's address, as a browser shows it; SPECKLE_TOKEN holds any token")
        ->required();
  }

  void add_exploring() {
    CLI::App& sql = add("sql", "Run a SELECT over a model's tables", [](Words& words, auto& options) {
      const std::string text = words.take_last("SELECT");
      words.run_with("sql", "query=" + (text == "-" ? read_program("-") : text), options);
    });
    words_->add_model_and_last(sql, "SELECT",
                               "The statement; - reads standard input. `bimq queries sql` has the tables");

    CLI::App& script = add("run", "Run a Lua script on a model", [](Words& words, auto& options) {
      const std::string path = words.take_last("SCRIPT");
      protect_input(path, options);
      words.run_with("run", "code=" + read_program(path), options);
    });
    words_->add_model_and_last(script, "SCRIPT", "A .lua file; - reads standard input");
  }

  void add_check() {
    CLI::App& check = add_("check", "Check a model against an IDS", [words = words_, &options = options_] {
      const std::string rules = words->take_last("RULES");
      return run_check(words->model.required(), rules, options);
    });
    words_->add_model_and_last(check, "RULES", "An .ids file; - reads standard input");
    check.footer("-o FILE.html, FILE.bcf or FILE.xml (JUnit) writes a report.");
  }

  void add_export() {
    const auto exporting = std::make_shared<ExportOptions>();
    CLI::App& command =
        add("export", "Write the SQL tables, with -o FILE.sqlite or -o FOLDER --format csv|jsonl",
            [=](Words& words, auto& options) { run_export(words.model.required(), *exporting, options); });
    words_->model.add_to(command)->description(
        "A model file, or a folder: each model in it or below is exported on its own");
    command.add_flag("--join", exporting->join, "Read a folder as one model, as queries do; --model implies it");
    command.add_flag("--skip-damaged", exporting->skip_damaged, "Leave out models that cannot be read, and list them");
  }

  void add_policies() {
    add("rules", "List the rules that a policy can hold", [](Words&, auto& options) { list_rules(options); });
    const auto strict = std::make_shared<bool>();
    CLI::App& policy = add_("policy", "Work on a policy", [words = words_, strict, &options = options_] {
      return check_policy(words->name, words->model.any(), *strict, options);
    });
    CLI::App& check =
        *policy.require_subcommand(1)->add_subcommand("check", "Validate a policy; with a model, show what it exposes");
    check.add_option("FILE", words_->name, "The policy")->required();
    words_->model.add_to(check);
    check.add_flag("--strict", *strict, "Exit with status 1 if there is a warning");
  }

  void add_serve() {
    const auto serving = std::make_shared<ServeOptions>();
    const auto joined = std::make_shared<std::vector<std::string>>();
    CLI::App& command = add("serve", "Offer the primitives as MCP tools", [=](Words&, auto& options) {
      serving->as_one = !joined->empty();
      serving->models.insert(serving->models.end(), joined->begin(), joined->end());
      serve(*serving, options);
    });
    command.add_option("MODEL", serving->models,
                       "The only files and folders to serve; with none, each call names its own");
    command.add_option("--model", *joined, "Serve this and every MODEL as one model; may be repeated")
        ->type_name("MODEL")
        ->allow_extra_args(false);
    command.add_option("--http", serving->http, "Serve Streamable HTTP instead of stdio")->type_name("[HOST:]PORT");
    command.add_option("--allow-origin", serving->allowed_origins, "A web origin that may call over HTTP")
        ->type_name("URL")
        ->allow_extra_args(false);
    command.add_option("--audit-log", serving->audit_log, "Append a JSON line for each call")->type_name("FILE");
    command.add_option("--tools", serving->tools, "A folder of Lua tools to offer as well")->type_name("DIR");
    command.add_option("--memory", serving->memory_megabytes, "Megabytes for loaded models")
        ->check(CLI::Range(1, 1 << 24));
  }

 private:
  CLI::App& add(const std::string& name, const std::string& description,
                const std::function<void(Words&, const CommonOptions&)>& work) {
    return add_(name, description,
                always_answers([work, words = words_, &options = options_] { work(*words, options); }));
  }

  const AddCommand& add_;
  const CommonOptions& options_;
  std::shared_ptr<Words> words_ = std::make_shared<Words>();
};

}  // namespace

void add_model_commands(const AddCommand& add, const CommonOptions& options) {
  ModelCommands commands(add, options);
  commands.add_queries();
  commands.add_bench();
  commands.add_pull();
  commands.add_exploring();
  commands.add_check();
  commands.add_export();
  commands.add_policies();
  commands.add_serve();
}

}  // namespace bimq::cli

#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/self_description.hpp"
#include "query/diff/diff.hpp"
#include "query/registry.hpp"

namespace bimq::cli {
namespace {

// The words so far.
struct Typed {
  std::vector<const CLI::App*> commands;  // From the program inwards.
  std::vector<std::string> arguments;
  bool needs_value = false;
};

Typed read_typed(const CLI::App& app, std::span<const char* const> words) {
  Typed typed{.commands = {&app}};
  for (const std::string word : words) {
    if (std::exchange(typed.needs_value, false)) continue;
    const auto inner =
        typed.commands.back()->get_subcommands([&](const CLI::App* one) { return one->get_name() == word; });
    if (word.starts_with('-')) {
      typed.needs_value = std::ranges::any_of(typed.commands, [&](const CLI::App* command) {
        const CLI::Option* option = command->get_option_no_throw(word);
        return option != nullptr && option->get_expected_min() > 0;
      });
    } else if (!inner.empty()) {
      typed.commands.push_back(inner[0]);
    } else {
      typed.arguments.push_back(word);
    }
  }
  return typed;
}

// The one whose key=value settings come next, if any do.
const Primitive* primitive_to_set(const Typed& typed) {
  const std::string& command = typed.commands.back()->get_name();
  const size_t given = typed.arguments.size();
  if (command == "query" && given >= 2) return find_primitive(typed.arguments[0]);
  if (command == "diff" && given >= 2) return &diff::primitive();
  if (command == "describe" && given >= 1) return find_primitive("model_summary");
  return command == "plan" && given >= 1 ? find_primitive("plan") : nullptr;
}

}  // namespace

std::vector<std::string> completions(const CLI::App& app, std::span<const char* const> words) {
  if (words.empty()) return {};
  const std::string_view start = words.back();
  const Typed typed = read_typed(app, words.first(words.size() - 1));
  const CLI::App& command = *typed.commands.back();
  std::vector<std::string> offered;
  if (typed.needs_value) return offered;
  if (start.starts_with('-')) {
    for (const CLI::App* one : typed.commands) {
      for (const CLI::Option* option : one->get_options()) {
        for (const std::string& name : option->get_lnames()) offered.push_back("--" + name);
      }
    }
  } else if (const Primitive* primitive = primitive_to_set(typed)) {
    for (const Parameter& parameter : primitive->parameters) offered.push_back(std::string(parameter.name) + '=');
  } else if (typed.arguments.empty() && (command.get_name() == "query" || command.get_name() == "queries")) {
    for (const Primitive& one : primitives()) offered.emplace_back(one.name);
  } else {
    for (const CLI::App* inner : command.get_subcommands({})) offered.push_back(inner->get_name());
  }
  std::erase_if(offered, [&](const std::string& word) { return !word.starts_with(start); });
  std::ranges::sort(offered);
  offered.erase(std::ranges::unique(offered).begin(), offered.end());
  return offered;
}

}  // namespace bimq::cli

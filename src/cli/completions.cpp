#include <CLI/CLI.hpp>
#include <algorithm>

#include "base/sorted.hpp"
#include "base/text.hpp"
#include "cli/self_description.hpp"
#include "query/diff/diff.hpp"
#include "query/registry.hpp"

namespace bimq::cli {
namespace {

// The words so far.
struct Typed {
  std::vector<const CLI::App*> commands;  // From the program inwards.
  std::vector<std::string> arguments;
  const CLI::Option* awaits_value = nullptr;
  bool has_model_option = false;

  // Null unless it is an option that takes a value.
  [[nodiscard]] const CLI::Option* option_named(const std::string& name) const {
    for (const CLI::App* command : commands) {
      const CLI::Option* option = command->get_option_no_throw(name);
      if (option != nullptr && option->get_expected_min() > 0) return option;
    }
    return nullptr;
  }
};

Typed read_typed(const CLI::App& app, std::span<const char* const> words) {
  Typed typed{.commands = {&app}};
  for (const std::string word : words) {
    if (std::exchange(typed.awaits_value, nullptr) != nullptr) continue;
    const auto inner =
        typed.commands.back()->get_subcommands([&](const CLI::App* one) { return one->get_name() == word; });
    if (word.starts_with('-')) {
      typed.awaits_value = typed.option_named(word);
      typed.has_model_option |= word.starts_with("--model");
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
  const size_t given = typed.arguments.size() + (typed.has_model_option ? 1 : 0);
  if (command == "query" && given >= 2) return find_primitive(typed.arguments[0]);
  if (command == "diff" && given >= 2) return &diff::primitive();
  if (command == "describe" && given >= 1) return find_primitive("model_summary");
  return command == "plan" && given >= 1 ? find_primitive("plan") : nullptr;
}

// CLI11 tells an option's choices only in its type's name: "TEXT:{table,json}".
std::vector<std::string> choices_of(const CLI::Option* option, const std::string& prefix) {
  const std::string type = option != nullptr ? option->get_type_name() : "";
  if (!type.ends_with('}')) return {};
  const std::string_view listed = std::string_view(type).substr(0, type.size() - 1).substr(type.find('{') + 1);
  std::vector<std::string> words;
  for (const std::string_view choice : split(listed, ',')) words.push_back(prefix + std::string(choice));
  return words;
}

// Each "key=", or once that is typed each "key=choice".
std::vector<std::string> settings_of(const Primitive& primitive, std::string_view start) {
  std::vector<std::string> words;
  for (const Parameter& parameter : primitive.parameters) {
    const std::string key = std::string(parameter.name) + '=';
    if (!start.starts_with(key)) {
      words.push_back(key);
      continue;
    }
    for (const std::string_view choice : split(parameter.choices, ' ')) words.push_back(key + std::string(choice));
  }
  return words;
}

std::vector<std::string> candidates(const Typed& typed, const std::string& start) {
  if (typed.awaits_value != nullptr) return choices_of(typed.awaits_value, "");
  if (const size_t equals = start.find('='); start.starts_with("--") && equals != std::string::npos) {
    return choices_of(typed.option_named(start.substr(0, equals)), start.substr(0, equals + 1));
  }
  const CLI::App& command = *typed.commands.back();
  std::vector<std::string> words;
  if (start.starts_with('-')) {
    for (const CLI::App* one : typed.commands) {
      for (const CLI::Option* option : one->get_options()) {
        for (const std::string& name : option->get_lnames()) words.push_back("--" + name);
      }
    }
  } else if (const Primitive* primitive = primitive_to_set(typed)) {
    words = settings_of(*primitive, start);
  } else if (typed.arguments.empty() && (command.get_name() == "query" || command.get_name() == "queries")) {
    for (const Primitive& one : primitives()) words.emplace_back(one.name);
  } else {
    for (const CLI::App* inner : command.get_subcommands({})) words.push_back(inner->get_name());
  }
  return words;
}

}  // namespace

std::vector<std::string> completions(const CLI::App& app, std::span<const char* const> words) {
  if (words.empty()) return {};
  std::vector<std::string> offered = candidates(read_typed(app, words.first(words.size() - 1)), words.back());
  std::erase_if(offered, [&](const std::string& word) { return !word.starts_with(words.back()); });
  sort_unique(offered);
  return offered;
}

}  // namespace bimq::cli

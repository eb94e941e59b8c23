#pragma once

#include <CLI/CLI.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/file.hpp"

namespace bimq::cli {

// A command's MODEL and any --model. With --model, MODEL may be left out.
class ModelArguments {
 public:
  CLI::Option* add_to(CLI::App& command) {
    command.add_option("--model", more_, "Another file or folder of the same building; may be repeated")
        ->type_name("MODEL")
        ->allow_extra_args(false);
    return command.add_option_function<std::string>(
        "MODEL", [this](const std::string& word) { first_ = word; },
        "A model file, or a folder of them to read as one");
  }

  // The word that was parsed as MODEL, if --model is given and there is no such path: it is then the next argument.
  std::optional<std::string> take_stray_word() {
    return first_ && !more_.empty() && !stamp_of(*first_) ? std::exchange(first_, {}) : std::nullopt;
  }
  // For a command whose last argument is missing: with --model, that is the word that was parsed as MODEL.
  std::string take_last_argument(std::string_view name) {
    if (!first_ || more_.empty()) throw usage_error("{} is required", first_ || !more_.empty() ? name : "MODEL");
    return *std::exchange(first_, {});  // NOLINT(bugprone-unchecked-optional-access)
  }

  [[nodiscard]] std::vector<std::string> any() const {
    std::vector<std::string> all = more_;
    if (first_) all.insert(all.begin(), *first_);
    return all;
  }
  [[nodiscard]] std::vector<std::string> required() const {
    if (!first_ && more_.empty()) throw usage_error("MODEL is required");
    return any();
  }

 private:
  std::optional<std::string> first_;
  std::vector<std::string> more_;
};

}  // namespace bimq::cli

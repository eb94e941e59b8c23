#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// bimq as a library. docs/install.md has an example.
namespace bimq {

// what() names the cause, its place and any near matches.
class QueryError : public std::runtime_error {
 public:
  enum class Kind : unsigned char {
    kBadInput,  // The call, the policy or a model is wrong.
    kRefused,   // By the policy.
    kSystem,    // Disk or memory.
  };

  QueryError(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  [[nodiscard]] Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

// Answers questions under one policy. It keeps up to 2 GB of models loaded, and reloads a file that has changed.
// Any thread may call.
class Engine {
 public:
  Engine();
  explicit Engine(const std::string& policy_path);
  Engine(Engine&& other) noexcept;
  Engine& operator=(Engine&& other) noexcept;
  ~Engine();

  // One page of a primitive's answer, as `bimq query --json` gives it. The files and folders of `model` are read as
  // one, and `arguments` is a JSON object.
  [[nodiscard]] std::string query(std::string_view primitive, const std::vector<std::string>& model,
                                  std::string_view arguments = "{}") const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace bimq

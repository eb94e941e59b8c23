#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "query/answer.hpp"
#include "query/arguments.hpp"

namespace bimq {

class ScriptSessions;

// One kind of question. The command line, its help and the MCP tools are all made from these.
struct Primitive {
  std::string_view name;
  std::string_view description;
  std::string_view example;  // Its arguments, as on a command line.
  std::vector<Parameter> parameters;
  Answer (*run)(const View& view, const Arguments& arguments) = nullptr;
  // Instead of `run`, for one that runs a script.
  std::function<Answer(const View& view, const Arguments& arguments, ScriptSessions& sessions)> run_in_session;
  bool filtered = false;          // It takes the shared filters as well.
  bool rows_have_members = true;  // They are elements or groups of them, so `fields` can add columns.
  bool reads_model = true;        // Its answer depends on the model's elements.
  std::string_view counts_as;     // The primitive that it stands for in a policy and a reply, if not itself.

  [[nodiscard]] std::string_view query() const { return counts_as.empty() ? name : counts_as; }
};

// In the order in which to learn them. Their parameters include the shared ones.
std::span<const Primitive> primitives();

// Null if there is none.
const Primitive* find_primitive(std::string_view name);
// Throws a usage error with near matches.
const Primitive& primitive_named(std::string_view name, const std::string& place = {});

}  // namespace bimq

#include "base/error.hpp"
#include "base/json.hpp"
#include "bimq/bimq.hpp"
#include "engine/policy_file.hpp"
#include "query/call.hpp"
#include "render/picture.hpp"
#include "workspace/workspace.hpp"

namespace bimq {
namespace {

template <typename Work>
auto with_public_errors(Work work) {
  using Kind = QueryError::Kind;
  try {
    return work();
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::kRefused) throw QueryError(Kind::kRefused, error.what());
    throw QueryError(error.kind() == ErrorKind::kSystem ? Kind::kSystem : Kind::kBadInput, error.what());
  }
}

}  // namespace

struct Engine::State {
  explicit State(const std::shared_ptr<const Policy>& policy) : workspace(policy) {}

  Workspace workspace;
};

Engine::Engine() : state_(std::make_unique<State>(nullptr)) {}

Engine::Engine(const std::string& policy_path)
    : state_(with_public_errors([&] {
        // An unset setting must not mean "no policy".
        if (policy_path.empty()) throw usage_error("the policy's path is empty");
        return std::make_unique<State>(read_policy(policy_path));
      })) {}

Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

std::string Engine::query(std::string_view primitive, const std::vector<std::string>& model,
                          std::string_view arguments) const {
  return with_public_errors([&] {
    if (model.empty()) throw usage_error("a model needs a file or folder");
    const Primitive& chosen = primitive_named(primitive);
    const Arguments checked(chosen.parameters, parse_json(arguments));
    Datum reply = state_->workspace.ask(model, [&](const View& view) { return call(view, chosen, checked); });
    if (const Datum drawing = take_drawing(reply); !drawing.is_null()) reply.set("svg", render_svg(drawing));
    return to_json(reply);
  });
}

}  // namespace bimq

// One libFuzzer program, whose target BIMQ_FUZZ names. Any input may be refused with an Error; nothing else may happen.
#include <cstdlib>
#include <future>
#include <map>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/threads.hpp"
#include "base/zip_writer.hpp"
#include "mcp/session.hpp"
#include "policy/parse.hpp"
#include "policy/policy.hpp"
#include "query/call.hpp"
#include "render/formats.hpp"
#include "sources/open.hpp"

namespace bimq {
namespace {

constexpr const char* kSmallModel = BIMQ_FIXTURES "/legacy-imperial.ifc";

const std::shared_ptr<const Model>& small_model() {
  static const std::shared_ptr<const Model> kModel = open_model(File::open(kSmallModel));
  return kModel;
}

// A refusal of one question must not keep the next from being asked.
Datum ask(const View& view, std::string_view name, const Datum& arguments = {}) {
  try {
    const Primitive& primitive = primitive_named(name);
    const Datum reply = call(view, primitive, Arguments(primitive.parameters, arguments));
    render_table(reply);
    // An answer must be JSON that any client can read, whatever the file held.
    try {
      return parse_json(to_json(reply));
    } catch (const Error& error) {
      if (std::string_view(error.what()).find("deep") == std::string_view::npos) throw std::logic_error(error.what());
    }
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
  }
  return {};
}

View view_of(std::string_view bytes) {
  return View(open_model(std::make_shared<MemoryBytes>("input", std::string(bytes))));
}

void read_values(std::string_view bytes) {
  const View view = view_of(bytes);
  for (const char* name : {"model_summary", "spatial_tree", "materials"}) ask(view, name);
  Datum ids = Datum::list();
  for (const ElementId element : view.elements().first(std::min<size_t>(view.elements().size(), 20))) {
    ids.push(view[element].id);
    ask(view, "cite", Datum::object().set("id", view[element].id));
  }
  ask(view, "element_detail", Datum::object().set("ids", std::move(ids)));
  if (view.facts().format != "IFC") ask(view, "measure");
}

void read_shapes(std::string_view bytes) { ask(view_of(bytes), "measure"); }

void read_string(std::string_view text) {
  read_values(fmt::format(
      "ISO-10303-21;HEADER;FILE_SCHEMA(('IFC4'));ENDSEC;DATA;#1=IFCWALL('1',$,'{}');ENDSEC;END-ISO-10303-21;", text));
}

// Its parts are "name NUL content NUL", since a changed archive would only fail its checksum.
void read_workbook(std::string_view bytes) {
  const auto take = [&] {
    const std::string piece(bytes.substr(0, bytes.find('\0')));
    bytes.remove_prefix(std::min(piece.size() + 1, bytes.size()));
    return piece;
  };
  std::vector<std::pair<std::string, std::string>> parts;
  while (!bytes.empty()) {
    std::string name = take();
    parts.emplace_back(std::move(name), take());
  }
  read_values(zipped(parts));
}

void select_by(std::string_view selector) {
  static const View kView(small_model());
  ask(kView, "elements_by_type", Datum::object().set("where", selector));
}

void check_against(std::string_view rules) {
  static const View kView(small_model());
  ask(kView, "check", Datum::object().set("rules", rules));
}

void apply_policy(std::string_view text) {
  const std::vector<std::string> queries = {"fields", "model_summary"};
  const View view(small_model(), std::make_shared<Policy>(parse_policy(text, "policy", queries)));
  for (const std::string& name : queries) ask(view, name);
}

void serve_message(std::string_view message) {
  struct Waiting final : mcp::Outlet {
    void notify(std::string /*json*/) override {}
    void finish(mcp::Reply /*reply*/) override { finished.set_value(); }

    std::promise<void> finished;
  };
  static Workspace workspace(nullptr, Access::for_server(nullptr, {kSmallModel}));
  static const mcp::Tools kTools(workspace);
  static mcp::Workers workers;
  const auto outlet = std::make_shared<Waiting>();
  const auto session = std::make_shared<mcp::Session>(kTools, workers);
  session->receive(message, outlet);
  outlet->finished.get_future().wait();
}

using Target = void (*)(std::string_view);

Target chosen_target() {
  set_thread_count(1);
  const std::map<std::string_view, Target> targets = {
      {"step", read_values},    {"strings", read_string}, {"geometry", read_shapes},   {"selector", select_by},
      {"policy", apply_policy}, {"mcp", serve_message},   {"workbook", read_workbook}, {"gbxml", read_values},
      {"json", read_values},    {"ids", check_against}};
  const char* name = std::getenv("BIMQ_FUZZ");
  return targets.at(name != nullptr ? name : "");
}

}  // namespace
}  // namespace bimq

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const bimq::Target kTarget = bimq::chosen_target();
  try {
    kTarget({reinterpret_cast<const char*>(data), size});
  } catch (const bimq::Error&) {  // NOLINT(bugprone-empty-catch)
  }
  return 0;
}

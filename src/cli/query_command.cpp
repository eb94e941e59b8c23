#include "cli/query_command.hpp"

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "query/call.hpp"
#include "render/picture.hpp"

namespace bimq::cli {
namespace {

constexpr int kMostPixels = 4000;

// One byte past the limit shows that there was more.
std::string read_start_of_input() {
  std::string text(limits::kRequestBytes + 1, '\0');
  text.resize(std::fread(text.data(), 1, text.size(), stdin));
  return text;
}

}  // namespace

std::string read_program(const std::string& path) {
  return path == "-" ? read_text(MemoryBytes("standard input", read_start_of_input()), limits::kRequestBytes)
                     : read_text(path, limits::kRequestBytes);
}

void run_query(const std::string& name, std::span<const std::string> model, const std::vector<std::string>& settings,
               const CommonOptions& options) {
  if (name == "diff") throw usage_error("diff takes two models: bimq diff OLD NEW");
  const Primitive& primitive = primitive_named(name);
  run_primitive(primitive, model, settings, options, [&](Workspace& workspace, const Arguments& arguments) {
    return workspace.ask(model, [&](const View& view) { return call(view, primitive, arguments); });
  });
}

void run_primitive(const Primitive& primitive, std::span<const std::string> model,
                   const std::vector<std::string>& settings, const CommonOptions& options,
                   const std::function<Datum(Workspace&, const Arguments&)>& ask) {
  Datum given = Datum::object();
  for (const std::string& setting : settings) {
    const size_t equals = setting.find('=');
    if (equals == std::string::npos) {
      throw usage_error("{} is not key=value; put a value with spaces in quotes, as in storey=\"Level 3\"",
                        in_quotes(setting));
    }
    given.add(setting.substr(0, equals), setting.substr(equals + 1));
  }
  CommonOptions paged = options;
  if (const Datum* limit = given.find("limit"); limit != nullptr && options.limit.empty()) {
    paged.limit = limit->text();
  } else if (std::string rows = page_limit(options); !rows.empty()) {
    given.add("limit", std::move(rows));
  }
  const Arguments arguments(primitive.parameters, given);
  for (const std::string& path : model) protect_input(path, options);
  const std::string ending = output_ending(options);
  const bool is_picture = ending == "svg" || ending == "png";
  if (is_picture && primitive.name != "plan") throw usage_error("only plan makes a picture, not {}", primitive.name);

  // Never freed: the process is about to end.
  static auto* const kWorkspace = new Workspace(read_policy(options.policy));
  Datum reply = with_progress([&] { return ask(*kWorkspace, arguments); });
  const Datum drawing = take_drawing(reply);
  if (!is_picture) {
    write_reply(reply, paged);
    if (!drawing.is_null()) std::fputs("bimq: for the picture add -o FILE.svg or -o FILE.png\n", stderr);
    return;
  }
  write_text(ending == "svg" ? render_svg(drawing) : render_png(drawing, kMostPixels), options);
  write_reply(reply, {.format = options.format, .limit = paged.limit});
}

}  // namespace bimq::cli

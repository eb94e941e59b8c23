#include "base/error.hpp"
#include "base/file.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "query/call.hpp"

namespace bimq::cli {

std::string read_program(const std::string& path) {
  std::string text;
  if (path == "-") {
    text.resize(limits::kRequestBytes + 1);
    text.resize(std::fread(text.data(), 1, text.size(), stdin));
  } else {
    text = File::open(path)->slice(0, limits::kRequestBytes + 1);
  }
  if (text.size() > limits::kRequestBytes)
    throw usage_error("{} is past the limit of {} bytes", path, limits::kRequestBytes);
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  return text.starts_with(kByteOrderMark) ? text.substr(kByteOrderMark.size()) : text;
}

void run_query(const std::string& name, const std::string& model, const std::vector<std::string>& settings,
               const CommonOptions& options) {
  const Primitive& primitive = primitive_named(name);
  Datum given = Datum::object();
  for (const std::string& setting : settings) {
    const size_t equals = setting.find('=');
    if (equals == std::string::npos) {
      throw usage_error("{} is not key=value; put a value with spaces in quotes, as in storey=\"Level 3\"",
                        in_quotes(setting));
    }
    given.add(setting.substr(0, equals), setting.substr(equals + 1));
  }
  if (!options.limit.empty()) given.add("limit", options.limit);
  const Arguments arguments(primitive.parameters, given);
  protect_input(model, options);

  // Never freed: the process is about to end.
  static auto* const kWorkspace = new Workspace(read_policy(options.policy));
  const Datum reply = with_progress(
      [&] { return kWorkspace->ask(model, [&](const View& view) { return call(view, primitive, arguments); }); });
  write_reply(reply, options);
}

}  // namespace bimq::cli

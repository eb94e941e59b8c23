#include <filesystem>

#include "base/system.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "pull/download.hpp"
#include "pull/version.hpp"

namespace bimq::cli {

void run_pull(const std::string& url, const CommonOptions& options) {
  if (options.output.empty()) throw usage_error("pull needs a file to write, such as -o model.json");
  if (!options.policy.empty())
    throw usage_error("pull saves a whole version, so it takes no policy; give that to a query");
  const pull::Address address = pull::Address::parse(url);
  pull::Server server(address.server, address.token(environment_variable("SPECKLE_TOKEN").value_or("")),
                      [](std::string_view message) {
                        if (is_terminal(stderr)) fmt::print(stderr, "\r\x1b[Kbimq: {}\n", printable(message));
                      });
  OutputFile file(options.output);
  const Datum saved = with_progress([&] {
    const pull::Version version = pull::find_version(server, address);
    const pull::Downloaded downloaded = pull::download(server, address.project, version.root, file);
    return Datum::object()
        .set("file", options.output)
        .set("project", address.project)
        .set("version", Datum::text_or_null(version.id))
        .set("root", version.root)
        .set("objects", downloaded.objects)
        .set("bytes", downloaded.bytes);
  });
  file.commit();
  if (!std::filesystem::is_regular_file(options.output)) return;  // The objects may have gone to standard output.
  const bool is_version = !saved["version"].is_null();
  write_listing(saved,
                fmt::format("Saved {} {} as {}: {} object(s), {} bytes\n", is_version ? "version" : "object",
                            saved[is_version ? "version" : "root"].text(), printable(options.output),
                            plain_text(saved["objects"]), plain_text(saved["bytes"])),
                {.format = options.format});
}

}  // namespace bimq::cli

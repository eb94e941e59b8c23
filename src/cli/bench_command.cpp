#include <chrono>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/numbers.hpp"
#include "base/parallel.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "sources/ifc/synthetic.hpp"
#include "sources/open.hpp"

namespace bimq::cli {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

}  // namespace

void run_bench(std::span<const std::string> model, size_t synthetic, const CommonOptions& options) {
  constexpr size_t kDefaultElements = 50'000;
  for (const std::string& path : model) protect_input(path, options);
  const Workspace workspace(read_policy(options.policy));
  std::shared_ptr<const Bytes> file;
  ModelFiles files;
  if (model.empty()) {
    // On disk, as a real one would be, so that it does not count as this process's memory.
    file = File::temporary("synthetic.ifc", [&](const File::Append& append) {
      ifc::write_synthetic(synthetic > 0 ? synthetic : kDefaultElements, append);
    });
  } else {
    files = workspace.access().open_model_files(model);
  }

  const Clock::time_point started = Clock::now();
  const View view = file ? workspace.load(file) : workspace.load(files);
  const double read_seconds = seconds_since(started);
  const auto read_memory = static_cast<double>(peak_memory_bytes());
  const Clock::time_point read = Clock::now();
  view.load_properties(view.elements());
  const double property_seconds = seconds_since(read);
  const auto megabytes = [](double bytes) { return round_significant(bytes / 1e6, 4); };
  const auto bytes = static_cast<double>(view.facts().bytes);
  Datum row = Datum::object()
                  .set("source", view.facts().name)
                  .set("megabytes", megabytes(bytes))
                  .set("statements", view.facts().statements)
                  .set("elements_kept", view.elements().size())
                  .set("threads", thread_count())
                  .set("vectors", step::kernels()[0].name)
                  .set("read_seconds", round_significant(read_seconds, 3))
                  .set("megabytes_per_second", megabytes(bytes / read_seconds))
                  .set("peak_memory_megabytes", megabytes(read_memory))
                  .set("all_properties_seconds", round_significant(property_seconds, 3))
                  .set("peak_memory_with_properties_megabytes", megabytes(static_cast<double>(peak_memory_bytes())));
  if (workspace.policy() != nullptr) {  // The count takes in what the policy withholds.
    std::erase_if(*row.members(), [](const Datum::Member& member) { return member.first == "statements"; });
  }
  std::string text;
  for (const auto& [key, value] : *row.members()) text += fmt::format("{:<39}{}\n", key, printable(plain_text(value)));
  write_listing(Datum::object().set("rows", Datum::List{row}), text, options);
}

}  // namespace bimq::cli

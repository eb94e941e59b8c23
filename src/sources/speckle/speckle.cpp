#include "sources/speckle/speckle.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "sources/json/encoding.hpp"
#include "sources/speckle/graph.hpp"

namespace bimq::speckle {
namespace {

// A version made from IFC may have more than one from Revit, but nothing says how much its importer kept.
const Repertoire& repertoire() {
  using enum Relation;
  static const Repertoire kRepertoire{.attributes = {{"IfcElement", "Description"},
                                                     {"IfcElement", "Tag"},
                                                     {"IfcSpace", "LongName"},
                                                     {"IfcBuildingStorey", "Elevation"}},
                                      .wholes = {{"IfcProject", kAggregates},
                                                 {"IfcBuildingStorey", kAggregates},
                                                 {"IfcElement", kAggregates},
                                                 {"IfcBuildingStorey", kContains},
                                                 {"IfcSpace", kContains}},
                                      .classifications = true};
  return kRepertoire;
}

}  // namespace

bool recognises(const Bytes& file, std::string_view start) {
  const std::string text = json::readable_start(file, start);
  const size_t open = text.find_first_of("[{\n");
  if (open == std::string::npos || text[open] == '\n' || (open > 0 && text[open - 1] != '\t')) return false;
  // A root's closure alone can be longer than `start`.
  constexpr std::array<std::string_view, 3> kKeys = {"\"speckle_type\"", "\"__closure\"", "\"referencedId\""};
  return std::ranges::any_of(kKeys, [&](std::string_view key) {
    const size_t at = text.find(key);
    return at != std::string::npos && trim(std::string_view(text).substr(at + key.size())).starts_with(':');
  });
}

std::shared_ptr<const Model> read(std::shared_ptr<const Bytes> file, const OpenOptions& /*options*/) {
  file = json::as_utf8(std::move(file));
  const auto store = std::make_shared<Store>(file);
  auto draft = std::make_unique<Draft>(file, "Speckle", "SpeckleApplicationId", repertoire());
  read_graph(store, *draft);
  if (store->count_missing() > 0) {
    draft->facts.notes.emplace_back(
        "The file lacks some objects that it refers to, so shapes or values are missing; bimq pull saves a whole "
        "version.");
  }
  draft->other_bytes = store->bytes_in_memory();
  return finish(std::move(draft));
}

}  // namespace bimq::speckle

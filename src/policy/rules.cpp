#include "policy/rules.hpp"

#include <array>

namespace bimq {

std::span<const Rule> rules() {
  static constexpr auto kRules = std::to_array<Rule>({
      {"allow_sources", "roots max_bytes",
       "Only files under these folders, of at most this many bytes unpacked. A relative folder starts at the policy "
       "file's.",
       "roots = [\"/srv/bim\"]\nmax_bytes = 536870912"},
      {"allow_queries", "queries",
       "Only these primitives. cite is always allowed, and export with sql or by its own name.",
       R"(queries = ["model_summary", "spatial_tree", "elements_by_type", "elements_by_property"])"},
      {"scope_storeys", "names include_unplaced",
       "Only the storeys with these exact names or ids, and what is on them; what is on no storey only if included.",
       "names = [\"Level 2\", \"Level 3\"]\ninclude_unplaced = false"},
      {"allow_types", "types", "Only elements of these classes and their subtypes.",
       R"(types = ["IfcBuiltElement", "IfcSpace", "IfcBuildingStorey"])"},
      {"deny_properties", "properties",
       "Removes the fields whose Set.Name or bare name matches. Letter case, spaces and underscores make no "
       "difference.",
       R"(properties = ["*Cost*", "Pset_Tender.*"])"},
      {"allow_properties", "properties", "Removes all fields but those that match, and those that name an element.",
       R"(properties = ["Pset_*Common.*", "Qto_*.*", "Attributes.*"])"},
      {"redact_properties", "properties placeholder", "Shows that these fields exist, but not their values.",
       "properties = [\"*.Owner*\", \"*SerialNumber*\"]\nplaceholder = \"[redacted]\""},
      {"max_results", "limit", "The most rows in one page. It also forbids export, unless allow_queries names that.",
       "limit = 200"},
  });
  return kRules;
}

}  // namespace bimq

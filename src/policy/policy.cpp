#include "policy/policy.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "policy/refusal.hpp"

namespace bimq {

bool Policy::allows_query(std::string_view primitive) const {
  return !queries || primitive == "cite" || std::ranges::count(*queries, primitive) > 0;
}

void Policy::require_query(std::string_view primitive) const {
  if (!queries || allows_query(primitive)) return;
  std::vector<std::string> allowed = *queries;
  if (std::ranges::count(allowed, "cite") == 0) allowed.emplace_back("cite");
  throw Refusal("allow_queries", fmt::format("the policy does not allow {}; it allows: {}", primitive, join(allowed)));
}

}  // namespace bimq

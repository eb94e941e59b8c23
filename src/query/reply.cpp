#include "query/reply.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "policy/policy.hpp"
#include "query/page.hpp"

namespace bimq {

Datum policy_applied(const Policy* rules, size_t elements_withheld) {
  return Datum::object()
      .set("name", rules != nullptr ? Datum(rules->name) : Datum())
      .set("elements_withheld", elements_withheld);
}

Datum paged_reply(std::string_view query, const Answer& answer, const Arguments& arguments, Audience audience,
                  const Policy* rules, const Datum& applied) {
  const size_t most_rows =
      std::min(rules != nullptr ? rules->max_results.value_or(SIZE_MAX) : SIZE_MAX, limits::kMaxRows);
  Page page = cut_page(answer, {.offset = arguments.count("offset", 0),
                                .limit = std::min(arguments.count("limit", limits::kDefaultRows), most_rows),
                                .resume = arguments.text("resume"),
                                .bytes = audience == Audience::kAgent ? limits::kAgentPageBytes : 0});
  Datum reply = Datum::object()
                    .set("query", query)
                    .set("rows", std::move(page.rows))
                    .set("total", answer.row_count)
                    .set("offset", arguments.count("offset", 0))
                    .set("truncated", !page.more.empty());
  if (!page.more.empty()) reply.set("more", join(page.more, " "));
  reply.set("summary", std::move(page.summary)).set("notes", answer.notes).set("policy", applied);
  return reply;
}

}  // namespace bimq

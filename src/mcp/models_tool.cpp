#include "mcp/models_tool.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "policy/policy.hpp"
#include "query/digest.hpp"
#include "query/page.hpp"

namespace bimq::mcp {
namespace {

Answer find_models(const Access& access, std::string_view part) {
  const Access::Listing listing = access.list();
  const std::string wanted = fold_case(part);
  Datum::List rows;
  for (const Access::Listed& model : listing.models) {
    if (fold_case(model.name).find(wanted) == std::string::npos) continue;
    rows.push_back(Datum::object().set("model", model.name).set("bytes", model.bytes));
  }
  Answer answer;
  if (listing.models.empty()) {
    answer.note("There is no model file that this server may open.");
  } else if (rows.empty()) {
    answer.note("None of {} has {} in its path.", counted(listing.models.size(), "model"), in_quotes(part));
  }
  if (!listing.complete) answer.note("The folders are too large to search in full; other models open by their path.");
  answer.list_rows(std::move(rows));
  return answer;
}

}  // namespace

const Primitive& models_tool() {
  static const Primitive kTool = {
      .name = "models",
      .description = "The model files that this server may open. Every other tool takes one of them as `model`.",
      .parameters = {{.name = "name_contains", .description = "Part of the path"},
                     {.name = "limit", .kind = Parameter::Kind::kCount, .shared = true},
                     {.name = "offset", .kind = Parameter::Kind::kCount, .shared = true}}};
  return kTool;
}

Datum list_models(const Workspace& workspace, const Arguments& arguments) {
  const Answer answer = find_models(workspace.access(), arguments.text("name_contains"));
  const Policy* policy = workspace.policy();
  const size_t most = policy != nullptr ? policy->max_results.value_or(limits::kMaxRows) : limits::kMaxRows;
  const size_t offset = arguments.count("offset", 0);
  Page page = cut_page(answer, {.offset = offset,
                                .limit = std::min(arguments.count("limit", limits::kDefaultRows), most),
                                .bytes = limits::kAgentPageBytes});
  const Datum applied = Datum::object()
                            .set("name", policy != nullptr ? Datum::text_or_null(policy->name) : Datum())
                            .set("elements_withheld", 0);
  Datum reply = Datum::object()
                    .set("query", models_tool().name)
                    .set("rows", std::move(page.rows))
                    .set("total", answer.row_count)
                    .set("offset", offset)
                    .set("truncated", !page.more.empty());
  if (!page.more.empty()) reply.set("more", join(page.more, " "));
  reply.set("summary", answer.summary).set("notes", answer.notes).set("policy", applied);
  return std::move(reply).set("digest", digest_of(models_tool().name, answer, applied, {}));
}

}  // namespace bimq::mcp

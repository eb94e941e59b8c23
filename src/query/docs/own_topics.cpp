#include <ranges>

#include "base/text.hpp"
#include "query/docs/topic.hpp"
#include "query/registry.hpp"

namespace bimq::manual {
namespace {

constexpr char kQueries[] =
#include "embedded/queries.md.inc"
    ;
constexpr char kSql[] =
#include "embedded/sql.md.inc"
    ;
constexpr char kScripts[] =
#include "embedded/scripts.md.inc"
    ;
constexpr char kMeasures[] =
#include "embedded/measures.md.inc"
    ;
constexpr char kSpatial[] =
#include "embedded/spatial.md.inc"
    ;
constexpr char kPlan[] =
#include "embedded/plan.md.inc"
    ;
constexpr char kLimits[] =
#include "embedded/limits.md.inc"
    ;
constexpr char kRecipes[] =
#include "embedded/recipes.md.inc"
    ;

std::string described(const Primitive& primitive) {
  std::string text(primitive.description);
  std::vector<std::string> shared;
  for (const Parameter& parameter : primitive.parameters) {
    if (parameter.shared) {
      shared.emplace_back(parameter.name);
      continue;
    }
    text += fmt::format("\n{}{}: {}", parameter.name, parameter.required ? " (required)" : "", parameter.description);
    if (!parameter.choices.empty()) text += fmt::format(" [{}]", parameter.choices);
  }
  return text + fmt::format("\nAlso takes: {}\nExample: {} {}", join(shared), primitive.name, primitive.example);
}

// One topic for each heading, of whatever level.
void add_sections(std::string_view origin, std::string_view page, Topic::Kind kind, Topics& topics) {
  const auto add = [&](std::string_view section) {
    const size_t end = std::min(section.find('\n'), section.size());
    const std::string_view body = trim(section.substr(end));
    const bool is_preface = kind == Topic::Kind::kRecipe && section.starts_with("# ");
    if (body.empty() || is_preface) return;
    topics.push_back({.kind = kind,
                      .name = trim(section.substr(0, end).substr(section.find_first_not_of('#'))),
                      .origin = origin,
                      .keywords = std::string(body),
                      .text = [body] { return std::string(body); },
                      .weight = 1.5});
  };
  size_t start = 0;
  bool in_code = false;
  for (size_t at = page.find('\n'); at != std::string_view::npos; at = page.find('\n', at + 1)) {
    const std::string_view rest = page.substr(at + 1);
    if (rest.starts_with("```")) in_code = !in_code;
    if (in_code || !rest.starts_with("##")) continue;
    add(page.substr(start, at - start));
    start = at + 1;
  }
  add(page.substr(start));
}

// One topic for each run of rows under a first cell, such as "| [SQL](sql.md) |": the whole table has a word of almost
// any query, and would fill a third of an agent's page.
void add_limits(Topics& topics) {
  std::vector<std::pair<std::string_view, std::string>> runs;
  const std::string_view page = kLimits;
  for (const std::string_view line : split(page.substr(page.find("|---")), '\n') | std::views::drop(1)) {
    if (!line.starts_with('|')) break;
    const size_t end = line.find('|', 1);
    std::string_view subject = trim(line.substr(1, end - 1));
    if (subject.starts_with('[')) subject.remove_prefix(1);
    if (!subject.empty()) runs.emplace_back(trim(subject.substr(0, subject.find_first_of("]("))), "| What | Limit |");
    runs.back().second.append("\n").append(line.substr(end));
  }
  for (const auto& [subject, rows] : runs) {
    topics.push_back(
        {.name = subject, .origin = "docs/limits.md", .keywords = rows, .text = [text = rows] { return text; }});
  }
}

}  // namespace

void add_own_topics(Topics& topics) {
  for (const Primitive& primitive : primitives()) {
    topics.push_back({.kind = Topic::Kind::kPrimitive,
                      .name = primitive.name,
                      .origin = "bimq",
                      .keywords = described(primitive),
                      .text = [&primitive] { return described(primitive); },
                      .weight = 1.5});
  }
  add_sections("docs/queries.md", kQueries, Topic::Kind::kReference, topics);
  add_sections("docs/sql.md", kSql, Topic::Kind::kReference, topics);
  add_sections("docs/scripts.md", kScripts, Topic::Kind::kReference, topics);
  add_sections("docs/measures.md", kMeasures, Topic::Kind::kReference, topics);
  add_sections("docs/spatial.md", kSpatial, Topic::Kind::kReference, topics);
  add_sections("docs/plan.md", kPlan, Topic::Kind::kReference, topics);
  add_limits(topics);
  add_sections("docs/recipes.md", kRecipes, Topic::Kind::kRecipe, topics);
}

}  // namespace bimq::manual

#include <algorithm>

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "query/docs/index.hpp"
#include "query/primitives/all.hpp"

namespace bimq {
namespace {

// Each is a paragraph or more, and past these a better query helps more than a longer list.
constexpr size_t kMostTopics = 8;
constexpr size_t kLongestQuery = 1000;

Datum topic_row(const manual::Topic& topic) {
  constexpr std::array kKinds = {"primitive", "class", "recipe", "reference", "set", "property", "enumeration"};
  return Datum::object()
      .set("kind", kKinds.at(static_cast<size_t>(topic.kind)))
      .set("name", topic.name)
      .set("from", topic.origin)
      .set("text", topic.text());
}

std::vector<std::string> nearest_names(const manual::Index& index, std::string_view query) {
  if (std::ranges::any_of(query, is_digit)) return {};  // An id or a value, and no misspelt name.
  std::vector<std::string> names;
  for (const manual::Topic& topic : index.topics()) names.emplace_back(topic.name);
  return nearest(query, names, 6);
}

Answer run_docs(const View& view, const Arguments& arguments) {
  const std::string_view query = arguments.text("query");
  if (query.size() > kLongestQuery) throw usage_error("query is past the limit of {} bytes", kLongestQuery);
  const manual::Index& index = manual::Index::of(*view.facts().schema);
  std::vector<const manual::Topic*> found = index.rank(query);

  Answer answer;
  if (found.empty()) {
    const std::vector<std::string> near = nearest_names(index, query);
    answer.note("None of {} has a word of {}. They are in English, and `search` looks in the model.{}",
                counted(index.topics().size(), "topic"), in_quotes(query),
                near.empty() ? "" : fmt::format(" The nearest names: {}.", join(near)));
  } else if (found.size() > kMostTopics) {
    answer.note("The best {} of {} topics that have any of the words.", kMostTopics, found.size());
    found.resize(kMostTopics);
  }
  const std::string_view release = view.facts().schema->name();
  const auto is_foreign = [&](const manual::Topic* one) {
    return one->origin.starts_with("IFC") && one->origin != release;
  };
  if (std::ranges::any_of(found, is_foreign)) {
    answer.note("The model is {}, which lacks those that are from another release.", release);
  }
  Datum::List rows;
  for (const manual::Topic* topic : found) rows.push_back(topic_row(*topic));
  answer.list_rows(std::move(rows));
  return answer;
}

}  // namespace

Primitive docs() {
  return {.name = "docs",
          .description =
              "Searches the IFC schemas (classes, enumerations, standard sets and properties), bimq's query, SQL and "
              "script reference, and recipes. It does not look in the model.",
          .example = "query='fire rating'",
          .parameters = {{.name = "query", .description = "A name or a few English words", .required = true}},
          .run = run_docs,
          .reads_model = false};
}

}  // namespace bimq

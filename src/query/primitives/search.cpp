#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "query/primitives/all.hpp"
#include "query/search/sweep.hpp"
#include "query/search/words.hpp"

namespace bimq {
namespace {

Datum row_of(const View& view, const SearchHit& hit, const std::string& word) {
  constexpr std::array kSpots = {"class", "name", "type", "material", "group", "set name", "field name", "value"};
  Tally classes;
  for (const auto& [ifc_class, count] : hit.classes) classes.add(ifc_class->name, count);
  Datum row = Datum::object()
                  .set("word", word)
                  .set("found_in", kSpots.at(static_cast<size_t>(hit.spot)))
                  .set("field", Found{.set = hit.set, .name = hit.name}.label())
                  .set("count", hit.elements);
  if (hit.unfilled > 0) row.add("unfilled", hit.unfilled);
  row.add("classes", classes.text(3)).add("samples", hit.samples.list());
  row = with_line(view, std::move(row), hit.first_place, "match");
  row.add("examples", examples(view, std::span(hit.first_elements).first(1)));
  return row;
}

Answer run_search(const View& view, const Arguments& arguments) {
  const std::vector<std::string> words = read_words(arguments.text("words"));
  if (words.empty() || words.size() > WordFinder::kMostWords)
    throw usage_error("give 1 to {} words", WordFinder::kMostWords);
  Answer answer;
  const Selection selection = select(view, arguments, answer, {.usual = "IfcObjectDefinition"});
  Sweep found = sweep(view, selection.elements, words);
  std::ranges::sort(found.hits, [](const SearchHit& a, const SearchHit& b) {
    return std::tuple(a.spot, b.elements, a.word, a.set, a.name) <
           std::tuple(b.spot, a.elements, b.word, b.set, b.name);
  });

  Datum::List rows;
  for (const SearchHit& hit : found.hits) rows.push_back(row_of(view, hit, words[hit.word]));
  std::vector<std::string> absent;
  for (size_t word = 0; word < words.size(); ++word) {
    if (std::ranges::count(found.hits, word, &SearchHit::word) == 0) absent.push_back(words[word]);
  }
  if (!absent.empty()) {
    answer.note(
        "Not found: {}. Searched, regardless of case and accents: the classes, names, types, groups and "
        "classifications of {}, with their {}, {} and {}. Numbers and other languages' words were not.",
        join(absent), selection.described(), counted(found.sets, "set"), counted(found.values, "value"),
        counted(found.materials, "material"));
  }
  answer.summary.set("not_found", absent)
      .set("searched", Datum::object()
                           .set("source", view.facts().name)
                           .set("elements", selection.elements.size())
                           .set("sets", found.sets)
                           .set("values", found.values)
                           .set("materials", found.materials));
  answer.list_rows(std::move(rows));
  return answer;
}

}  // namespace

Primitive search() {
  return {.name = "search",
          .description =
              "Looks for each of several words in classes, names, types, materials, set and field names and text "
              "values, regardless of case and accents. Try the model's language too. An empty result says what "
              "was searched, as evidence of absence.",
          .example = "words=fire,brand,sprinkler",
          .parameters = {{.name = "words", .description = "Parts of words; commas between phrases", .required = true}},
          .run = run_search,
          .filtered = true,
          .rows_have_members = false};
}

}  // namespace bimq

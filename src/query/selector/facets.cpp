#include "query/selector/facets.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>

#include "base/error.hpp"
#include "base/sorted.hpp"
#include "base/text.hpp"
#include "model/hierarchy.hpp"
#include "query/fields/condition.hpp"
#include "query/selector/near_names.hpp"

namespace bimq::selector {
namespace {

using Op = Comparison::Op;
using Texts = std::vector<std::string_view>;

bool asks_for_null(const Facet& facet) {
  return facet.value.form == Word::Form::kBare && equals_ignoring_case(facet.value.text, "NULL");
}

// As in IfcOpenShell, text heeds letter case and an expression has to match from the start.
Comparison comparison_of(const Facet& facet) {
  constexpr auto kOps = std::to_array<std::pair<std::string_view, Op>>({{"=", Op::kEqual},
                                                                        {"*=", Op::kContains},
                                                                        {">", Op::kGreater},
                                                                        {">=", Op::kAtLeast},
                                                                        {"<", Op::kLess},
                                                                        {"<=", Op::kAtMost}});
  if (facet.value.form == Word::Form::kRegex) return {Op::kMatches, {fmt::format("^(?:{})", facet.value.text)}};
  return {std::ranges::find(kOps, facet.op, &std::pair<std::string_view, Op>::first)->second,
          {facet.value.text},
          Comparison::Case::kHeed};
}

Field field_of(const View& view, std::span<const Word> keys) {
  const auto is_regex = [](const Word& key) { return key.form == Word::Form::kRegex; };
  std::vector<std::string> texts;
  for (const Word& key : keys) texts.push_back(key.text);
  if (std::ranges::none_of(keys, is_regex)) return {view, join(texts, ".")};
  if (keys.size() > 2)
    throw usage_error("where: an expression can stand for a set or a name, as in /Pset_.*/.FireRating");
  const auto part = [&](const Word& key) { return NamePart{.text = key.text, .is_expression = is_regex(key)}; };
  return {view, keys.size() == 2 ? part(keys[0]) : NamePart{.text = "*"}, part(keys.back())};
}

std::vector<bool> test_field(const View& view, const Facet& facet, std::span<const Word> keys,
                             const Selection& selection, Answer& answer) {
  Condition condition{.negated = asks_for_null(facet), .inverted = facet.negated};
  if (!asks_for_null(facet)) condition.comparison = comparison_of(facet);
  const Verdicts verdicts = evaluate(condition, field_of(view, keys), selection, answer);
  std::vector<bool> holds(selection.elements.size());
  for (size_t at = 0; at < holds.size(); ++at) holds[at] = verdicts.holds(at);
  return holds;
}

ElementId nearest_above(const View& view, ElementId element, schema::Term ifc_class) {
  for (element = view[element].parent; element != kNoElement && !view[element].is_a(ifc_class);)
    element = view[element].parent;
  return element;
}

// A step of "query:storey.Name". Nothing if the key is none.
std::optional<ElementId> step(const View& view, ElementId element, const Word& key) {
  if (key.is("type")) return view[element].type;
  if (key.is("storey")) return view[element].storey;
  if (key.is("space")) return view[element].space;
  if (key.is("parent")) return view[element].parent;
  if (key.is("container")) return nearest_above(view, element, "IfcSpatialElement");
  if (key.is("building")) return nearest_above(view, element, "IfcBuilding");
  if (key.is("site")) return nearest_above(view, element, "IfcSite");
  return std::nullopt;
}

std::vector<bool> test_query(const View& view, const Facet& facet, const Selection& selection, Answer& answer) {
  std::span<const Word> keys = facet.keys;
  std::vector<ElementId> reached = selection.elements;
  for (; keys.size() > 1 && !reached.empty() && step(view, selection.elements[0], keys[0]); keys = keys.subspan(1)) {
    for (ElementId& element : reached) {
      if (element != kNoElement) element = step(view, element, keys[0]).value_or(kNoElement);
    }
  }
  // "material.Name" and the like are the built-in field.
  if (keys.size() == 2 && keys[1].is("Name") && find_built_in(name_key(keys[0].text)) != nullptr) keys = keys.first(1);
  Selection targets{.elements = reached,
                    .label = keys.size() < facet.keys.size() ? "reached by the query" : selection.label};
  sort_unique(targets.elements);
  std::erase(targets.elements, kNoElement);
  const std::vector<bool> verdicts = test_field(view, facet, keys, targets, answer);
  std::vector<bool> holds(reached.size(), asks_for_null(facet) != facet.negated);
  for (size_t at = 0; at < reached.size(); ++at) {
    if (reached[at] != kNoElement)
      holds[at] = verdicts[std::ranges::lower_bound(targets.elements, reached[at]) - targets.elements.begin()];
  }
  return holds;
}

// The names and ids that a keyword such as "material" is compared with, on one element.
struct Keyword {
  std::string_view name;
  std::string_view guarded_field;
  void (*texts)(const View& view, ElementId element, Texts& out);
};

void name_and_id(const View& view, ElementId element, Texts& out) {
  if (element != kNoElement) out.insert(out.end(), {view[element].name, view[element].id});
}

constexpr auto kKeywords = std::to_array<Keyword>({
    {"type", "type_name",
     [](const View& view, ElementId element, Texts& out) { name_and_id(view, view[element].type, out); }},
    {"material", "material",
     [](const View& view, ElementId element, Texts& out) {
       for (const MaterialPart& part : view.materials(element)) out.insert(out.end(), {part.name, part.category});
     }},
    {"classification", "classification",
     [](const View& view, ElementId element, Texts& out) {
       for (const Classification& one : view.classifications(element)) out.insert(out.end(), {one.code, one.name});
     }},
    {"group", "name",
     [](const View& view, ElementId element, Texts& out) {
       for (const Link& link : view.links(Relation::kGroups).to(element)) name_and_id(view, link.from, out);
     }},
    {"location", "storey_name",
     [](const View& view, ElementId element, Texts& out) {
       while ((element = nearest_above(view, element, "IfcSpatialElement")) != kNoElement)
         name_and_id(view, element, out);
     }},
    {"parent", "name",
     [](const View& view, ElementId element, Texts& out) {
       // IfcOpenShell counts a parent among its own children.
       const auto has_children = [&](Relation relation) { return !view.links(relation).from(element).empty(); };
       if (std::ranges::any_of(kPlacingRelations, has_children)) name_and_id(view, element, out);
       // By every way up: a door is in its storey, and in its wall's opening.
       boost::unordered_flat_set<ElementId> seen = {element};
       for (std::vector<ElementId> pending = {element}; !pending.empty();) {
         const ElementId below = pending.back();
         pending.pop_back();
         for (const Relation relation : kPlacingRelations) {
           for (const Link& link : view.links(relation).to(below)) {
             if (seen.insert(link.from).second) name_and_id(view, pending.emplace_back(link.from), out);
           }
         }
       }
     }},
});

// `passes` has each text that was tested.
void note_misses(const View& view, const Facet& facet, const std::unordered_map<std::string_view, bool>& passes,
                 bool any_matched, const Selection& selection, Answer& answer) {
  Facet folded = facet;
  const bool is_regex = facet.value.form == Word::Form::kRegex;
  folded.value.text = is_regex ? "(?i)" + facet.value.text : fold_case(facet.value.text);
  const Comparison in_any_case = comparison_of(folded);
  std::vector<std::string> missed;
  for (const auto& [text, passed] : passes) {
    if (passed) continue;
    const std::string tested = is_regex ? std::string(text) : fold_case(text);
    if (any_matched && in_any_case.test(Value::of_text(tested)) != Comparison::Outcome::kYes) continue;
    if (view.with_id(text).empty()) missed.emplace_back(text);
  }
  std::ranges::sort(missed);
  const std::string test = facet.keys[0].text + facet.op + in_quotes(facet.value.text);
  if (!any_matched) {
    answer.note("None of {} has {}. {}", selection.described(), test, names_instead(facet.value.text, missed));
  } else if (!missed.empty()) {
    answer.note("Only letter case keeps these from matching {}: {}. A pattern that starts with (?i) ignores it.", test,
                join_some(missed, 8));
  }
}

std::vector<bool> test_keyword(const View& view, const Facet& facet, const Keyword& keyword, const Selection& selection,
                               Answer& answer) {
  view.require_field(keyword.guarded_field, true);
  const std::optional<Comparison> comparison =
      asks_for_null(facet) ? std::nullopt : std::optional(comparison_of(facet));
  std::unordered_map<std::string_view, bool> passes;
  std::vector<bool> holds(selection.elements.size());
  size_t matched = 0;
  Texts texts;
  for (size_t at = 0; at < holds.size(); ++at) {
    texts.clear();
    keyword.texts(view, selection.elements[at], texts);
    std::erase(texts, "");
    const bool match = !comparison ? texts.empty() : std::ranges::any_of(texts, [&](std::string_view text) {
      const auto [entry, added] = passes.try_emplace(text);
      if (added) entry->second = comparison->test(Value::of_text(text)) == Comparison::Outcome::kYes;
      return entry->second;
    });
    holds[at] = match != facet.negated;
    if (match) ++matched;
  }
  if (comparison && !holds.empty()) note_misses(view, facet, passes, matched > 0, selection, answer);
  return holds;
}

}  // namespace

std::vector<bool> test_facet(const View& view, const Facet& facet, const Selection& selection, Answer& answer) {
  if (asks_for_null(facet) && facet.op != "=") throw usage_error("where: NULL goes with = or != only");
  if (facet.is_query) return test_query(view, facet, selection, answer);
  for (const Keyword& keyword : kKeywords) {
    if (facet.keys.size() == 1 && facet.keys[0].is(keyword.name))
      return test_keyword(view, facet, keyword, selection, answer);
  }
  return test_field(view, facet, facet.keys, selection, answer);
}

}  // namespace bimq::selector

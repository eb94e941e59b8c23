#include <algorithm>
#include <deque>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "query/grouping.hpp"
#include "query/primitives/all.hpp"
#include "query/primitives/group_keys.hpp"
#include "query/sum_caveats.hpp"

namespace bimq {
namespace {

constexpr size_t kMostQuantities = 12;

Datum share_of(double part, double whole) { return whole > 0 ? Datum(round_significant(part / whole, 4)) : Datum(); }

// A wildcard in a name, as in "*Area", stands for each numeric field that it matches: they must not be mixed in one
// sum.
std::vector<Field> expand_wildcards(const View& view, const Selection& selection,
                                    const std::vector<std::string>& names) {
  std::vector<Field> expanded;
  for (const std::string& name : names) {
    const Field field(view, name);
    const bool is_wild = field.built_in() == nullptr && name.find('*', name.rfind('.') + 1) != std::string::npos;
    std::vector<Field> matches = is_wild ? field.numeric_matches(selection.elements) : std::vector<Field>();
    if (matches.empty()) expanded.push_back(field);
    std::ranges::move(matches, std::back_inserter(expanded));
  }
  if (expanded.size() > kMostQuantities) {
    std::vector<std::string> spellings;
    std::ranges::transform(expanded, std::back_inserter(spellings), &Field::spelling);
    throw usage_error("at most {} quantities fit side by side, and these are {}: {}", kMostQuantities, expanded.size(),
                      join_some(spellings, 40));
  }
  return expanded;
}

// GrossArea for NetArea and the other way round; empty for any other name.
std::string rival_of(const std::string& name) {
  const size_t bare = name.rfind('.') + 1;
  for (const auto& [from, to] : {std::pair<std::string_view, std::string_view>("Net", "Gross"), {"Gross", "Net"}}) {
    if (equals_ignoring_case(name.substr(bare, from.size()), from))
      return std::string(name).replace(bare, from.size(), to);
  }
  return {};
}

class Breakdown {
 public:
  Breakdown(const View& view, const Arguments& arguments)
      : view_(view), selection_(select(view, arguments, answer_)), keys_(group_keys(view, arguments, selection_)) {
    for (const Column& key : keys_) key.report(selection_, answer_);
    const std::vector<Field> fields = expand_wildcards(view, selection_, arguments.list("quantity"));
    for (const Field& field : fields) measures_.emplace_back(view, selection_, field).report(answer_);
    for (const Measure& measure : measures_) {
      totals_.push_back(measure.overall());
      note_sum_caveats(view, arguments, selection_, measure, answer_);
    }
    if (fields.size() == 1) add_rival(rival_of(fields[0].spelling()));
  }

  Answer finish() && {
    const std::vector<Group> groups = group_by(view_, selection_, keys_);
    Datum::List rows;
    for (const Group& group : groups) {
      rows.push_back(row_of(keys_, group).set("examples", group_examples(view_, selection_, group)));
      answer_.groups.push_back(group_members(selection_, group));
    }
    answer_.summary.set("count", selection_.elements.size());
    for (size_t at = 0; at < measures_.size(); ++at) add_totals(at);
    if (rival_) answer_.summary.set(rival_label(), rival_->overall().sum);
    add_subtotals(groups.size());
    note_wholes_with_parts();
    answer_.list_rows(std::move(rows));
    return std::move(answer_);
  }

 private:
  void add_rival(const std::string& name) {
    if (name.empty() || view_.withholds(name, false)) return;
    const Statistics total = rival_.emplace(view_, selection_, Field(view_, name)).overall();
    if (total.with_value == 0) return rival_.reset();
    answer_.note("{} stands beside it, from {}.", name, counted(total.with_value, "element"));
  }

  [[nodiscard]] std::string rival_label() const { return rival_ ? rival_->column().field().spelling() + "_sum" : ""; }

  [[nodiscard]] std::string label(size_t measure, std::string_view figure) const {
    return measures_.size() == 1 ? std::string(figure)
                                 : fmt::format("{}_{}", measures_[measure].column().field().spelling(), figure);
  }

  void add_figures(Datum& object, size_t at, const Statistics& figures, size_t count) const {
    object.set(label(at, "sum"), figures.sum).set(label(at, "min"), figures.min).set(label(at, "max"), figures.max);
    object.set(label(at, "mean"), figures.mean).set(label(at, "unit"), Datum::text_or_null(measures_[at].unit()));
    if (measures_.size() == 1 || totals_[at].with_value < selection_.elements.size()) {
      object.set(label(at, "without_quantity"), count - figures.with_value);
    }
  }

  [[nodiscard]] Datum row_of(std::span<const Column> keys, const Group& group) const {
    const size_t count = group.members.size();
    Datum row = group_row(view_, selection_, keys, group);
    row.set("share", share_of(static_cast<double>(count), static_cast<double>(selection_.elements.size())));
    for (size_t at = 0; at < measures_.size(); ++at) {
      const Statistics figures = measures_[at].over(group.members);
      add_figures(row, at, figures, count);
      row.set(label(at, "sum_share"), figures.sum ? share_of(*figures.sum, totals_[at].sum.value_or(0)) : Datum());
      if (measures_[at].has_several_sources())
        row.set(label(at, "basis"), measures_[at].column().sources(group.members).text(3));
    }
    if (rival_) row.set(rival_label(), rival_->over(group.members).sum);
    return row;
  }

  // With who holds the least and the greatest value, ties and all.
  void add_totals(size_t at) {
    add_figures(answer_.summary, at, totals_[at], selection_.elements.size());
    answer_.summary.set(label(at, "sources"), measures_[at].column().sources().list("field", 10));
    for (const auto& [name, extreme] : {std::pair("at_min", totals_[at].min), std::pair("at_max", totals_[at].max)}) {
      std::vector<ElementId> holders;
      for (size_t position = 0; extreme && position < selection_.elements.size(); ++position) {
        if (measures_[at].at(position) == extreme) holders.push_back(selection_.elements[position]);
      }
      if (holders.empty()) continue;
      const Element& first = view_[holders[0]];
      Datum held = Datum::object().set("count", holders.size()).set("first_name", first.name).set("first_id", first.id);
      answer_.summary.set(label(at, name), with_line(view_, std::move(held), first.place()));
    }
  }

  // By the first key where there are more, or by name where distinct types share one.
  void add_subtotals(size_t group_count) {
    const std::span<const Column> first = std::span(keys_).first(std::min<size_t>(keys_.size(), 1));
    const std::vector<Group> coarse = group_by(view_, selection_, first, /*by_name_only=*/true);
    if (keys_.size() == 1 && coarse.size() == group_count) return;
    if (keys_.size() == 1)
      answer_.note("Distinct types share a name, and have a row each; `subtotals` adds them up by name.");
    Datum subtotals = Datum::list();
    for (const Group& group : coarse) {
      Datum row = row_of(first, group);
      std::erase_if(*row.members(), [](const Datum::Member& member) {
        const std::string& key = member.first;
        return key == "type_ref" || key == "family" || key.ends_with("min") || key.ends_with("max") ||
               key.ends_with("mean") || key.ends_with("basis");
      });
      subtotals.push(std::move(row));
    }
    answer_.summary.set("subtotals", std::move(subtotals));
  }

  void note_wholes_with_parts() {
    const auto selected = [&](ElementId element) { return std::ranges::binary_search(selection_.elements, element); };
    const size_t parts = std::ranges::count_if(view_.links(Relation::kAggregates).all(), [&](const Link& link) {
      return view_[link.from].is_a("IfcElement") && selected(link.to) && selected(link.from);
    });
    if (parts > 0)
      answer_.note("The counts include {} together with the whole that each is part of.", counted(parts, "element"));
  }

  const View& view_;
  Answer answer_;
  Selection selection_;
  std::vector<Column> keys_;
  std::deque<Measure> measures_;
  std::vector<Statistics> totals_;
  std::optional<Measure> rival_;
};

}  // namespace

Primitive breakdown() {
  using Kind = Parameter::Kind;
  return {.name = "breakdown",
          .description =
              "The general aggregate: groups by any fields, with count and share, and sum, min, max and mean of "
              "any quantities. The summary has totals, subtotals, ties and the sets that the numbers came from.",
          .example = "type=IfcWall group_by=storey_name,type_name quantity=NetVolume",
          .parameters = {{.name = "group_by", .kind = Kind::kList, .description = "Fields (type)"},
                         {.name = "quantity",
                          .kind = Kind::kList,
                          .description = "Numeric fields; *Area takes each that matches"}},
          .run = [](const View& view, const Arguments& arguments) { return Breakdown(view, arguments).finish(); },
          .filtered = true};
}

}  // namespace bimq

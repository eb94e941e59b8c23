#include "query/shaping.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/sorted.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "query/added_columns.hpp"
#include "query/fields/column.hpp"
#include "query/fields/stored.hpp"
#include "query/shapes/caveats.hpp"

namespace bimq {
namespace {

constexpr auto kShaping = std::to_array<Parameter>({
    {.name = "fields",
     .kind = Parameter::Kind::kList,
     .description = "Fields to add as columns; a group lists its values"},
    {.name = "sort", .kind = Parameter::Kind::kList, .description = "Columns or fields; -name for falling"},
});

constexpr size_t kMostValuesInGroup = 8;

// Every element that any row stands for, once.
Selection members_of(const Answer& answer) {
  Selection all{.elements = answer.elements, .label = "in these rows"};
  for (const std::vector<ElementId>& group : answer.groups)
    all.elements.insert(all.elements.end(), group.begin(), group.end());
  sort_unique(all.elements);
  return all;
}

Datum distinct_values(Datum::List values) {
  std::erase(values, Datum());
  std::ranges::sort(values, [](const Datum& a, const Datum& b) { return compare(a, b) < 0; });
  drop_repeats(values);
  if (values.size() <= 1) return values.empty() ? Datum() : values[0];
  if (const size_t count = values.size(); count > kMostValuesInGroup) {
    values.resize(kMostValuesInGroup);
    values.emplace_back(fmt::format("and {} more", count - kMostValuesInGroup));
  }
  return values;
}

// The row may show a stored area, so the ratio comes with the two that it is made of, named as in `measure`.
void add_terms_of_ratio(const Field& field, std::span<const ElementId> rooms, AddedColumns& columns) {
  if (field.built_in() == nullptr || field.built_in()->name != kWindowToFloorRatio || rooms.empty()) return;
  for (const std::string_view term : {"Geometry.WindowArea", "Geometry.FloorArea"}) {
    if (field.view().withholds(term, false)) continue;
    const Figure& figure = *find_figure(term);
    figure.load(field.view(), rooms);
    Datum::List values;
    for (const ElementId room : rooms) values.emplace_back(figure.of(field.view(), room));
    columns.set(std::string(figure.column), std::move(values));
  }
}

// A field's value for each row. States its unit in the summary.
Datum::List read_field(Field field, Answer& answer) {
  const Selection members = members_of(answer);
  const Column column(std::move(field), members.elements);
  column.report(members, answer);
  Tally units;
  for (size_t at = 0; at < column.size(); ++at) {
    const Value& value = column[at].found.value;
    if (column[at].chosen() && (value.number() || !value.unit().empty()))
      units.add(value.unit().empty() ? "no unit" : value.unit());
  }
  const std::string& name = column.field().spelling();
  if (units.size() > 1) answer.note("{} is not all in one unit: {}.", in_quotes(name), units.text(4));
  if (units.size() == 1) {
    Datum known = answer.summary["field_units"].is_null() ? Datum::object() : answer.summary["field_units"];
    answer.summary.set("field_units", std::move(known).set(name, units.top(1)[0].first));
  }

  const auto value_of = [&](ElementId element) {
    return column[std::ranges::lower_bound(members.elements, element) - members.elements.begin()].datum();
  };
  Datum::List values;
  for (const ElementId element : answer.elements) values.push_back(value_of(element));
  for (const std::vector<ElementId>& group : answer.groups) {
    Datum::List own;
    std::ranges::transform(group, std::back_inserter(own), value_of);
    values.push_back(distinct_values(std::move(own)));
  }
  values.resize(answer.row_count);
  return values;
}

Datum first_row(const Answer& answer) { return answer.row_count > 0 ? answer.row(0) : Datum::object(); }

void add_fields(const View& view, std::span<const std::string> names, Answer& answer) {
  const Datum first = first_row(answer);
  AddedColumns columns;
  for (const std::string& name : names) {
    Field field(view, name);
    add_terms_of_ratio(field, answer.elements, columns);
    // A stored field must not take the place of a citation or a figure.
    const bool taken = field.built_in() == nullptr && (first.find(name) != nullptr || columns.has(name));
    const bool class_of_group = !answer.groups.empty() && name == "id";
    columns.set(taken || class_of_group ? "field_" + name : name, read_field(std::move(field), answer));
  }
  std::move(columns).add_to(answer);
}

struct SortKey {
  std::string name;
  bool falling = false;
  bool is_column = false;  // Its values are in the rows.
  Datum::List values;
};

// Some columns, such as the `depth` of `related`, are only in the rows that they apply to. All are in lower case.
bool is_in_later_row(const Answer& answer, const std::string& name) {
  if (name != fold_case(name) || find_built_in(name_key(name)) != nullptr) return false;
  for (size_t at = 1; at < answer.row_count; ++at) {
    if (answer.row(at).find(name) != nullptr) return true;
  }
  return false;
}

SortKey read_sort_key(const View& view, std::string_view text, Answer& answer) {
  const std::string lower = fold_case(text);
  SortKey key{.falling = text.starts_with('-') || lower.ends_with(" desc")};
  if (text.starts_with('-')) text.remove_prefix(1);
  if (lower.ends_with(" desc") || lower.ends_with(" asc")) text = text.substr(0, text.rfind(' '));
  key.name = trim(text);

  const Datum first = first_row(answer);
  key.is_column = first.find(key.name) != nullptr || is_in_later_row(answer, key.name);
  if (!key.is_column || find_built_in(name_key(key.name)) != nullptr) {
    Field field(view, key.name);  // Refuses a withheld one, even if it is a column.
    if (!key.is_column && (answer.row_count == 0 || !answer.elements.empty())) {
      AddedColumns terms;
      add_terms_of_ratio(field, answer.elements, terms);
      std::move(terms).add_to(answer);
      key.values = read_field(std::move(field), answer);
      // Rows in no order would pass for a ranking.
      if (answer.row_count == 0 || !std::ranges::all_of(key.values, &Datum::is_null)) return key;
    }
  }
  if (!key.is_column) {
    std::vector<std::string> columns;
    for (const auto& member : *first.members()) columns.push_back(member.first);
    std::vector<std::string> near = nearest(key.name, columns);
    std::ranges::move(nearest(key.name, stored_names(view, members_of(answer).elements)), std::back_inserter(near));
    throw Error(ErrorKind::kUsage,
                fmt::format("cannot sort by {}: {}", in_quotes(key.name),
                            answer.elements.empty() ? "it is none of the columns " + join(columns)
                                                    : "no row has a value for it"),
                {}, near);
  }
  return key;
}

// Makes each row once, however many keys there are.
void read_columns(const Answer& answer, std::span<SortKey> keys) {
  if (std::ranges::none_of(keys, &SortKey::is_column)) return;
  for (SortKey& key : keys) key.values.resize(answer.row_count);
  parallel_for(answer.row_count, 1024, [&](size_t begin, size_t end) {
    for (size_t at = begin; at < end; ++at) {
      const Datum row = answer.row(at);
      for (SortKey& key : keys) {
        if (key.is_column) key.values[at] = row[key.name];
      }
    }
  });
}

void sort_rows(const View& view, std::span<const std::string> texts, Answer& answer) {
  std::vector<SortKey> keys;
  for (const std::string& text : texts) keys.push_back(read_sort_key(view, text, answer));
  read_columns(answer, keys);
  const auto order_of = [&](size_t a, size_t b) {
    for (const SortKey& key : keys) {
      const int order = compare(key.values[a], key.values[b]);
      // No value comes last either way.
      if (order != 0) return key.falling && !key.values[a].is_null() && !key.values[b].is_null() ? -order : order;
    }
    return 0;
  };
  std::vector<size_t> order(answer.row_count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](size_t a, size_t b) { return order_of(a, b) < 0; });
  const size_t tied = std::ranges::count_if(order, [&](size_t at) { return order_of(at, order[0]) == 0; });
  if (tied > 1 && keys[0].values[order[0]].number()) {
    answer.note("A tie: {} rows share the first place, with {} = {}.", tied, keys[0].name,
                plain_text(keys[0].values[order[0]]));
  }
  // What the rows were sorted by is shown.
  answer.row = [row = std::move(answer.row), order = std::move(order), keys = std::move(keys)](size_t at) {
    Datum made = row(order[at]);
    for (const SortKey& key : keys) {
      if (made.find(key.name) == nullptr) made.add(key.name, key.values[order[at]]);
    }
    return made;
  };
  answer.elements.clear();
  answer.groups.clear();
}

}  // namespace

std::span<const Parameter> shaping_parameters() { return kShaping; }

void shape(const View& view, const Arguments& arguments, Answer& answer) {
  if (arguments.has("fields")) add_fields(view, arguments.list("fields"), answer);
  if (const std::vector<std::string> keys = arguments.list("sort"); !keys.empty()) sort_rows(view, keys, answer);
}

}  // namespace bimq

#include "query/script/result.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/json.hpp"
#include "query/script/call_state.hpp"
#include "query/script/convert.hpp"
#include "query/script/handles.hpp"
#include "query/script/meter.hpp"

namespace bimq::lua {
namespace {

constexpr size_t kMostColumns = 200;
constexpr auto kLeadingColumns = std::to_array<std::string_view>({"type", "pset", "name", "tag", "storey_name"});

// A page can cut a list or a text short, but keeps all of an object's members.
bool defies_paging(const Datum& value, size_t room) {
  if (value.members() != nullptr) return to_json(value).size() > room;
  return value.items() != nullptr &&
         std::ranges::any_of(*value.items(), [&](const Datum& item) { return defies_paging(item, room); });
}

class RowMaker {
 public:
  explicit RowMaker(lua_State* state) : state_(state), call_(CallState::of(state)), converter_(state) {}

  // A list's `columns`, its own or a primitive's, say in which order its rows' keys go.
  void take_columns(int list) {
    lua_getfield(state_, list, "columns");
    const Datum given = converter_.convert(-1);
    lua_pop(state_, 1);
    for (const Datum& name : given.items() != nullptr ? *given.items() : Datum::List()) {
      if (columns_.size() < kMostColumns) columns_.push_back(plain_text(name));
    }
  }

  void add(int index) {
    if (const ElementId* element = element_at(state_, index)) {
      converter_.spend(kElementRowBytes);
      rows.push_back(element_row(call_.view, *element));
    } else if (const uint64_t* ref = entity_at(state_, index)) {
      add_statement(*ref);
    } else {
      add(converter_.convert(index));
    }
  }

  void add(Datum value) {
    Datum::Members members = members_of(std::move(value));
    for (auto& [key, member] : members) {
      keys_.insert(key);
      if (keys_.size() > kMostColumns) {
        throw usage_error("the rows have more than {} different keys; return {{key = k, value = v}} rows",
                          kMostColumns);
      }
      if (defies_paging(member, Meter::of(state_).limits().output_bytes)) member = to_json(member);
    }
    std::ranges::stable_sort(members, {}, [&](const Datum::Member& member) {
      return std::pair(std::ranges::find(columns_, member.first), std::ranges::find(kLeadingColumns, member.first));
    });
    rows.push_back(cited(std::move(members)));
  }

  Datum::List rows;
  size_t uncited = 0;

 private:
  static constexpr size_t kElementRowBytes = 12 * sizeof(Datum::Member);

  void add_statement(uint64_t ref) {
    Datum row = Datum::object().set("id", call_.view.name_of_ref(ref));
    if (const Statement* statement = call_.statement(ref)) {
      converter_.spend(kElementRowBytes + statement->text.size());
      row.set("type", statement->ifc_class->name).set("statement", statement->text);
    }
    add(std::move(row));
  }

  [[nodiscard]] Datum::Members members_of(Datum value) const {
    if (value.members() != nullptr) return std::move(*value.members());
    if (value.items() == nullptr) return {{"value", std::move(value)}};
    Datum::Members members;
    for (Datum& item : *value.items()) {
      const size_t at = members.size();
      members.emplace_back(at < columns_.size() ? columns_[at] : std::to_string(at + 1), std::move(item));
    }
    return members;
  }

  // Null if the row's id is nothing's.
  Datum citation_for(const Datum& row) {
    const std::string_view id = row["id"].text();
    if (id.empty()) return {};
    const View& view = call_.view;
    std::vector<Place> places;
    for (const ElementId element : view.with_id(id)) places.push_back(view[element].place());
    if (places.empty()) {
      for (const Statement& statement : view.other_statements(id)) places.push_back(statement.place);
    }
    if (places.empty()) return {};
    const auto likeness = [&](Place place) {
      return std::tuple(view.name_of_ref(place.ref) == row["ref"].text(),
                        view.origin_of(place.ref).file->name == row["source"].text(),
                        ref_text(view, place.ref) == row["ref"].text());
    };
    return citation(view, id, std::ranges::max(places, {}, likeness));
  }

  // The citation is the model's word, so a script cannot overrule it.
  Datum cited(Datum given) {
    Datum row = citation_for(given);
    if (row.is_null()) {
      const Datum::List* examples = given["examples"].items();
      if (examples == nullptr || examples->empty() || citation_for(examples->front()).is_null()) ++uncited;
      std::erase_if(*given.members(), [](const Datum::Member& member) { return member.first == "id_kind"; });
      return given;
    }
    converter_.spend(kElementRowBytes);
    for (auto& [key, value] : *given.members()) {
      const Datum* own = row.find(key);
      if (key == "ref" && value.text() == fmt::format("{}{}", row["source"].text(), row["ref"].text())) continue;
      if (own == nullptr || *own != value) row.set(own == nullptr ? key : "script_" + key, std::move(value));
    }
    return row;
  }

  lua_State* state_;
  CallState& call_;
  Converter converter_;
  std::vector<std::string> columns_;
  std::set<std::string> keys_;
};

// The summary of a primitive whose rows are returned as they came.
Datum attached_summary(lua_State* state) {
  lua_getfield(state, 1, "summary");
  Datum summary = Converter(state).convert(-1);
  lua_pop(state, 1);
  return summary.members() != nullptr ? summary : Datum();
}

Datum all_values(lua_State* state) {
  Converter converter(state);
  if (lua_gettop(state) == 1) return converter.convert(1);
  Datum values = Datum::list();
  for (int at = 1; at <= lua_gettop(state); ++at) values.push(converter.convert(at));
  return values;
}

}  // namespace

size_t take_result(lua_State* state, Answer& answer) {
  if (lua_gettop(state) == 0) return 0;
  const size_t room = Meter::of(state).limits().output_bytes;
  const bool alone = lua_gettop(state) == 1;
  RowMaker maker(state);
  Datum value;
  if (const lua_Integer length = alone ? list_length(state, 1, "columns") : -1; length >= 0) {
    maker.take_columns(1);
    for (lua_Integer at = 1; at <= length; ++at) {
      lua_rawgeti(state, 1, at);
      maker.add(2);
      lua_pop(state, 1);
    }
    value = attached_summary(state);
  } else if (alone && lua_isuserdata(state, 1) != 0) {
    maker.add(1);
  } else if (value = all_values(state); value["id"].string() != nullptr) {
    maker.add(std::exchange(value, Datum()));
  } else if (value.members() != nullptr && defies_paging(value, room)) {
    for (auto& [key, member] : *value.members()) maker.add(Datum::object().set("key", key).set("value", member));
    value = Datum();
  }

  if (!value.is_null()) {
    const std::string text = value.string() != nullptr ? *value.string() : to_json(value);
    if (text.size() > room) answer.note("The value is too long: its start and end are shown, as text.");
    answer.summary.set("value", text.size() > room ? Datum(abridged(text, room)) : std::move(value));
  }
  answer.list_rows(std::move(maker.rows));
  return maker.uncited;
}

}  // namespace bimq::lua

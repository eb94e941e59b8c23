// The facet attribute. Each is read in the cheapest way that tells all that the facet asks.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/text.hpp"
#include "query/ids/judge.hpp"
#include "query/ids/vocabulary.hpp"

namespace bimq::ids {
namespace {

constexpr auto kTexts = std::to_array<std::pair<std::string_view, std::string_view Element::*>>({
    {"GlobalId", &Element::id},
    {"Name", &Element::name},
    {"LongName", &Element::long_name},
    {"Description", &Element::description},
    {"Tag", &Element::tag},
    {"ObjectType", &Element::object_type},
});

struct Reading {
  std::string_view name;
  std::string key;                             // Of the name.
  std::string_view Element::* text = nullptr;  // Where an element has it at hand.
  bool refers = false;                         // It may be to other statements, which no Value holds.
};

struct Held {
  enum class State : uint8_t { kNull, kEmpty, kFilled };

  State state = State::kNull;
  Value value;  // None for a reference.
  Flaws flaws;
};

Held held_value(const Value& value, Flaws flaws) {
  if (value.kind() == Value::Kind::kNone) return {.flaws = flaws};
  return {.state = is_filled(value) ? Held::State::kFilled : Held::State::kEmpty, .value = value, .flaws = flaws};
}

Held::State written_state(const View& view, const Element& record, std::string_view name) {
  const Statement statement = view.statement(record.ref).value_or(Statement());
  if (statement.cut_short) return Held::State::kFilled;  // Only a list of references grows so long.
  const auto attribute = std::ranges::find(statement.attributes, name, &Statement::Attribute::name);
  if (attribute == statement.attributes.end()) return Held::State::kNull;
  const WrittenValue& written = attribute->value;
  if (written.kind == WrittenValue::Kind::kPlain && written.plain.is_null()) return Held::State::kNull;
  const bool empty = written.kind == WrittenValue::Kind::kList ? written.items.empty() : written.plain == Datum("");
  return empty ? Held::State::kEmpty : Held::State::kFilled;
}

Held read(const View& view, const Subject& subject, const Reading& reading, bool tell_empty_from_null) {
  const Element& record = *subject.record;
  if (reading.refers) return {.state = written_state(view, record, reading.name)};
  if (reading.text != nullptr) {
    // An element with no GlobalId has its ref for an id.
    const bool stands_in = reading.text == &Element::id && record.flaws.has(Flaw::kInvalidId) &&
                           record.id.find('#') != std::string_view::npos;
    if (!stands_in && !(record.*reading.text).empty()) return held_value(Value::of_text(record.*reading.text), {});
    const bool empty = tell_empty_from_null && written_state(view, record, reading.name) != Held::State::kNull;
    return {.state = empty ? Held::State::kEmpty : Held::State::kNull};
  }
  for (const PropertySet* set : sets_of(view, subject)) {
    if (set->kind != PropertySet::Kind::kAttributes) continue;
    for (const Property& property : set->properties) {
      if (property.name->text == reading.name) return held_value(property.value, property.flaws);
    }
  }
  return {};
}

Match judge(const View& view, const Facet& facet, const Subject& subject, std::span<const Reading> readings,
            Finding* finding) {
  const Place place = subject.record->place();
  Match match = found(Match::kAbsent, finding, {}, [&] {
    if (readings.empty()) return fmt::format("An {} has no such attribute.", subject.record->ifc_class->name);
    return readings.size() == 1 ? fmt::format("{} has no value.", readings[0].name) : "None of them has a value.";
  });
  std::optional<Unfilled> unfilled;
  bool any_filled = false;
  const bool outright = facet.prohibits_outright();
  for (const Reading& reading : readings) {
    const Held held = read(view, subject, reading, outright || facet.cardinality == Cardinality::kOptional);
    if (finding != nullptr) finding->flaws.add(held.flaws, place);
    if (held.state == Held::State::kEmpty && match == Match::kAbsent) {
      match = found(outright ? Match::kMatches : Match::kDifferent, finding, place,
                    [&] { return fmt::format("{} is empty.", reading.name); });
    }
    if (held.state != Held::State::kFilled) continue;
    const bool matches = !facet.value || accepts_stated(view, *facet.value, held.value, place);
    match = found(matches ? Match::kMatches : Match::kDifferent, finding, place, [&] {
      return fmt::format("{} is {}.", reading.name, reading.refers ? "set" : described_value(held.value));
    });
    if (matches == (facet.cardinality == Cardinality::kProhibited)) break;
    if (!reading.refers && is_unfilled(held.value, Name{.key = reading.key})) {
      unfilled = Unfilled{reading.name, held.value, place};
    } else {
      any_filled = true;
    }
  }
  if (finding != nullptr && !any_filled) finding->unfilled = unfilled;
  return match;
}

}  // namespace

Judge attribute_judge(const View& view, const Facet& facet, std::span<const Subject> subjects) {
  std::map<const schema::Class*, std::vector<Reading>> by_class;
  std::vector<Subject> to_load;
  for (const Subject& subject : subjects) {
    const auto [entry, added] = by_class.try_emplace(subject.record->ifc_class);
    std::vector<Reading>& readings = entry->second;
    for (const schema::Attribute* attribute :
         added ? attributes_named(*entry->first, facet.name) : std::vector<const schema::Attribute*>()) {
      const auto* const text = std::ranges::find(kTexts, attribute->name, &decltype(kTexts)::value_type::first);
      readings.push_back({.name = attribute->name,
                          .key = name_key(attribute->name),
                          .text = text != kTexts.end() && subject.resource == nullptr ? text->second : nullptr,
                          .refers = content_of(attribute->type) == Content::kObject});
    }
    const auto needs_sets = [](const Reading& reading) { return reading.text == nullptr && !reading.refers; };
    if (std::ranges::any_of(readings, needs_sets)) to_load.push_back(subject);
  }
  load_properties(view, to_load);
  return [&view, &facet, by_class = std::move(by_class)](const Subject& subject, Finding* finding) {
    return judge(view, facet, subject, by_class.at(subject.record->ifc_class), finding);
  };
}

}  // namespace bimq::ids

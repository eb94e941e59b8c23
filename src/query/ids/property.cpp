// The facet property: each set that is meant needs a property that is meant, and each of those has to conform.
#include <fmt/core.h>

#include <algorithm>
#include <boost/container/small_vector.hpp>

#include "base/text.hpp"
#include "query/ids/judge.hpp"
#include "query/ids/moment.hpp"
#include "query/ids/vocabulary.hpp"

namespace bimq::ids {
namespace {

struct NamedSet {
  std::string_view name;
  const PropertySet* set = nullptr;
  bool inherited = false;
};

using NamedSets = boost::container::small_vector<NamedSet, 4>;

class PropertyJudge {
 public:
  PropertyJudge(const View& view, const Facet& facet)
      : view_(view), facet_(facet), details_(view.derived<Details>()), content_(content_of(facet.data_type)) {}

  Match operator()(const Subject& subject, Finding* finding) const {
    NamedSets sets;
    gather(sets_of(view_, subject), false, sets);
    if (subject.record->type != kNoElement) gather(view_.property_sets(subject.record->type), true, sets);
    if (sets.empty()) return found(Match::kAbsent, finding, {}, [&] { return missing_set(subject); });
    std::ranges::sort(sets, {}, [](const NamedSet& one) { return std::tie(one.name, one.inherited, one.set->place); });

    Match all = Match::kAbsent;
    for (auto first = sets.begin(); first != sets.end();) {
      const auto last = std::find_if(first, sets.end(), [&](const NamedSet& one) { return one.name != first->name; });
      const Match match = judge_set({&*first, static_cast<size_t>(last - first)}, finding);
      if (decides(match)) return match;
      if (match != Match::kAbsent) all = match;
      first = last;
    }
    return all;
  }

 private:
  [[nodiscard]] bool decides(Match match) const {
    if (facet_.cardinality == Cardinality::kProhibited) return match == Match::kMatches;
    return match == Match::kDifferent || (match == Match::kAbsent && facet_.cardinality == Cardinality::kRequired);
  }

  void gather(PropertySets from, bool inherited, NamedSets& sets) const {
    for (const PropertySet* set : from) {
      if (set->kind == PropertySet::Kind::kAttributes) continue;
      std::string_view name = set->name->text;
      if (name.starts_with("Ifc")) {
        const std::span<const std::string_view> own = details_.texts(Details::Text::kSetName, set->place.ref);
        if (!own.empty()) name = own[0];
      }
      if (!name.empty() && facet_.set.accepts(name)) sets.push_back({name, set, inherited});
    }
  }

  [[nodiscard]] bool is_meant(const Property& property) const {
    const std::string_view name = property.name->text;
    if (!facet_.name.accepts(name)) return false;
    // IDS does not look into complex properties.
    const auto is_its_end = [&](std::string_view own) { return own.size() < name.size(); };
    return name.find('.') == std::string_view::npos ||
           std::ranges::none_of(details_.texts(Details::Text::kMemberName, property.ref), is_its_end);
  }

  [[nodiscard]] bool has_value(const Property& property) const {
    return is_filled(property.value) &&
           (!property.value.type().name.empty() || details_.texts(Details::Text::kReferenceName, property.ref).empty());
  }

  static std::string label_of(std::string_view set_name, const NamedSet& set, const Property& property) {
    return fmt::format("{}.{}{}", set_name, property.name->text, set.inherited ? ", from its type," : "");
  }

  // The occurrence's sets of one name, and then its type's.
  Match judge_set(std::span<const NamedSet> sets, Finding* finding) const {
    const std::string_view set_name = sets[0].name;
    Match match = found(Match::kAbsent, finding, sets[0].set->place, [&] { return missing_property(sets); });
    std::optional<Unfilled> unfilled;
    bool any_filled = false;
    for (const NamedSet& one : sets) {
      for (const Property& property : one.set->properties) {
        if (!is_meant(property) || (one.inherited && is_overridden(sets, property))) continue;
        if (finding != nullptr) finding->flaws.add(property.flaws, property.place());
        const auto name = [&] { return label_of(set_name, one, property); };
        if (!has_value(property)) {
          const auto words = [&] { return name() + " has no value."; };
          if (facet_.prohibits_outright()) return found(Match::kMatches, finding, property.place(), words);
          if (match == Match::kAbsent) found(match, finding, property.place(), words);
          continue;
        }
        const Match own = conforms(property.value, property.place()) ? Match::kMatches : Match::kDifferent;
        match =
            found(own, finding, property.place(), [&] { return name() + " is " + described(property.value) + "."; });
        if (decides(match)) return match;
        if (property.unfilled) unfilled = Unfilled{property.name->text, property.value, property.place()};
        any_filled = any_filled || !property.unfilled;
      }
    }
    if (finding != nullptr && unfilled && !any_filled) finding->unfilled = unfilled;
    return match;
  }

  static bool is_overridden(std::span<const NamedSet> sets, const Property& property) {
    return std::ranges::any_of(sets, [&](const NamedSet& one) {
      return !one.inherited && std::ranges::count(one.set->properties, property.name, &Property::name) > 0;
    });
  }

  // One item is enough of a list, range or table, but bounds hold for all.
  [[nodiscard]] bool conforms(const Value& value, Place place) const {
    if (!value.items().empty()) {
      return std::ranges::any_of(value.items(), [&](const Value& item) { return conforms(item, place); }) &&
             !(facet_.value && facet_.cardinality != Cardinality::kProhibited && strays(*facet_.value, value, place));
    }
    return is_filled(value) && has_type(value) && (!facet_.value || accepts_stated(view_, *facet_.value, value, place));
  }

  // Whether any of it lies outside the bounds, as a range does that is open towards one.
  [[nodiscard]] bool strays(const Restriction& bounds, const Value& value, Place place) const {
    if (!bounds.has_floor() && !bounds.has_ceiling()) return false;
    const std::span<const Value> items = value.items();
    if (items.empty()) {
      // A table's other column is not what the bounds are about.
      const bool comparable = has_type(value) && value.number().has_value() != is_moment(bounds.base);
      return is_filled(value) && comparable && !accepts_stated(view_, bounds, value, place);
    }
    if (value.kind() == Value::Kind::kRange &&
        ((bounds.has_floor() && !is_filled(items[0])) || (bounds.has_ceiling() && !is_filled(items[1])))) {
      return true;
    }
    return std::ranges::any_of(items, [&](const Value& item) { return strays(bounds, item, place); });
  }

  // A format that names no IFC type for a value is held to its kind.
  [[nodiscard]] bool has_type(const Value& value) const {
    if (facet_.data_type.empty()) return true;
    if (!value.type().name.empty()) return equals_ignoring_case(value.type().name, facet_.data_type);
    if (value.kind() == Value::Kind::kInteger && content_ == Content::kInteger) return true;
    if (value.number()) return content_ == Content::kReal;
    return content_ == (value.boolean() ? Content::kBoolean : Content::kText);
  }

  [[nodiscard]] std::string described(const Value& value) const {
    if (has_type(value) || value.type().name.empty()) return described_value(value);
    return fmt::format("{}, an {}", described_value(value), in_capitals(value.type().name));
  }

  // Other queries overlook letter case, spaces and underscores, so a name that they find is pointed out.
  static std::string near_miss(const Restriction& wanted, const Name& name, std::string_view key) {
    return wanted.choices.size() == 1 && name.key == key && name.text != wanted.choices[0]
               ? fmt::format(" There is {}, but names must match exactly.", in_quotes(name.text))
               : "";
  }

  [[nodiscard]] std::string missing_set(const Subject& subject) const {
    std::string text =
        facet_.set.choices.size() == 1 ? "It has no " + facet_.set.choices[0] + "." : "It has no such set.";
    for (const PropertySet* set : sets_of(view_, subject)) {
      if (set->kind != PropertySet::Kind::kAttributes) text += near_miss(facet_.set, *set->name, set_key_);
    }
    return text;
  }

  [[nodiscard]] std::string missing_property(std::span<const NamedSet> sets) const {
    std::string text = fmt::format("{} has no {}.", sets[0].name,
                                   facet_.name.choices.size() == 1 ? facet_.name.choices[0] : "such property");
    for (const Property& property : sets[0].set->properties) text += near_miss(facet_.name, *property.name, name_key_);
    return text;
  }

  const View& view_;
  const Facet& facet_;
  const Details& details_;
  std::optional<Content> content_;
  std::string set_key_ = facet_.set.is_finite() ? name_key(facet_.set.choices[0]) : "";
  std::string name_key_ = facet_.name.is_finite() ? name_key(facet_.name.choices[0]) : "";
};

}  // namespace

Judge property_judge(const View& view, const Facet& facet, std::span<const Subject> subjects) {
  load_properties(view, subjects);
  return PropertyJudge(view, facet);
}

}  // namespace bimq::ids

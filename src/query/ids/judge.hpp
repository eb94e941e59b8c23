#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "policy/view_details.hpp"
#include "query/ids/rules.hpp"

namespace bimq::ids {

// What a specification can apply to: an element, or else a resource.
struct Subject {
  const Element* record = nullptr;
  ElementId element = kNoElement;
  const Resource* resource = nullptr;
};

// What a subject has of a facet. For a prohibited facet one match is a match, whatever else there is.
enum class Match : uint8_t { kAbsent, kDifferent, kMatches };

// A placeholder, which is a value to IDS and none to the rest of bimq.
struct Unfilled {
  std::string_view name;
  Value value;
  Place place;
};

struct Finding {
  bool worded = true;  // If not, only the flaws and `unfilled` are wanted.
  std::string sentence;
  Place place;  // Of the value, if there is one.
  FlawTally flaws;
  std::optional<Unfilled> unfilled;  // Set if a match rests on it.
};

// Says what was found in `finding`, unless that is null. Any thread may call.
using Judge = std::function<Match(const Subject&, Finding* finding)>;

// Each reads in bulk what it needs of these subjects. The view and the facet have to outlive the judge.
Judge judge_for(const View& view, const Facet& facet, std::span<const Subject> subjects);
Judge attribute_judge(const View& view, const Facet& facet, std::span<const Subject> subjects);
Judge property_judge(const View& view, const Facet& facet, std::span<const Subject> subjects);
Judge part_of_judge(const View& view, const Facet& facet);

// The class that its type implies in IFC2X3, or null.
const schema::Class* implied_class(const View& view, const Element& element);
bool is_of_class(const Restriction& name, const schema::Class* own, const schema::Class* implied);
bool has_predefined_type(const View& view, const Element& element, const Restriction& wanted);
// "IfcWall with the predefined type "SHEAR""
std::string described_entity(const View& view, const Element& element, bool with_predefined_type);

void load_properties(const View& view, std::span<const Subject> subjects);
// Its own, with its attributes.
PropertySets sets_of(const View& view, const Subject& subject);
// To IDS a blank and an unknown logical are no value.
bool is_filled(const Value& value);
// As restriction.accepts(value), with any digits that decide it taken from the statement at `place`.
bool accepts_stated(const View& view, const Restriction& restriction, const Value& value, Place place);
// Text in quotes, a number with its unit.
std::string described_value(const Value& value);

// Gives `match`, and words the finding only if one is wanted.
template <typename Words>
Match found(Match match, Finding* finding, Place place, const Words& words) {
  if (finding != nullptr && finding->worded) {
    finding->sentence = words();
    finding->place = place;
  }
  return match;
}

}  // namespace bimq::ids

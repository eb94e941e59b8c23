#include "model/flaws.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/sorted.hpp"
#include "base/text.hpp"

namespace bimq {
namespace {

// In the order of the flaws.
constexpr std::array<std::string_view, kFlawKinds> kWording = {
    "Duplicate GlobalId: each element is kept and counted, and `ref` tells them apart",
    "Invalid GlobalId, not 22 base-64 characters: it is used as written, or the #ref if there is none",
    "Unknown class, in no IFC schema: kept under its own name, with the attributes that all products have",
    "Text encoding: raw bytes that are not UTF-8 were read as the string's code page (ISO 8859-1 unless it names one)",
    "Not a finite number (NaN or infinity): read as no value",
    "Missing reference: a statement that is undefined, ambiguous or of the wrong class was left out, the rest kept",
    "Cycle: something is, through others, part of itself, and the loop was cut there",
    "Contained in several spatial elements: the first in the file is used",
    "Has several types: the first in the file is used",
    "No unit is declared for this kind of measure: SI is assumed",
    "The value's own unit cannot be converted to SI: the number is as stored",
};

}  // namespace

std::vector<std::string> FlawTally::notes() const {
  std::vector<std::string> notes;
  for (size_t kind = 0; kind < kFlawKinds; ++kind) {
    std::vector<Place> places;
    for (const auto& [flaws, place] : found_) {
      if (flaws.has(static_cast<Flaw>(kind))) places.push_back(place);
    }
    if (places.empty()) continue;
    sort_unique(places);
    notes.push_back(fmt::format("{} ({}, such as #{} on line {}).", kWording[kind], counted(places.size(), "statement"),
                                places[0].ref, places[0].line));
  }
  return notes;
}

}  // namespace bimq

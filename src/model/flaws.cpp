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
    "Files disagree on a value of an element that they share: the one cited is used, and the other left out",
};

std::string wording_of(size_t kind, bool ifc) {
  std::string text(kWording[kind]);
  if (ifc) return text;
  if (static_cast<Flaw>(kind) == Flaw::kInvalidId)
    return "Invalid id: it is used as written, or the #ref if there is none";
  for (const auto& [word, neutral] :
       {std::pair<std::string_view, std::string_view>("GlobalId", "id"), {"statement", "record"}}) {
    if (const size_t at = text.find(word); at != std::string::npos) text.replace(at, word.size(), neutral);
  }
  return text;
}

}  // namespace

std::vector<std::string> FlawTally::notes(const std::function<std::string(Place)>& where, bool ifc) const {
  std::vector<std::string> notes;
  for (size_t kind = 0; kind < kFlawKinds; ++kind) {
    std::vector<Place> places;
    for (const auto& [flaws, place] : found_) {
      if (flaws.has(static_cast<Flaw>(kind))) places.push_back(place);
    }
    if (places.empty()) continue;
    sort_unique(places);
    notes.push_back(fmt::format("{} ({}, such as {}).", wording_of(kind, ifc),
                                counted(places.size(), ifc ? "statement" : "record"), where(places[0])));
  }
  return notes;
}

}  // namespace bimq

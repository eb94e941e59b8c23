#pragma once

#include <span>

#include "model/facts.hpp"

namespace bimq::joining {

// How the notes start that tell of what went well.
inline constexpr std::string_view kUnitedNote = "The same GlobalId in several files: counted once";
inline constexpr std::string_view kLinedUpNote = "Storeys were lined up across files";
inline constexpr std::string_view kAloneNote = "Lined up with no storey of another file";
inline constexpr std::string_view kMovedNote = "Shapes were moved by their map conversion";

// Drops those, which one answer is enough for. Warnings stay.
void drop_routine_notes(std::vector<std::string>& notes);
// "a.xml: Text" and "b.xml: Text" become "a.xml, b.xml: Text".
void merge_like_notes(std::span<const FileFacts* const> files, std::vector<std::string>& notes);

}  // namespace bimq::joining

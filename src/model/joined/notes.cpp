#include "model/joined/notes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"

namespace bimq::joining {

void drop_routine_notes(std::vector<std::string>& notes) {
  for (const std::string_view start : {kUnitedNote, kLinedUpNote, kAloneNote, kMovedNote})
    std::erase_if(notes, [&](const std::string& note) { return note.starts_with(start); });
}

void merge_like_notes(std::span<const FileFacts* const> files, std::vector<std::string>& notes) {
  std::map<std::string_view, std::vector<std::string>> names_by_note;
  for (const FileFacts* file : files) {
    for (const std::string& note : file->notes) names_by_note[note].push_back(file->name);
  }
  for (const auto& [note, names] : names_by_note) {
    const auto first = std::ranges::find(notes, fmt::format("{}: {}", names[0], note));
    if (names.size() == 1 || first == notes.end()) continue;
    *first = fmt::format("{}: {}", join_some(names, 8), note);
    for (const std::string& name : names) std::erase(notes, fmt::format("{}: {}", name, note));
  }
}

}  // namespace bimq::joining

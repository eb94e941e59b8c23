#include "model/joined/facts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace bimq::joining {
namespace {

std::string distinct(std::span<const FileFacts> files, std::string FileFacts::* text) {
  std::vector<std::string> texts;
  for (const FileFacts& file : files) {
    if (!(file.*text).empty() && std::ranges::count(texts, file.*text) == 0) texts.push_back(file.*text);
  }
  return join(texts);
}

// Each member that any file has. It is null where they differ.
Datum agreed(std::span<const FileFacts> files, Datum FileFacts::* object) {
  Datum all = Datum::object();
  for (const FileFacts& file : files) {
    if ((file.*object).members() == nullptr) continue;
    for (const auto& [key, value] : *(file.*object).members()) {
      all.set(key, all.find(key) == nullptr || all[key] == value ? value : Datum());
    }
  }
  return all;
}

}  // namespace

FileFacts common_facts(std::span<const FileFacts> files) {
  FileFacts all{.name = distinct(files, &FileFacts::name),
                .format = distinct(files, &FileFacts::format),
                .declared_schema = distinct(files, &FileFacts::declared_schema),
                .schema = files[0].schema,
                .id_kind = files[0].id_kind,
                .authoring_tool = distinct(files, &FileFacts::authoring_tool),
                .header = agreed(files, &FileFacts::header),
                .units = agreed(files, &FileFacts::units)};
  for (const FileFacts& file : files) {
    if (file.schema->version() < all.schema->version()) all.schema = file.schema;
    if (file.id_kind != all.id_kind) all.id_kind = {};
    all.bytes += file.bytes;
    all.statements += file.statements;
    for (const auto notes : {&FileFacts::notes, &FileFacts::statement_notes}) {
      for (const std::string& note : file.*notes) (all.*notes).push_back(fmt::format("{}: {}", file.name, note));
    }
  }
  return all;
}

void note_rooms(std::span<const Part> parts, const Roster& roster, std::vector<std::string>& notes) {
  std::map<uint32_t, size_t> rooms;
  for (const Element& element : roster.elements()) {
    if (element.listed && element.ifc_class->is("IfcSpace")) ++rooms[part_of(element.ref)];
  }
  if (rooms.size() < 2) return;
  std::vector<std::string> counts;
  counts.reserve(rooms.size());
  for (const auto& [part, count] : rooms) counts.push_back(fmt::format("{} in {}", count, parts[part].name));
  notes.push_back(fmt::format(
      "Several files have spaces ({}). Under other ids they may be the same rooms, which a total then counts twice: "
      "filter or group by the field source_file.",
      join_some(counts, 8)));
}

}  // namespace bimq::joining

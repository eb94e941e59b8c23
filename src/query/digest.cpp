#include "query/digest.hpp"

#include <ranges>

#include "base/json.hpp"
#include "base/parallel.hpp"
#include "base/sha256.hpp"

namespace bimq {
namespace {

// Rows are hashed in blocks, on all threads. The block's size is part of what a digest means.
constexpr size_t kBlockRows = 256;

std::string stand_in(size_t position) { return fmt::format("<file {}>", position); }

}  // namespace

FileNames::FileNames(const View& view) : whole_(view.facts().name) {
  if (!view.has_several_files()) return;
  for (const FileFacts* file : view.files()) positions_.emplace(file->name, positions_.size());
}

void FileNames::blank(Datum& value) const {
  if (Datum::List* items = value.items()) {
    for (Datum& item : *items) blank(item);
  } else if (Datum::Members* members = value.members()) {
    for (auto& [key, member] : *members) {
      const bool cites = key == "source" || key == "match_source" || key == "element_source";
      if (cites && member.text() == whole_) member = Datum();
      blank(member);
    }
  } else if (!positions_.empty()) {
    blank_one_of_several(value);
  }
}

// "office.ifc" or "office.ifc#12", under any key: SQL and scripts choose their own.
void FileNames::blank_one_of_several(Datum& value) const {
  const std::string_view text = value.text();
  auto found = positions_.find(text);
  if (found == positions_.end()) found = positions_.find(text.substr(0, text.rfind('#')));
  if (found != positions_.end()) value = stand_in(found->second).append(text.substr(found->first.size()));
}

std::string FileNames::blanked_in_prose(std::string_view text) const {
  std::string blanked;
  while (!text.empty()) {
    // Of the names that start here, the longest sorts last.
    const auto backwards = std::views::reverse(positions_);
    const auto found = std::ranges::find_if(backwards, [&](const auto& file) { return text.starts_with(file.first); });
    blanked += found != backwards.end() ? stand_in(found->second) : std::string(1, text[0]);
    text.remove_prefix(found != positions_.rend() ? found->first.size() : 1);
  }
  return blanked;
}

std::string digest_of(std::string_view query, const Answer& answer, const Datum& policy, const FileNames& names) {
  const auto blocks =
      parallel_collect<std::string>(answer.row_count, kBlockRows, [&](size_t begin, size_t end, auto& out) {
        std::string lines;
        for (size_t at = begin; at < end; ++at) {
          Datum row = answer.row(at);
          names.blank(row);
          append_json(lines, row);
          lines += '\n';
        }
        out.push_back(sha256(lines));
      });
  std::vector<std::string> notes;
  for (const std::string& note : answer.notes) notes.push_back(names.blanked_in_prose(note));
  Datum whole = Datum::List{query, blocks, answer.summary, notes, policy};
  if (!answer.drawing.is_null()) whole.push(answer.drawing);
  names.blank(whole);
  return "sha256:" + sha256(to_json(whole));
}

}  // namespace bimq

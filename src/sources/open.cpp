#include "sources/open.hpp"

#include <algorithm>
#include <array>

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/zip.hpp"
#include "sources/formats.hpp"
#include "sources/unread.hpp"

namespace bimq {
namespace {

constexpr size_t kSniffedBytes = 65'536;

bool is_packed_model(std::string_view name) {
  const std::string folded = fold_case(name);
  return !folded.starts_with("__macosx/") && (folded.ends_with(".ifc") || folded.ends_with(".ifcxml"));
}

// The model keeps the archive's name, and its lines are those of the member.
std::shared_ptr<const Bytes> unpack_model(const Bytes& packed, const OpenOptions& options) {
  const ZipArchive archive(packed);
  std::vector<ZipArchive::Member> models;
  std::vector<std::string> names;
  for (ZipArchive::Member& member : archive.members()) {
    if (!is_packed_model(member.name)) continue;
    names.push_back(in_quotes(member.name));
    models.push_back(std::move(member));
  }
  if (models.empty()) throw Error(ErrorKind::kInput, "the zip archive holds no .ifc file", packed.name());
  if (models.size() > 1) {
    throw Error(ErrorKind::kInput,
                fmt::format("the zip archive holds several models ({}); unpack the one you mean", join_some(names, 5)),
                packed.name());
  }
  if (options.check_unpacked_size) options.check_unpacked_size(models[0].size);
  return std::make_shared<MemoryBytes>(packed.name(), archive.unpack(models[0]));
}

}  // namespace

bool has_model_ending(std::string_view name) {
  const std::string_view ending = name.substr(std::min(name.rfind('.'), name.size()));
  constexpr std::array kEndings = {".ifc",  ".ifczip",  ".xml",   ".gbxml",  ".xlsx",
                                   ".json", ".ifcjson", ".jsonl", ".speckle"};
  return std::ranges::any_of(kEndings, [&](std::string_view known) { return equals_ignoring_case(ending, known); });
}

bool is_model(const Bytes& file) {
  const std::string start = file.slice(0, kSniffedBytes);
  try {
    for (const Format& format : formats()) {
      if (format.recognises(file, start)) return format.holds_model == nullptr || format.holds_model(file);
    }
    if (!ZipArchive::recognises(start)) return unread_variant(start).has_value();
    return std::ranges::any_of(ZipArchive(file).members(), is_packed_model, &ZipArchive::Member::name);
  } catch (const Error&) {
    return true;
  }
}

std::shared_ptr<const Model> open_model(std::shared_ptr<const Bytes> file, const OpenOptions& options) {
  if (file->size() > limits::kFileBytes) {
    throw Error(ErrorKind::kInput, fmt::format("the file is past the limit of {} bytes", limits::kFileBytes),
                file->name());
  }
  for (bool unpacked = false;; unpacked = true) {
    const std::string start = file->slice(0, kSniffedBytes);
    for (const Format& format : formats()) {
      if (format.recognises(*file, start)) return format.read(std::move(file), options);
    }
    if (unpacked || !ZipArchive::recognises(start)) {
      throw Error(ErrorKind::kInput, std::string(why_not_a_model(start)), place_of(file->name(), 1));
    }
    file = unpack_model(*file, options);
  }
}

}  // namespace bimq

#include "sources/open.hpp"

#include "base/ascii.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/zip.hpp"
#include "sources/formats.hpp"
#include "step/header.hpp"

namespace bimq {
namespace {

constexpr size_t kSniffedBytes = 65'536;

std::string_view why_not_a_model(std::string_view start) {
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF") ||
      start.starts_with(std::string_view("I\0S\0", 4))) {
    return "the file is UTF-16 text, which IFC does not allow; save it as UTF-8";
  }
  if (start.starts_with("\xD0\xCF\x11\xE0")) return "this is a Revit or old Office file; export it as IFC";
  if (start.starts_with("\x1F\x8B")) return "the file is packed with gzip; unpack it first";
  if (start.starts_with("version https://git-lfs"))
    return "this is a Git LFS pointer; fetch the model with git lfs pull";
  if (!start.empty() && start.find_first_not_of('\0') == std::string_view::npos) {
    return "not an IFC file: it starts with nothing but zero bytes, as after a failed copy";
  }
  if (start.starts_with("\xEF\xBB\xBF")) start.remove_prefix(3);
  start = trim(start);
  if (start.empty()) return "the file is empty";
  if (std::string_view("ISO-10303-21").starts_with(start)) return "the file is truncated: it ends in its first line";
  if (start.starts_with('<')) return "this is XML or HTML, not an IFC file in STEP form (.ifc)";
  if (start.starts_with('{') || start.starts_with('[')) return "this is JSON, not an IFC file in STEP form (.ifc)";
  return "not an IFC file: it does not start with ISO-10303-21;";
}

// The model keeps the archive's name, and its lines are those of the member.
std::shared_ptr<const Bytes> unpack_model(const Bytes& packed, const OpenOptions& options) {
  const ZipArchive archive(packed);
  std::vector<ZipArchive::Member> models;
  std::vector<std::string> names;
  for (ZipArchive::Member& member : archive.members()) {
    const std::string name = fold_case(member.name);
    if (name.starts_with("__macosx/") || !(name.ends_with(".ifc") || name.ends_with(".ifcxml"))) continue;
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
  return equals_ignoring_case(ending, ".ifc") || equals_ignoring_case(ending, ".ifczip");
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

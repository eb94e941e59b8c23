#include "sources/workbook/workbook.hpp"

#include <filesystem>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "sources/workbook/sheet_reader.hpp"

namespace bimq::workbook {
namespace {

class TagVisitor final : public XmlReader {
 public:
  TagVisitor(std::string part, std::function<void(const Tag&)> on_tag)
      : XmlReader(std::move(part)), on_tag_(std::move(on_tag)) {}

 private:
  void on_start(const Tag& tag) override { on_tag_(tag); }
  void on_end(std::string_view /*name*/) override {}
  void on_text(std::string_view /*piece*/) override {}

  std::function<void(const Tag&)> on_tag_;
};

// Names of parts ignore letter case, and some writers use Windows' separator.
std::string part_key(std::string_view name) {
  std::string key = fold_case(name);
  std::ranges::replace(key, '\\', '/');
  return std::filesystem::path(key).lexically_normal().relative_path().string();
}

}  // namespace

bool Workbook::recognises(const Bytes& file, std::string_view start) {
  if (!ZipArchive::recognises(start)) return false;
  const auto refuse = [&](std::string_view kind) {
    throw Error(ErrorKind::kInput, fmt::format("this is {}; save it as .xlsx", kind), file.name());
  };
  if (start.find("mimetypeapplication/vnd.oasis.opendocument.spreadsheet") < 64) refuse("an OpenDocument spreadsheet");
  bool has_package = false;
  bool has_sheets = false;
  for (const ZipArchive::Member& member : ZipArchive(file).members()) {
    const std::string key = part_key(member.name);
    if (key == "xl/workbook.bin") refuse("a binary workbook (.xlsb)");
    has_package = has_package || key == "_rels/.rels";
    has_sheets = has_sheets || key.starts_with("xl/");
  }
  return has_package && has_sheets;
}

Workbook::Workbook(const Bytes& file, const std::function<void(uint64_t)>& check_unpacked_size)
    : name_(file.name()), archive_(file) {
  uint64_t unpacked = 0;
  for (const ZipArchive::Member& member : archive_.members()) {
    unpacked += std::min(member.size, limits::kFileBytes);
    parts_.emplace(part_key(member.name), member);
    archive_.check_size("the workbook", unpacked);
  }
  if (check_unpacked_size) check_unpacked_size(unpacked);
  for (const auto& [id, relationship] : relationships_of("")) {
    if (relationship.kind != "officeDocument") continue;
    read_main_part(relationship.part);
    return;
  }
  throw Error(ErrorKind::kInput, "the workbook is damaged: it has no list of sheets", name_);
}

void Workbook::read_main_part(const std::string& part) {
  const std::map<std::string, Relationship> relationships = relationships_of(part);
  visit(part, [&](const XmlReader::Tag& tag) {
    if (const auto flag = tag.attribute("date1904"); flag == "1" || flag == "true") dates_.count_from_1904();
    if (tag.name() != "sheet") return;
    const auto found = relationships.find(std::string(tag.attribute("id").value_or("")));
    const std::string name(tag.attribute("name").value_or(""));
    if (found == relationships.end())
      throw Error(ErrorKind::kInput, fmt::format("the workbook is damaged: it lacks the sheet {}", in_quotes(name)),
                  name_);
    if (found->second.kind == "worksheet") sheets_.push_back({name, found->second.part});
  });
  const auto part_of_kind = [&](std::string_view kind) {
    const auto found = std::ranges::find(relationships, kind, [](const auto& one) { return one.second.kind; });
    return found != relationships.end() ? found->second.part : "";
  };
  if (const std::string styles = part_of_kind("styles"); !styles.empty())
    visit(styles, [&](const XmlReader::Tag& tag) { dates_.note_style(tag); });
  if (const std::string strings = part_of_kind("sharedStrings"); !strings.empty()) {
    SharedStrings::Reader reader(place_of_part(strings), strings_);
    parse(strings, reader);
  }
}

std::map<std::string, Workbook::Relationship> Workbook::relationships_of(std::string_view part) const {
  const std::filesystem::path path(part);
  std::map<std::string, Relationship> all;
  visit((path.parent_path() / "_rels" / path.filename()).string() + ".rels", [&](const XmlReader::Tag& tag) {
    if (tag.name() != "Relationship" || tag.attribute("TargetMode") == "External") return;
    const std::string_view type = tag.attribute("Type").value_or("");
    all[std::string(tag.attribute("Id").value_or(""))] = {
        std::string(type.substr(type.rfind('/') + 1)),
        part_key((path.parent_path() / tag.attribute("Target").value_or("")).string())};
  });
  return all;
}

std::vector<TallCell> Workbook::read(const Sheet& sheet, const TakeRow& take) const {
  // Cells that all refer to one long shared string are a way of packing too.
  uint64_t text_bytes = 0;
  SheetReader reader(place_of_part(sheet.part), strings_, dates_, [&](const Row& row) {
    for (const Cell& cell : row.cells) text_bytes += cell.text.size();
    archive_.check_size("the text of a sheet", text_bytes);
    take(row);
  });
  parse(sheet.part, reader);
  return reader.tall_cells();
}

void Workbook::parse(const std::string& part, XmlReader& reader) const {
  const auto found = parts_.find(part);
  if (found == parts_.end())
    throw Error(ErrorKind::kInput, fmt::format("the workbook is damaged: it lacks {}", in_quotes(part)), name_);
  archive_.unpack(found->second, [&](std::string_view block) { reader.feed(block); });
  reader.finish();
}

void Workbook::visit(const std::string& part, const std::function<void(const XmlReader::Tag&)>& on_tag) const {
  TagVisitor visitor(place_of_part(part), on_tag);
  parse(part, visitor);
}

std::string Workbook::place_of_part(std::string_view part) const { return fmt::format("{}/{}", name_, part); }

}  // namespace bimq::workbook

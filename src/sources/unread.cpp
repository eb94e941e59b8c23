#include "sources/unread.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"

namespace bimq {
namespace {

// Enough to find ASCII words in UTF-16 too.
std::string letters_of(std::string_view start) {
  std::string letters(start);
  std::erase_if(letters, [](char c) { return c == '\0' || static_cast<unsigned char>(c) >= 0x80; });
  return std::string(trim(letters));
}

}  // namespace

std::optional<std::string_view> unread_variant(std::string_view start) {
  const std::string text = letters_of(start);
  const auto has_any = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string::npos; });
  };
  if (start.starts_with("\xD0\xCF\x11\xE0")) {
    return "this is a Revit file (.rvt) or an old Office file (.xls). From Revit export IFC, gbXML or bimq's Revit "
           "JSON; "
           "save a workbook as .xlsx, without a password";
  }
  if (start.starts_with("PAR1")) {
    return "this is Parquet, as in Speckle's bundles, which bimq does not read; export the model as IFC";
  }
  if (text.starts_with("ISO-10303-21")) return "the file is UTF-16 text, which IFC does not allow; save it as UTF-8";
  if (text.starts_with('<') && has_any({"ifcXML", "iso_10303_28", "<IfcProject"})) {
    return "this is ifcXML, which bimq does not read; export the model as .ifc";
  }
  if (text.starts_with('{') && has_any({"\"ifcxVersion\"", "\"bsi::ifc::"})) {
    return "this is IFC5 (IFCX), which bimq does not read; export the model as IFC4 or IFC4X3 (.ifc)";
  }
  return std::nullopt;
}

std::string_view why_not_a_model(std::string_view start) {
  if (const std::optional<std::string_view> variant = unread_variant(start)) return *variant;
  if (start.starts_with("\x1F\x8B")) return "the file is packed with gzip; unpack it first";
  if (start.starts_with("version https://git-lfs"))
    return "this is a Git LFS pointer; fetch the model with git lfs pull";
  if (!start.empty() && start.find_first_not_of('\0') == std::string_view::npos) {
    return "not an IFC file: it starts with nothing but zero bytes, as after a failed copy";
  }
  if (trim(start.starts_with("\xEF\xBB\xBF") ? start.substr(3) : start).empty()) return "the file is empty";
  const std::string text = letters_of(start);
  if (!text.empty() && std::string_view("ISO-10303-21").starts_with(text)) {
    return "the file is truncated: it ends in its first line";
  }
  if (text.starts_with('<')) return "this is XML or HTML, but not gbXML; export the model as .ifc or gbXML";
  if (text.starts_with('{') || text.starts_with('[')) {
    return "this is JSON, but not ifcJSON, Speckle's objects or bimq's Revit JSON. Other Revit scripts each have a "
           "layout "
           "of their own: export IFC, or use the script that docs/revit.md describes";
  }
  return "not an IFC file, nor gbXML, COBie, ifcJSON, Speckle or Revit JSON";
}

}  // namespace bimq

#pragma once

#include <map>

#include "base/zip.hpp"
#include "sources/workbook/dates.hpp"
#include "sources/workbook/row.hpp"
#include "sources/workbook/strings.hpp"

namespace bimq::workbook {

// An .xlsx file (ECMA-376, transitional or strict), for one thread at a time. It holds the shared strings, and streams
// the sheets.
class Workbook {
 public:
  struct Sheet {
    std::string name;
    std::string part;
  };

  // Throws an input error for a workbook of a kind that is not read.
  static bool recognises(const Bytes& file, std::string_view start);

  // `file` must outlive it. `check_unpacked_size` is told the size of all parts before any is unpacked, and may throw.
  explicit Workbook(const Bytes& file, const std::function<void(uint64_t)>& check_unpacked_size = {});

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::span<const Sheet> sheets() const { return sheets_; }
  [[nodiscard]] const Dates& dates() const { return dates_; }
  // Hands over each row that is not blank, from the top. A sheet tells of its merged cells only at its end.
  std::vector<TallCell> read(const Sheet& sheet, const TakeRow& take) const;

 private:
  struct Relationship {
    std::string kind;  // The last word of its type: "worksheet".
    std::string part;
  };

  // By id.
  [[nodiscard]] std::map<std::string, Relationship> relationships_of(std::string_view part) const;
  void read_main_part(const std::string& part);
  void parse(const std::string& part, XmlReader& reader) const;
  void visit(const std::string& part, const std::function<void(const XmlReader::Tag&)>& on_tag) const;
  [[nodiscard]] std::string place_of_part(std::string_view part) const;

  std::string name_;
  ZipArchive archive_;
  std::map<std::string, ZipArchive::Member> parts_;
  std::vector<Sheet> sheets_;
  SharedStrings strings_;
  Dates dates_;
};

}  // namespace bimq::workbook

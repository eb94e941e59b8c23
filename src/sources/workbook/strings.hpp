#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/xml.hpp"

namespace bimq::workbook {

// Gathers the text of a cell or shared string: its runs, without their phonetic guides.
class TextReader : public XmlReader {
 protected:
  using XmlReader::XmlReader;

  void on_start(const Tag& tag) override;
  void on_end(std::string_view name) override;
  void on_text(std::string_view piece) final;
  // Appends what was gathered since the last call, trimmed and with its _x000D_ escapes undone.
  void move_text_to(std::string& out);

 private:
  std::string text_;
  bool in_text_ = false;
  bool in_phonetic_ = false;
};

// The table of texts that cells refer to by number.
class SharedStrings {
 public:
  [[nodiscard]] std::optional<std::string_view> find(uint64_t index) const;

  class Reader final : public TextReader {
   public:
    Reader(std::string part, SharedStrings& strings) : TextReader(std::move(part)), strings_(strings) {}

   private:
    void on_end(std::string_view name) override;

    SharedStrings& strings_;
  };

 private:
  std::string texts_;
  std::vector<size_t> starts_{0};  // And the end of the last.
};

}  // namespace bimq::workbook

#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/bytes.hpp"

struct XML_ParserStruct;

namespace bimq {

// Reads one XML document as a stream; a subclass handles its parts, and may throw. All text that it is handed is UTF-8
// and lasts only for the call. A fault in the document is an input error with file and line.
class XmlReader {
 public:
  struct Attribute {
    std::string_view name;  // Without its prefix.
    std::string_view name_space;
    std::string_view value;
  };

  // A start tag.
  class Tag {
   public:
    Tag(const char* name, const char** attributes);

    [[nodiscard]] std::string_view name() const { return name_; }  // Without its prefix.
    [[nodiscard]] std::string_view name_space() const { return name_space_; }
    [[nodiscard]] size_t attribute_count() const;
    [[nodiscard]] Attribute attribute_at(size_t index) const;
    // The first of that name, in any namespace.
    [[nodiscard]] std::optional<std::string_view> attribute(std::string_view name) const;

   private:
    std::string_view name_;
    std::string_view name_space_;
    const char** attributes_;
  };

  // `file` is what errors call the document.
  explicit XmlReader(std::string file);
  XmlReader(const XmlReader&) = delete;
  XmlReader& operator=(const XmlReader&) = delete;
  virtual ~XmlReader();

  // Blocks may be cut anywhere. finish() follows the last.
  void feed(std::string_view block);
  void finish();
  // Feeds all of it, and finishes.
  void read(const Bytes& document);

  // As the document declares it; empty if it does not.
  [[nodiscard]] const std::string& declared_encoding() const { return declared_encoding_; }

 protected:
  virtual void on_start(const Tag& tag) = 0;
  virtual void on_end(std::string_view name) = 0;
  // One run of text may come in several pieces.
  virtual void on_text(std::string_view piece) = 0;

  // Of the tag that is being handled. The root's depth is 1, at its start and at its end.
  [[nodiscard]] int depth() const { return depth_; }
  [[nodiscard]] uint64_t line() const;
  // In the document's own bytes: where the tag starts, and just past it. At the end of <a/> both are past it.
  [[nodiscard]] uint64_t offset() const;
  [[nodiscard]] uint64_t end_offset() const;
  // Throws an input error at the current line.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  template <typename Handle>
  static void guarded(void* reader, const Handle& handle) noexcept;
  void parse(std::string_view block, bool last);

  std::string file_;
  std::string declared_encoding_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> parser_;
  std::exception_ptr thrown_;
  uint64_t fed_ = 0;
  uint64_t parsed_ = 0;
  int depth_ = 0;
};

}  // namespace bimq

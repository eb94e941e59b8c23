#include "base/xml.hpp"

#include <expat.h>

#include <algorithm>
#include <tuple>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace bimq {
namespace {

constexpr char kSeparator = '\x1F';  // Between namespace and name. XML allows it in neither.
constexpr size_t kBlockBytes = 262'144;
constexpr uint64_t kTagBytes = 16 * limits::kMiB;

// The name and its namespace.
std::pair<std::string_view, std::string_view> split_name(std::string_view whole) {
  const size_t at = whole.find(kSeparator);
  if (at == std::string_view::npos) return {whole, {}};
  return {whole.substr(at + 1), whole.substr(0, at)};
}

std::string cause_of(XML_Error code, const std::string& encoding, bool inside_root) {
  const bool ends_early = code == XML_ERROR_UNCLOSED_TOKEN || code == XML_ERROR_PARTIAL_CHAR ||
                          code == XML_ERROR_UNCLOSED_CDATA_SECTION || (code == XML_ERROR_NO_ELEMENTS && inside_root);
  if (ends_early) return "the file is truncated: it ends inside an XML element";
  switch (code) {
    case XML_ERROR_INCORRECT_ENCODING:
      return fmt::format("the file declares the encoding {} but is saved in another; correct the declaration",
                         in_quotes(encoding));
    case XML_ERROR_UNKNOWN_ENCODING:
      return fmt::format("the encoding {} is not read; save the file as UTF-8", in_quotes(encoding));
    case XML_ERROR_INVALID_TOKEN:
      return "not well-formed XML: a character that may not stand here, or bytes that are not in the file's encoding";
    case XML_ERROR_NOT_STANDALONE: return "the XML relies on entities or a DTD outside the file, which is refused";
    default: return fmt::format("not well-formed XML: {}", XML_ErrorString(code));
  }
}

}  // namespace

XmlReader::Tag::Tag(const char* name, const char** attributes) : attributes_(attributes) {
  std::tie(name_, name_space_) = split_name(name);
}

size_t XmlReader::Tag::attribute_count() const {
  size_t count = 0;
  while (attributes_[2 * count] != nullptr) ++count;
  return count;
}

XmlReader::Attribute XmlReader::Tag::attribute_at(size_t index) const {
  const auto [name, name_space] = split_name(attributes_[2 * index]);
  return {name, name_space, attributes_[(2 * index) + 1]};
}

std::optional<std::string_view> XmlReader::Tag::attribute(std::string_view name) const {
  for (const char** pair = attributes_; *pair != nullptr; pair += 2) {
    if (split_name(pair[0]).first == name) return pair[1];
  }
  return std::nullopt;
}

// An exception may not pass through Expat, which is C: it is kept until Expat has returned.
template <typename Handle>
void XmlReader::guarded(void* reader, const Handle& handle) noexcept {
  XmlReader& self = *static_cast<XmlReader*>(reader);
  if (self.thrown_) return;  // A stopped parser still makes a few calls.
  try {
    handle(self);
  } catch (...) {
    self.thrown_ = std::current_exception();
    XML_StopParser(self.parser_.get(), XML_FALSE);
  }
}

XmlReader::XmlReader(std::string file)
    : file_(std::move(file)), parser_(XML_ParserCreateNS(nullptr, kSeparator), XML_ParserFree) {
  XML_Parser parser = parser_.get();
  if (parser == nullptr) throw std::bad_alloc();
  XML_SetUserData(parser, this);
  XML_SetStartElementHandler(parser, [](void* reader, const char* name, const char** attributes) {
    guarded(reader, [&](XmlReader& self) {
      if (++self.depth_ > limits::kNesting)
        self.fail(fmt::format("XML elements are nested past the limit of {} levels", limits::kNesting));
      self.on_start(Tag(name, attributes));
    });
  });
  XML_SetEndElementHandler(parser, [](void* reader, const char* name) {
    guarded(reader, [&](XmlReader& self) {
      self.on_end(split_name(name).first);
      --self.depth_;
    });
  });
  XML_SetCharacterDataHandler(parser, [](void* reader, const char* text, int length) {
    guarded(reader, [&](XmlReader& self) { self.on_text({text, static_cast<size_t>(length)}); });
  });
  XML_SetXmlDeclHandler(parser, [](void* reader, const char*, const char* encoding, int) {
    guarded(reader, [&](XmlReader& self) { self.declared_encoding_ = encoding != nullptr ? encoding : ""; });
  });
  // Each of these three could make a small file say much, or something that it does not hold.
  XML_SetEntityDeclHandler(parser, [](void* reader, const char* name, auto...) {
    guarded(reader, [&](XmlReader& self) {
      self.fail(fmt::format("the XML declares the entity {}; entity declarations are refused", in_quotes(name)));
    });
  });
  XML_SetAttlistDeclHandler(parser, [](void* reader, auto...) {
    guarded(reader, [](XmlReader& self) { self.fail("the XML declares attributes in a DTD, which is refused"); });
  });
  XML_SetNotStandaloneHandler(parser, [](void*) -> int { return XML_STATUS_ERROR; });
}

XmlReader::~XmlReader() = default;

void XmlReader::feed(std::string_view block) {
  for (size_t at = 0; at < block.size(); at += kBlockBytes) parse(block.substr(at, kBlockBytes), false);
}

void XmlReader::finish() { parse({}, true); }

void XmlReader::read(const Bytes& document) {
  std::string block;
  for (uint64_t at = 0; at < document.size(); at += block.size()) {
    block.resize(std::min<uint64_t>(kBlockBytes, document.size() - at));
    document.read(at, block);
    feed(block);
  }
  finish();
}

void XmlReader::parse(std::string_view block, bool last) {
  const XML_Status status = XML_Parse(parser_.get(), block.data(), static_cast<int>(block.size()), last ? 1 : 0);
  if (thrown_) std::rethrow_exception(thrown_);
  if (status != XML_STATUS_OK) {
    const XML_Error code = XML_GetErrorCode(parser_.get());
    if (code == XML_ERROR_NO_MEMORY) throw std::bad_alloc();
    fail(cause_of(code, declared_encoding_, depth_ > 0));
  }
  // Expat holds an unfinished tag or comment whole, and reads it again with each block.
  fed_ += block.size();
  if (const XML_Index at = XML_GetCurrentByteIndex(parser_.get()); at >= 0) parsed_ = static_cast<uint64_t>(at);
  if (fed_ - parsed_ > kTagBytes) fail(fmt::format("an XML tag or comment is past the limit of {} bytes", kTagBytes));
}

uint64_t XmlReader::line() const { return XML_GetCurrentLineNumber(parser_.get()); }
uint64_t XmlReader::offset() const { return static_cast<uint64_t>(XML_GetCurrentByteIndex(parser_.get())); }
uint64_t XmlReader::end_offset() const {
  return offset() + static_cast<uint64_t>(XML_GetCurrentByteCount(parser_.get()));
}

void XmlReader::fail(const std::string& cause) const { throw Error(ErrorKind::kInput, cause, place_of(file_, line())); }

}  // namespace bimq

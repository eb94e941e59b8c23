#pragma once

#include <memory>
#include <set>

#include "base/bytes.hpp"
#include "sources/ifc/transcript.hpp"
#include "sources/ifcjson/sites.hpp"

namespace bimq::ifcjson {

// What is kept of an ifcJSON file beside its statements.
struct JsonTranscript final : ifc::Transcript {
  [[nodiscard]] uint32_t line_of(const step::Entry& entry) const override { return sites.of(entry).line; }
  void amend(FileFacts& facts) const override;
  void restate(Statement& statement, const step::Entry& entry, bool censored) const override;
  [[nodiscard]] uint64_t bytes_in_memory() const override {
    return file->bytes_in_memory() + (sites.by_ref.size() * sizeof(Site));
  }

  std::shared_ptr<const Bytes> file;  // As UTF-8.
  uint64_t saved_bytes = 0;
  Sites sites;
  bool names_schema = false;
  bool is_nested = false;  // As the Java converter writes it.
  std::map<std::string, std::string, std::less<>> header;
  std::set<std::string> unread_keys;
};

}  // namespace bimq::ifcjson

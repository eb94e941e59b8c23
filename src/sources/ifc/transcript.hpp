#pragma once

#include "model/facts.hpp"
#include "step/entry.hpp"

namespace bimq::ifc {

// For STEP text that was made from a file in another form: it leads back to that file, the only one a user knows.
// Any thread may call.
class Transcript {
 public:
  Transcript() = default;
  Transcript(const Transcript&) = delete;
  Transcript& operator=(const Transcript&) = delete;
  virtual ~Transcript() = default;

  [[nodiscard]] virtual uint32_t line_of(const step::Entry& entry) const = 0;
  virtual void amend(FileFacts& facts) const = 0;
  // Replaces the statement's text. If it is `censored`, only its attributes may show.
  virtual void restate(Statement& statement, const step::Entry& entry, bool censored) const = 0;
  [[nodiscard]] virtual uint64_t bytes_in_memory() const = 0;
};

}  // namespace bimq::ifc

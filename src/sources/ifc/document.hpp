#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "base/lazy.hpp"
#include "model/names.hpp"
#include "sources/ifc/transcript.hpp"
#include "sources/ifc/vocabulary.hpp"
#include "step/header.hpp"
#include "step/index.hpp"

namespace bimq::ifc {

// An IFC file, indexed, and the memory for what is decoded from it.
class Document {
 public:
  Document(std::shared_ptr<const Bytes> file, const step::ScanOptions& options,
           std::shared_ptr<const Transcript> transcript);

  [[nodiscard]] const Bytes& file() const { return *file_; }
  // Null for a file that is in STEP form itself.
  [[nodiscard]] const Transcript* transcript() const { return transcript_.get(); }
  [[nodiscard]] const step::Header& header() const { return header_; }
  [[nodiscard]] const SchemaChoice& schema_choice() const { return choice_; }
  [[nodiscard]] const schema::Schema& schema() const { return *choice_.schema; }
  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }

  // All but geometry.
  [[nodiscard]] const step::Index& index() const { return index_; }
  // Only geometry. The first call reads the file again.
  [[nodiscard]] const step::Index& geometry_index() const;

  // In file order, and only of classes that the vocabulary has kept with their text.
  [[nodiscard]] std::vector<const step::Listed*> listed_where(
      const std::function<bool(const schema::Class&)>& wanted) const;
  [[nodiscard]] std::vector<const step::Listed*> listed(schema::Term with_subtypes) const;

  [[nodiscard]] Arena& arena() const { return arena_; }
  [[nodiscard]] NameTable& names() const { return names_; }
  [[nodiscard]] uint64_t bytes_in_memory() const;

 private:
  [[nodiscard]] step::Index build_index(bool with_geometry) const;

  std::shared_ptr<const Bytes> file_;
  std::shared_ptr<const Transcript> transcript_;
  step::ScanOptions options_;
  step::Header header_;
  SchemaChoice choice_;
  mutable Vocabulary vocabulary_;
  step::Index index_;
  Lazy<step::Index> geometry_index_;
  mutable Arena arena_;
  mutable NameTable names_{arena_};
};

}  // namespace bimq::ifc

#pragma once

#include <string_view>

#include "query/sql/dump.hpp"

namespace bimq {

// What an export holds: each model's SQL tables, and the tables `models` and `notes` about them.
class ExportContents {
 public:
  explicit ExportContents(TableSink& sink);

  // `name` is for a view of one file. Gives the number of rows in its SQL tables.
  size_t add_model(const View& view, std::string_view name);
  void add_damaged(std::string_view name, std::string_view cause);
  // With no name it is about the whole export.
  void add_note(std::string_view name, std::string_view note);

  [[nodiscard]] size_t notes() const { return notes_; }

 private:
  TableSink& sink_;
  size_t notes_ = 0;
};

}  // namespace bimq

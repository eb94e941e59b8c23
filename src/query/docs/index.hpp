#pragma once

#include <functional>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include "query/docs/topic.hpp"
#include "query/sql/database.hpp"

namespace bimq::manual {

// All the topics, in an FTS5 index. Any thread may ask.
class Index {
 public:
  // Built on first use, once for each release.
  static const Index& of(const schema::Schema& release);

  explicit Index(const schema::Schema& release);

  [[nodiscard]] std::span<const Topic> topics() const { return topics_; }
  // Those that have any of the query's words, best first: those of that very name or alias, then by how many of the
  // words they have, then by BM25. Throws a usage error if there is no word.
  [[nodiscard]] std::vector<const Topic*> rank(std::string_view query) const;

 private:
  // Calls `found` for each topic that matches an FTS5 expression.
  void search(const std::string& expression, const std::function<void(size_t at, double relevance)>& found) const;
  void bind(const sqlite::Prepared& statement, int position, const std::string& text) const;

  Topics topics_;
  sqlite::Database database_;
  mutable std::mutex mutex_;
};

}  // namespace bimq::manual

#pragma once

#include "sources/json/walker.hpp"

namespace bimq::json {

// The walker's next value, for a file that may be one great tree. A small value is parsed whole. A large array or
// object is still ahead of the walker, and must be gone through exactly once, by for_each() or skip().
class Node {
 public:
  explicit Node(Walker& walker);

  // Null if it is large.
  [[nodiscard]] const Value* whole() const { return whole_; }
  [[nodiscard]] bool is_array() const { return whole_ != nullptr ? whole_->is_array() : opener_ == '['; }
  [[nodiscard]] bool is_object() const { return whole_ != nullptr ? whole_->is_object() : opener_ == '{'; }
  [[nodiscard]] uint64_t line() const { return whole_ != nullptr ? walker_->line_of(*whole_) : line_; }
  // Once it has been gone through.
  [[nodiscard]] Extent extent() const {
    return whole_ != nullptr ? whole_->extent() : Extent{offset_, walker_->offset() - offset_};
  }

  // The text of an object's member, or none. A large object is read ahead as far as that, and `storage` holds it.
  std::string_view text_of(std::string_view key, std::string& storage) const {
    return whole_ != nullptr ? (*whole_)[key].text() : look_ahead(key, storage);
  }

  // Calls visit(key, node) for each member, or for each item with an empty key.
  template <typename Visit>
  void for_each(Visit visit) const {
    if (whole_ != nullptr) {
      for (const Value& part : *whole_) visit(part.key(), Node(walker_, &part));
      return;
    }
    walker_->enter();
    if (is_array()) {
      while (walker_->next_item()) visit(std::string_view(), Node(*walker_));
    } else {
      while (const std::optional<std::string> key = walker_->next_key()) visit(*key, Node(*walker_));
    }
  }

  void skip() const {
    if (whole_ == nullptr) walker_->skip();
  }

  // Throws an input error with the line on which it starts.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  Node(Walker* walker, const Value* whole) : walker_(walker), whole_(whole) {}
  std::string_view look_ahead(std::string_view key, std::string& storage) const;

  Walker* walker_;
  const Value* whole_ = nullptr;
  uint64_t offset_ = 0;
  uint64_t line_ = 0;
  char opener_ = 0;
};

}  // namespace bimq::json

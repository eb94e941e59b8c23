#pragma once

#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "step/run.hpp"
#include "step/segments.hpp"

namespace bimq::step {

// Where the statements of the wanted classes are, found in one pass over the file.
class Index {
 public:
  // For text made from another file, whose lines are the ones to cite.
  using LineOf = std::function<uint32_t(const Entry&)>;

  // Throws if the file is truncated, or its statements cannot be told apart.
  Index(const Bytes& file, Position start, const Classifier& classify, const ScanOptions& options = {},
        const LineOf& line_of = {});

  [[nodiscard]] const Bytes& file() const { return file_; }

  // Null if there is none, or if differing statements claim the id.
  [[nodiscard]] const Entry* find(uint64_t id) const;

  // Remembers where the last search ended: references mostly lead to a statement nearby.
  class Finder {
   public:
    explicit Finder(const Index& index) : index_(index) {}
    const Entry* find(uint64_t id) {
      if (!rest_.empty() && rest_.front().id == id) return std::exchange(rest_, rest_.subspan(1)).data();
      return search(id);
    }

   private:
    const Entry* search(uint64_t id);

    const Index& index_;
    const Run<Entry>* run_ = nullptr;
    std::span<const Entry> rest_;  // Of the run, after the last one found.
  };

  // The statements kept with their text whose kind is wanted, in file order.
  [[nodiscard]] std::vector<const Listed*> listed(const std::vector<bool>& wanted_kinds) const;

  // All whose kind is wanted, by id.
  [[nodiscard]] std::vector<const Entry*> entries(const std::vector<bool>& wanted_kinds) const;

  // The statements that share their id with a differing one, by id.
  [[nodiscard]] std::span<const Entry> ambiguous() const { return ambiguous_; }
  [[nodiscard]] uint64_t statement_count() const { return statement_count_; }
  // Whether more statements follow the end keyword, as when two files were joined.
  [[nodiscard]] bool has_unread_tail() const { return has_unread_tail_; }
  [[nodiscard]] size_t bytes_in_memory() const { return arena_.bytes_reserved(); }

 private:
  void check_sections(std::span<const Segment> segments) const;
  void make_runs(std::vector<std::span<Entry>> sorted);
  void remove_repeated_ids();

  const Bytes& file_;
  Arena arena_;
  std::vector<Run<Entry>> runs_;  // Each ends before the next begins.
  std::vector<std::span<Listed>> listed_;
  std::vector<std::span<uint16_t>> listed_kinds_;  // The same again, as it is all that most searches need.
  std::vector<Entry> ambiguous_;
  uint64_t statement_count_ = 0;
  bool has_unread_tail_ = false;
};

}  // namespace bimq::step

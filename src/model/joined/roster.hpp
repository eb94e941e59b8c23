#pragma once

#include "model/joined/matches.hpp"

namespace bimq::joining {

// The elements of all files, each once, and the links between them.
class Roster {
 public:
  // `parts` must outlive it.
  Roster(std::span<const Part> parts, std::span<const Member> by_id, const Matches& matches);

  [[nodiscard]] std::span<const Element> elements() const { return elements_; }
  // The leader first.
  [[nodiscard]] std::span<const Member> members_of(ElementId element) const {
    return std::span(members_).subspan(starts_[element], starts_[element + 1] - starts_[element]);
  }
  // kNoElement for none, or a hidden one.
  [[nodiscard]] ElementId element_of(uint32_t part, ElementId own) const {
    return own != kNoElement ? ids_[part][own] : kNoElement;
  }
  // The records of members_of(), with the joined model's refs.
  [[nodiscard]] std::vector<const Element*> records_of(ElementId element) const;
  // Those that a file knows by this id, though they now go by another.
  [[nodiscard]] std::vector<ElementId> once_known_as(std::string_view id) const;
  [[nodiscard]] Links links(Relation relation) const;

 private:
  [[nodiscard]] Element translated(Member member) const;
  void add_follower(ElementId element, Member follower);
  void cut_cycles();

  std::span<const Part> parts_;
  std::vector<Element> elements_;
  std::vector<Member> members_;
  std::vector<size_t> starts_;               // Of each element's members, and their end.
  std::vector<std::vector<ElementId>> ids_;  // By part and its own ElementId.
  std::multimap<ElementId, Element> followers_;
  std::multimap<std::string_view, ElementId> former_ids_;
};

}  // namespace bimq::joining

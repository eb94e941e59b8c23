#pragma once

#include <map>

#include "model/joined/part.hpp"

namespace bimq::joining {

// Which elements of different files are one. Of those, the earliest file's leads, and the others follow it.
class Matches {
 public:
  explicit Matches(std::span<const Part> parts);

  [[nodiscard]] Member leader_of(Member member) const { return leaders_[member.part][member.element]; }
  [[nodiscard]] bool leads(Member member) const { return leader_of(member) == member; }
  // By file.
  [[nodiscard]] std::span<const Member> followers_of(Member leader) const;
  // Not so if that would make one of two elements of one file.
  [[nodiscard]] bool may_unite(Member a, Member b) const;
  void unite(Member a, Member b);

 private:
  std::vector<std::vector<Member>> leaders_;
  std::map<Member, std::vector<Member>> followers_;
};

// Whether no other thing in any file has this id: a GlobalId, a UUID or Revit's UniqueId.
bool has_global_id(const Element& element, const FileFacts& file);

// The elements that the policy left of all files, by id, then file, then ref.
std::vector<Member> members_by_id(std::span<const Part> parts);

// Unites those that share a global id.
void match_ids(std::span<const Part> parts, std::span<const Member> by_id, Matches& matches,
               std::vector<std::string>& notes);

// Unites storeys by name or elevation, and then the buildings, sites and projects above them. `lifts` is how far each
// file's shapes were moved up, and comes back as what to add to its elevations.
void line_up_storeys(std::span<const Part> parts, std::span<double> lifts, Matches& matches,
                     std::vector<std::string>& notes);

}  // namespace bimq::joining

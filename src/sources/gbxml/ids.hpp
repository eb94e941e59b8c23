#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <optional>
#include <string_view>

namespace bimq::gbxml {

// What the ids of one kind of element stand for. Real files repeat ids between kinds, so each kind has its own.
template <typename Target>
class Ids {
 public:
  // `id` must outlive this.
  void add(std::string_view id, const Target& target) {
    if (const auto [entry, added] = targets_.try_emplace(id, target); !added) entry->second.reset();
  }

  // Null if none has that id, or several have.
  [[nodiscard]] const Target* find(std::string_view id) const {
    const auto found = targets_.find(id);
    if (id.empty() || found == targets_.end()) return nullptr;
    const std::optional<Target>& target = found->second;
    return target ? &*target : nullptr;
  }

 private:
  boost::unordered_flat_map<std::string_view, std::optional<Target>> targets_;
};

}  // namespace bimq::gbxml

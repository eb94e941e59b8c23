#pragma once

#include <deque>
#include <optional>
#include <string_view>
#include <vector>

#include "sources/draft/draft.hpp"
#include "sources/speckle/node.hpp"

namespace bimq::speckle {

// What Revit builds its wholes of. Any other child, such as a door, is only hosted.
bool is_part(const Element& child, const Element& holder);

// Gathers what objects say of where they are, in any order, and makes the links of it in the end.
// All text given to it lives as long as the draft.
class Structure {
 public:
  struct Placing {
    Draft::Handle holder = kNoElement;  // The element among whose children it is.
    bool is_part = false;               // Of its holder, and not just hosted by it.
    Draft::Handle level = kNoElement;
    std::string_view level_name;  // Where no more is said of the level,
    Located level_name_at;        // and where that is.
    std::string_view room;        // These are application ids.
    std::string_view parent;      // Its host or its whole.
    std::vector<std::string_view> bounded_rooms;
  };

  explicit Structure(Draft& draft) : draft_(draft) {}

  Placing& operator[](Draft::Handle element);
  // Says which element has this application id. The first counts.
  void name(std::string_view id, Draft::Handle element) { by_id_.emplace(id, element); }
  // Each is kNoElement if there is none.
  [[nodiscard]] Draft::Handle with_id(std::string_view id) const;
  // Levels of one name are one, unless their ids or elevations differ.
  [[nodiscard]] Draft::Handle find_level(std::string_view name, std::string_view id,
                                         std::optional<double> elevation) const;
  void add_level(Draft::Handle level, std::string_view id, std::optional<double> elevation);
  // A proxy's word that the element with this id is on a level, or in a group.
  void add_member(Draft::Handle level_or_group, std::string_view id) { members_.emplace_back(level_or_group, id); }

  void link_all();

  Draft::Handle project = kNoElement;

 private:
  struct Level {
    Draft::Handle handle;
    std::string_view id;
    std::optional<double> elevation;
  };

  Draft::Handle level_of(Draft::Handle element);
  void link(Draft::Handle element);

  Draft& draft_;
  std::deque<Placing> placings_;
  boost::unordered_flat_map<std::string_view, Draft::Handle> by_id_;
  boost::unordered_flat_map<std::string_view, std::vector<Level>> levels_;
  std::vector<std::pair<Draft::Handle, std::string_view>> members_;
};

}  // namespace bimq::speckle

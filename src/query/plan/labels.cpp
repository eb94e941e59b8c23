#include "query/plan/labels.hpp"

#include <algorithm>
#include <numeric>

#include "base/activity.hpp"
#include "base/text.hpp"
#include "geometry/box_tree.hpp"

namespace bimq::plans {
namespace {

using geometry::Box;
using geometry::Vec3;

constexpr double kLeading = 1.25;
constexpr double kSmallPrint = 0.88;
constexpr double kLeastLineHeight = 11;  // With its margins.

struct Layout {
  std::vector<std::string> lines;
  size_t headings = 0;  // The lines after these are in small print.
  double size = 0;
  bool upwards = false;
  bool whole = false;  // Nothing of the label is left out.

  [[nodiscard]] double size_of(size_t line) const { return line < headings ? size : size * kSmallPrint; }
  [[nodiscard]] double height() const { return static_cast<double>(lines.size()) * size * kLeading; }
  [[nodiscard]] Box box_at(const Vec2& centre) const {
    double width = 0;
    for (size_t at = 0; at < lines.size(); ++at) width = std::max(width, text_width(lines[at], size_of(at)));
    const Vec2 half = (upwards ? Vec2(height(), width) : Vec2(width, height())) / 2.0 + 1.5;
    return {Vec3(centre - half, 0), Vec3(centre + half, 0)};
  }
};

std::vector<std::string> wrapped(std::string_view text, size_t columns) {
  std::vector<std::string> lines;
  for (const std::string_view word : split(text, ' ')) {
    if (!lines.empty() && display_width(lines.back()) + display_width(word) < columns) {
      lines.back().append(" ").append(word);
    } else {
      lines.emplace_back(word);
    }
  }
  return lines;
}

// The best first.
std::vector<Layout> layouts_of(const Label& label) {
  std::vector<Layout> layouts;
  const auto add = [&](std::string_view heading, std::vector<std::string> rest, std::initializer_list<double> sizes) {
    std::erase(rest, "");
    for (const double size : sizes) {
      for (const bool upwards : {false, true}) {
        for (const size_t columns : {24, 13, 1}) {
          Layout layout{.lines = wrapped(heading, columns), .size = upwards ? size - 1.5 : size, .upwards = upwards};
          layout.headings = layout.lines.size();
          layout.lines.insert(layout.lines.end(), rest.begin(), rest.end());
          if (!layout.lines.empty()) layouts.push_back(std::move(layout));
        }
      }
      if (rest.size() == 2) layouts.push_back({{std::string(heading), rest[0] + " · " + rest[1]}, 1, size});
    }
  };
  add(label.name, {label.number, label.area}, {14, 12, 10, 9});
  std::ranges::stable_sort(layouts, {}, [](const Layout& one) {
    return (one.upwards ? 3 : 0) + (1.5 * static_cast<double>(std::max<size_t>(one.headings, 2))) - one.size;
  });
  for (Layout& layout : layouts) layout.whole = true;
  const std::string& brief = label.number.empty() ? label.name : label.number;
  add(brief, {label.area}, {10, 8.5});
  add(brief, {}, {10, 8.5});
  return layouts;
}

bool crosses(const Vec2& a, const Vec2& b, const Box& box) {
  if (!box.meets({Vec3(glm::min(a, b), 0), Vec3(glm::max(a, b), 0)}, 0)) return false;
  const Vec2 normal(a.y - b.y, b.x - a.x);
  return std::abs(glm::dot(normal, Vec2(box.centre()) - a)) <= glm::dot(glm::abs(normal), Vec2(box.high - box.low)) / 2;
}

bool fits(const Box& box, const Figure& room) {
  for (const Polyline& ring : room.rings) {
    for (size_t at = 0; at < ring.size(); ++at) {
      if (crosses(ring[at], ring[(at + 1) % ring.size()], box)) return false;
    }
  }
  return room.contains(box.centre());
}

// Points of a grid over the room, those far from its walls and near its middle first.
Polyline spots_in(const Figure& room) {
  constexpr int kHalf = 12;
  const Box box = room.box();
  std::vector<std::pair<double, Vec2>> ranked;
  for (int column = -kHalf; column <= kHalf; ++column) {
    for (int row = -kHalf; row <= kHalf; ++row) {
      const Vec2 offset = Vec2(box.high - box.low) * Vec2(column, row) / (2.0 * kHalf + 1);
      const Vec2 spot = Vec2(box.centre()) + offset;
      if (!room.contains(spot)) continue;
      double clear = 0;
      while (clear < 60 && fits({Vec3(spot - clear - 4.0, 0), Vec3(spot + clear + 4.0, 0)}, room)) clear += 4;
      ranked.emplace_back((glm::length(offset) / 20) - clear, spot);
    }
  }
  std::ranges::stable_sort(ranked, {}, &std::pair<double, Vec2>::first);
  Polyline spots;
  for (const auto& [rank, spot] : ranked) spots.push_back(spot);
  return spots;
}

void write(const Layout& layout, const Vec2& centre, Sheet& sheet) {
  for (size_t at = 0; at < layout.lines.size(); ++at) {
    const double down = ((static_cast<double>(at) + 0.77) * layout.size * kLeading) - (layout.height() / 2);
    sheet.write(layout.lines[at], centre + (layout.upwards ? Vec2(down, 0) : Vec2(0, down)),
                {.size = layout.size_of(at),
                 .colour = at < layout.headings ? kInk : kFaintInk,
                 .centred = true,
                 .upwards = layout.upwards});
  }
}

struct Obstacles {
  std::span<const Box> boxes;
  geometry::BoxTree tree{boxes};
};

bool place(const Label& label, const Figure& room, const Obstacles& obstacles, std::vector<Box>& taken, Sheet& sheet) {
  if (label.name.empty() && label.number.empty() && label.area.empty()) return true;
  const Box bounds = room.box();
  const Vec3 space = bounds.high - bounds.low;
  // A sheet has room for few labels, however many rooms it shows.
  if (std::max(space.x, space.y) < kLeastLineHeight) return false;
  std::vector<Layout> layouts = layouts_of(label);
  std::erase_if(layouts, [&](const Layout& layout) {
    const Vec3 half = layout.box_at({0, 0}).high;
    return 2 * half.x > space.x || 2 * half.y > space.y;
  });
  if (layouts.empty()) return false;
  std::vector<Box> near;
  for (const uint32_t at : obstacles.tree.near(bounds)) near.push_back(obstacles.boxes[at]);
  const Polyline spots = spots_in(room);
  const auto attempt = [&](const Layout& layout, bool over_obstacles) {
    const Box around = layout.box_at({0, 0});
    for (const Vec2& spot : spots) {
      const Box box{around.low + Vec3(spot, 0), around.high + Vec3(spot, 0)};
      const auto in_the_way = [&](const Box& other) { return box.meets(other, 1); };
      if (!fits(box, room) || (!over_obstacles && std::ranges::any_of(near, in_the_way))) continue;
      if (std::ranges::any_of(taken, in_the_way)) continue;
      if (over_obstacles) sheet.rectangle(box.low, box.high - box.low, {.fill = kPaper, .opacity = 0.85});
      write(layout, spot, sheet);
      taken.push_back(box);
      return true;
    }
    return false;
  };
  // Covering a line is better than tiny or turned letters, or than losing the name.
  const auto clear = [&](const Layout& one) { return one.whole && !one.upwards && attempt(one, false); };
  const auto anywhere = [&](const Layout& one) { return attempt(one, false) || attempt(one, true); };
  return std::ranges::any_of(layouts, clear) || std::ranges::any_of(layouts, anywhere);
}

}  // namespace

size_t write_labels(std::span<const Label> labels, std::span<const Figure> rooms, std::span<const Box> obstacles,
                    Sheet& sheet) {
  // Rooms can overlap, and the small ones have the least choice.
  std::vector<size_t> order(rooms.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t at) { return rooms[at].area(); });
  const Obstacles indexed{obstacles};
  std::vector<Box> taken;
  size_t left_out = 0;
  for (const size_t at : order) {
    Activity::checkpoint();
    if (!rooms[at].rings.empty() && !place(labels[at], rooms[at], indexed, taken, sheet)) ++left_out;
  }
  return left_out;
}

}  // namespace bimq::plans

#include "geometry/trapezoids.hpp"

#include <algorithm>
#include <utility>

#include "geometry/measures.hpp"

namespace bimq::geometry {
namespace {

constexpr size_t kMostCrossings = 50'000'000;

double leftmost(const Chord* chord) { return std::min(chord->from.x, chord->to.x); }
double rightmost(const Chord* chord) { return std::max(chord->from.x, chord->to.x); }

}  // namespace

std::vector<Trapezoid> trapezoids(std::span<const Chord> chords, const std::vector<double>* cuts) {
  std::vector<double> xs = cuts != nullptr ? *cuts : std::vector<double>();
  std::vector<const Chord*> waiting;
  for (const Chord& chord : chords) {
    if (!std::isfinite(chord.from.x + chord.from.y + chord.to.x + chord.to.y))
      throw Unbuildable{"a face is degenerate"};
    xs.insert(xs.end(), {chord.from.x, chord.to.x});
    waiting.push_back(&chord);
  }
  std::ranges::sort(xs);
  std::ranges::stable_sort(waiting, std::greater<>(), leftmost);
  const double tolerance = xs.empty() ? 0 : 1e-9 * (xs.back() - xs.front());

  std::vector<Trapezoid> pieces;
  std::vector<size_t> growing(chords.size(), SIZE_MAX);  // The last piece on each floor.
  std::vector<const Chord*> active;
  size_t crossings = 0;
  for (size_t next = 1, first = 0; next < xs.size(); ++next) {
    if (xs[next] - xs[next - 1] <= tolerance) continue;
    const double left = xs[std::exchange(first, next)];
    const double middle = (xs[next - 1] + xs[next]) / 2;
    for (; !waiting.empty() && leftmost(waiting.back()) < middle; waiting.pop_back()) active.push_back(waiting.back());
    std::erase_if(active, [&](const Chord* chord) { return rightmost(chord) < middle; });
    crossings += active.size();
    if (crossings > kMostCrossings) throw Unbuildable{"a face is more intricate than the limit"};
    std::ranges::sort(active, {}, [&](const Chord* chord) { return std::pair(chord->y_at(middle), chord); });
    for (size_t at = 0; at + 1 < active.size(); at += 2) {
      size_t& last = growing[active[at] - chords.data()];
      if (cuts == nullptr && last != SIZE_MAX && pieces[last].ceiling == active[at + 1] && pieces[last].right == left) {
        pieces[last].right = xs[next];
      } else {
        last = pieces.size();
        pieces.push_back({.left = left, .right = xs[next], .floor = active[at], .ceiling = active[at + 1]});
      }
    }
  }
  return pieces;
}

}  // namespace bimq::geometry

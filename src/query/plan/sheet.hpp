#pragma once

#include <string_view>

#include "base/datum.hpp"
#include "geometry/figure.hpp"

namespace bimq::plans {

using geometry::Figure;
using geometry::Polyline;
using geometry::Vec2;

inline constexpr std::string_view kInk = "#24292f";
inline constexpr std::string_view kFaintInk = "#48515b";
inline constexpr std::string_view kPaper = "#ffffff";

// Colours are #rrggbb, or empty for none.
struct Pen {
  std::string_view fill;
  std::string_view stroke;
  double width = 0.7;
  double opacity = 1;  // Of the fill.
};

struct Lettering {
  double size = 12;
  std::string_view colour = kInk;
  bool bold = false;
  bool centred = false;
  bool upwards = false;  // It reads from the bottom to the top.
};

// A drawing in the making, in pixels from the top left. Later marks cover earlier ones.
class Sheet {
 public:
  void draw(const Figure& outline, const Pen& pen);
  void rectangle(const Vec2& corner, const Vec2& size, const Pen& pen);
  void disc(const Vec2& centre, double radius, const Pen& pen);
  // `at` is on the baseline.
  void write(std::string_view text, const Vec2& at, const Lettering& lettering);

  // As render/picture.hpp describes it.
  [[nodiscard]] Datum finish(std::string_view title, const Vec2& size) &&;

 private:
  Datum marks_ = Datum::list();
};

// An estimate for a wide font, since the reader's is not known.
double text_width(std::string_view text, double size);
// With an ellipsis if it is longer than that.
std::string shortened(std::string_view text, size_t bytes);

}  // namespace bimq::plans

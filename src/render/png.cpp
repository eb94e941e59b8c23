#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <mutex>
#include <numbers>

#include "base/error.hpp"
#include "base/library.hpp"
#include "render/marks.hpp"
#include "render/picture.hpp"

namespace bimq {
namespace {

// Values of cairo's enumerations, which are part of its stable ABI. Building thus needs no cairo headers.
constexpr int kRgb24 = 1;
constexpr int kEvenOdd = 1;
constexpr int kRoundJoin = 1;

// The arguments must have exactly the types that cairo declares.
template <typename Result = void, typename... Args>
Result cairo(const char* function, Args... args) {
  static const Library kCairo("libcairo.so.2", "PNG needs cairo (Debian: libcairo2, fonts-dejavu-core); SVG does not");
  return kCairo.function<Result(Args...)>(function)(args...);
}

void set_colour(void* canvas, std::string_view colour, double opacity = 1) {
  const auto channel = [&](size_t at) { return std::stoi(std::string(colour.substr(at, 2)), nullptr, 16) / 255.0; };
  cairo("cairo_set_source_rgba", canvas, channel(1), channel(3), channel(5), opacity);
}

void stroke(void* canvas, std::string_view colour, double width) {
  if (colour.empty()) return;
  set_colour(canvas, colour);
  cairo("cairo_set_line_width", canvas, width);
  cairo("cairo_stroke_preserve", canvas);
}

void fill(void* canvas, std::string_view colour, double opacity) {
  if (colour.empty()) return;
  set_colour(canvas, colour, opacity);
  cairo("cairo_fill_preserve", canvas);
}

void draw_path(void* canvas, const Datum& mark) {
  cairo("cairo_set_fill_rule", canvas, kEvenOdd);
  for (const Datum& line : *mark["path"].items()) {
    const Datum::List& numbers = *line.items();
    for (size_t at = 0; at + 1 < numbers.size(); at += 2)
      cairo(at == 0 ? "cairo_move_to" : "cairo_line_to", canvas, number_in(numbers[at]), number_in(numbers[at + 1]));
    if (mark["closed"] == true) cairo("cairo_close_path", canvas);
  }
  fill(canvas, mark["fill"].text(), number_in(mark["opacity"]));
  stroke(canvas, mark["stroke"].text(), number_in(mark["width"]));
}

void draw_text(void* canvas, const Datum& mark) {
  constexpr size_t kAdvance = 4;  // Within cairo_text_extents_t.
  const std::string text(mark["text"].text());
  cairo("cairo_select_font_face", canvas, "DejaVu Sans", 0, mark["bold"] == true ? 1 : 0);
  cairo("cairo_set_font_size", canvas, number_in(mark["size"]));
  cairo("cairo_translate", canvas, number_in(mark["x"]), number_in(mark["y"]));
  if (mark["upwards"] == true) cairo("cairo_rotate", canvas, -std::numbers::pi / 2);
  std::array<double, 6> extents{};
  cairo("cairo_text_extents", canvas, text.c_str(), extents.data());
  cairo("cairo_move_to", canvas, mark["centred"] == true ? -extents[kAdvance] / 2 : 0.0, 0.0);
  cairo("cairo_text_path", canvas, text.c_str());
  fill(canvas, mark["fill"].text(), 1);
}

int append(void* out, const unsigned char* bytes, unsigned size) noexcept {
  constexpr int kNoMemory = 1;
  try {
    static_cast<std::string*>(out)->append(reinterpret_cast<const char*>(bytes), size);
    return 0;
  } catch (const std::exception&) {
    return kNoMemory;
  }
}

}  // namespace

std::string render_png(const Datum& drawing, int most_pixels) {
  // One at a time: a canvas takes tens of megabytes, and ThreadSanitizer cannot see into cairo's lock-free pools.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const double width = number_in(drawing["width"]);
  const double height = number_in(drawing["height"]);
  const double scale = std::min(2.0, most_pixels / std::max(width, height));
  const auto pixels = [&](double length) { return static_cast<int>(std::lround(length * scale)); };
  const std::shared_ptr<void> surface(cairo<void*>("cairo_image_surface_create", kRgb24, pixels(width), pixels(height)),
                                      [](void* done) { cairo("cairo_surface_destroy", done); });
  const std::shared_ptr<void> owner(cairo<void*>("cairo_create", surface.get()),
                                    [](void* done) { cairo("cairo_destroy", done); });
  void* canvas = owner.get();
  set_colour(canvas, "#ffffff");
  cairo("cairo_paint", canvas);
  cairo("cairo_scale", canvas, scale, scale);
  cairo("cairo_set_line_join", canvas, kRoundJoin);
  for (const Datum& mark : *drawing["marks"].items()) {
    cairo("cairo_save", canvas);
    cairo("cairo_new_path", canvas);
    (mark.find("path") != nullptr ? draw_path : draw_text)(canvas, mark);
    cairo("cairo_restore", canvas);
  }
  std::string png;
  int status = cairo<int>("cairo_status", canvas);
  if (status == 0)
    status = cairo<int>("cairo_surface_write_to_png_stream", surface.get(), &append, static_cast<void*>(&png));
  if (status != 0)
    throw Error(ErrorKind::kSystem,
                fmt::format("cannot draw the PNG: {}", cairo<const char*>("cairo_status_to_string", status)));
  return png;
}

}  // namespace bimq

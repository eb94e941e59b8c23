#include "query/plan/sheet.hpp"

#include "base/text.hpp"

namespace bimq::plans {
namespace {

// Adding zero turns -0 into 0.
double rounded(double pixels) { return (std::round(pixels * 10) / 10) + 0.0; }

// Without control characters, or Unicode's noncharacters, which XML and cairo refuse.
std::string legible(std::string_view text) {
  const std::string shown = printable(text);
  std::string out;
  for (std::string_view rest = shown; !rest.empty();) {
    const std::string_view letter = rest.substr(0, std::max<size_t>(utf8_sequence_length(rest), 1));
    const bool ends_plane =
        (letter.ends_with("\xBF\xBE") || letter.ends_with("\xBF\xBF")) && (letter[letter.size() - 3] & 0x0F) == 0x0F;
    out += ends_plane || (letter >= "\uFDD0" && letter <= "\uFDEF") ? "\uFFFD" : letter;
    rest.remove_prefix(letter.size());
  }
  return out;
}

Datum path_of(const std::vector<Polyline>& lines, bool closed, const Pen& pen) {
  Datum path = Datum::list();
  for (const Polyline& line : lines) {
    Datum::List numbers;
    for (const Vec2& point : line) numbers.insert(numbers.end(), {rounded(point.x), rounded(point.y)});
    path.push(std::move(numbers));
  }
  Datum mark = Datum::object();
  mark.add("path", std::move(path)).add("closed", closed).add("fill", closed ? pen.fill : "");
  mark.add("opacity", pen.opacity).add("stroke", pen.stroke).add("width", pen.width);
  return mark;
}

}  // namespace

void Sheet::draw(const Figure& outline, const Pen& pen) {
  if (!outline.rings.empty()) marks_.push(path_of(outline.rings, true, pen));
  if (!outline.strands.empty() && !pen.stroke.empty()) marks_.push(path_of(outline.strands, false, pen));
}

void Sheet::rectangle(const Vec2& corner, const Vec2& size, const Pen& pen) {
  draw({.rings = {{corner, corner + Vec2(size.x, 0), corner + size, corner + Vec2(0, size.y)}}}, pen);
}

void Sheet::disc(const Vec2& centre, double radius, const Pen& pen) {
  constexpr int kSides = 36;
  Polyline ring;
  for (int side = 0; side < kSides; ++side) {
    const double angle = 2 * geometry::kPi * side / kSides;
    ring.push_back(centre + radius * Vec2(std::cos(angle), std::sin(angle)));
  }
  draw({.rings = {ring}}, pen);
}

void Sheet::write(std::string_view text, const Vec2& at, const Lettering& lettering) {
  Datum mark = Datum::object();
  mark.add("text", legible(text)).add("x", rounded(at.x)).add("y", rounded(at.y));
  mark.add("size", rounded(lettering.size)).add("fill", lettering.colour).add("bold", lettering.bold);
  mark.add("centred", lettering.centred).add("upwards", lettering.upwards);
  marks_.push(std::move(mark));
}

Datum Sheet::finish(std::string_view title, const Vec2& size) && {
  return Datum::object()
      .set("title", legible(title))
      .set("width", std::ceil(size.x))
      .set("height", std::ceil(size.y))
      .set("marks", std::move(marks_));
}

double text_width(std::string_view text, double size) {
  const std::string shown = printable(text);
  double ems = 0.64 * static_cast<double>(display_width(shown));
  for (const char letter : shown) {
    if (std::string_view(" .,:;'-()/fijlrtIJ").find(letter) != std::string_view::npos) ems -= 0.27;
    if (std::string_view("mwMW@%").find(letter) != std::string_view::npos) ems += 0.27;
    if (letter >= 'A' && letter <= 'Z') ems += 0.05;
  }
  return ems * size;
}

std::string shortened(std::string_view text, size_t bytes) {
  return text.size() > bytes ? std::string(utf8_prefix(text, bytes)) + "…" : std::string(text);
}

}  // namespace bimq::plans

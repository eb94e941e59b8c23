#include <fmt/core.h>

#include "render/marks.hpp"
#include "render/markup.hpp"
#include "render/picture.hpp"

namespace bimq {
namespace {

std::string_view paint(const Datum& colour) { return colour.text().empty() ? "none" : colour.text(); }

std::string path_element(const Datum& mark) {
  std::string out = "<path d=\"";
  for (const Datum& line : *mark["path"].items()) {
    const Datum::List& numbers = *line.items();
    for (size_t at = 0; at < numbers.size(); ++at)
      out += fmt::format("{}{}", at == 0 ? 'M' : ' ', number_in(numbers[at]));
    if (mark["closed"] == true) out += 'Z';
  }
  out += fmt::format(R"(" fill="{}" stroke="{}" stroke-width="{}")", paint(mark["fill"]), paint(mark["stroke"]),
                     number_in(mark["width"]));
  if (number_in(mark["opacity"]) < 1) out += fmt::format(R"( fill-opacity="{}")", number_in(mark["opacity"]));
  return out + "/>\n";
}

std::string text_element(const Datum& mark) {
  const double x = number_in(mark["x"]);
  const double y = number_in(mark["y"]);
  std::string start = fmt::format(R"(<text x="{}" y="{}" font-size="{}")", x, y, number_in(mark["size"]));
  if (mark["bold"] == true) start += R"( font-weight="bold")";
  if (mark["centred"] == true) start += R"( text-anchor="middle")";
  if (mark["upwards"] == true) start += fmt::format(" transform=\"rotate(-90 {} {})\"", x, y);
  return fmt::format("{} fill=\"{}\">{}</text>\n", start, paint(mark["fill"]), escape_markup(mark["text"].text()));
}

}  // namespace

std::string render_svg(const Datum& drawing) {
  std::string out =
      fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
                  R"(font-family="Helvetica, Arial, sans-serif" fill-rule="evenodd" stroke-linejoin="round">)"
                  "\n<title>{2}</title>\n<rect width=\"{0}\" height=\"{1}\" fill=\"#ffffff\"/>\n",
                  number_in(drawing["width"]), number_in(drawing["height"]), escape_markup(drawing["title"].text()));
  for (const Datum& mark : *drawing["marks"].items())
    out += mark.find("path") != nullptr ? path_element(mark) : text_element(mark);
  return out + "</svg>\n";
}

}  // namespace bimq

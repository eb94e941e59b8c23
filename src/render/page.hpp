#pragma once

#include <string>
#include <string_view>

namespace bimq {

struct WebPage {
  std::string_view title;   // Text.
  std::string_view body;    // Markup, in which `style` and event attributes do nothing.
  std::string_view style;   // Follows data/page.css.
  std::string_view script;  // Runs after the body.
};

// One HTML file. Its Content-Security-Policy lets nothing load, and only this style and script apply.
std::string render_page(const WebPage& page);

}  // namespace bimq

#include "render/markup.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "render/columns.hpp"

namespace bimq {

std::string escape_markup(std::string_view text) {
  std::string out;
  for (const char letter : printable(text)) {
    if (std::string_view("<>&\"'").find(letter) != std::string_view::npos) {
      out += fmt::format("&#{};", static_cast<int>(letter));
    } else {
      out += letter;
    }
  }
  return out;
}

std::string html_table(const Datum::List& rows, size_t text_columns) {
  const std::vector<std::string> columns = columns_of(rows);
  const auto line = [&](std::string_view tag, const auto& text_of) {
    std::string out = "<tr>";
    for (size_t at = 0; at < columns.size(); ++at) {
      out += fmt::format("<{0}{1}>{2}</{0}>", tag, at < text_columns ? "" : R"( class="figure")",
                         escape_markup(text_of(columns[at])));
    }
    return out + "</tr>\n";
  };
  std::string out = R"(<div class="scrolls"><table><thead>)" + line("th", std::identity()) + "</thead><tbody>";
  for (const Datum& row : rows) out += line("td", [&](const std::string& column) { return plain_text(row[column]); });
  return out + "</tbody></table></div>\n";
}

std::string html_data(std::string_view id, const Datum& value) {
  std::string out = fmt::format(R"(<script type="application/json" id="{}">)", escape_markup(id));
  // Only a "<" can end the element or start a comment in it, and JSON has that only inside strings.
  for (const char letter : to_json(value)) {
    if (letter == '<') {
      out += "\\u003c";
    } else {
      out += letter;
    }
  }
  out += "</script>\n";
  return out;
}

}  // namespace bimq

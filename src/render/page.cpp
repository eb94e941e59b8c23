#include "render/page.hpp"

#include <fmt/core.h>

#include <boost/algorithm/hex.hpp>

#include "base/base64.hpp"
#include "base/sha256.hpp"
#include "render/markup.hpp"

namespace bimq {
namespace {

constexpr std::string_view kBaseStyle =
#include "embedded/page.css.inc"
    ;

// How a policy names inline content.
std::string hash_source(std::string_view content) {
  return fmt::format("'sha256-{}'", to_base64(boost::algorithm::unhex(sha256(content))));
}

}  // namespace

std::string render_page(const WebPage& page) {
  const std::string style = fmt::format("{}{}", kBaseStyle, page.style);
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; )"
                     R"(style-src {}; script-src {}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>{}</style>
</head>
<body>
{}<script>{}</script>
</body>
</html>
)",
                     hash_source(style), hash_source(page.script), escape_markup(page.title), style, page.body,
                     page.script);
}

}  // namespace bimq

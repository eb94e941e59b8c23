#include "mcp/results.hpp"

#include "base/base64.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "policy/refusal.hpp"
#include "render/formats.hpp"
#include "render/picture.hpp"

namespace bimq::mcp {
namespace {

Datum text_result(std::string text) {
  return Datum::object().set("content", Datum::List{Datum::object().set("type", "text").set("text", std::move(text))});
}

// Without cairo the rows are still worth having.
Datum image_block(const Datum& drawing) {
  constexpr int kMostPixels = 1568;  // Clients shrink what is larger.
  try {
    std::string data = to_base64(render_png(drawing, kMostPixels));
    return Datum::object().set("type", "image").set("data", std::move(data)).set("mimeType", "image/png");
  } catch (const Error& error) {
    return Datum::object().set("type", "text").set("text", fmt::format("There is no picture: {}", error.what()));
  }
}

}  // namespace

Datum error_result(std::string_view message) { return text_result(printable(message)).set("isError", true); }

Datum result_of(const std::function<Datum()>& work) {
  try {
    Datum reply = work();
    const Datum drawing = take_drawing(reply);
    Datum result = text_result(render_table(reply));
    if (!drawing.is_null()) result.members()->front().second.push(image_block(drawing));
    return std::move(result).set("structuredContent", std::move(reply));
  } catch (const Refusal& refusal) {
    return text_result(to_json(refusal.datum())).set("structuredContent", refusal.datum());
  } catch (const std::bad_alloc&) {
    return error_result("out of memory");
  } catch (const std::exception& error) {
    return error_result(error.what());
  }
}

}  // namespace bimq::mcp

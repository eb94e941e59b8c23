#include "mcp/server.hpp"

#include <algorithm>
#include <array>
#include <iostream>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "base/version.hpp"

namespace bimq::mcp {
namespace {

constexpr std::array kVersions = {"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};

Datum envelope(const Datum& id) { return Datum::object().set("jsonrpc", "2.0").set("id", id); }

Datum failure(const Datum& id, int code, std::string_view message) {
  return envelope(id).set("error", Datum::object().set("code", code).set("message", message));
}

Datum initialize(const Datum& params) {
  const std::string_view wanted = params["protocolVersion"].text();
  return Datum::object()
      .set("protocolVersion", std::ranges::count(kVersions, wanted) > 0 ? wanted : kVersions[0])
      .set("capabilities", Datum::object().set("tools", Datum::object()))
      .set("serverInfo", Datum::object().set("name", "bimq").set("version", version()))
      .set("instructions", Tools::instructions());
}

}  // namespace

std::optional<Datum> respond(const Tools& tools, std::string_view message) {
  Datum request;
  try {
    request = parse_json(message);
  } catch (const Error& error) {
    return failure({}, -32700, error.what());
  }
  const Datum& id = request["id"];
  const Datum& params = request["params"];
  const std::string_view method = request["method"].text();
  if (method.empty()) return failure(id, -32600, "not a request");
  if (id.is_null()) return std::nullopt;
  if (method == "initialize") return envelope(id).set("result", initialize(params));
  if (method == "ping") return envelope(id).set("result", Datum::object());
  if (method == "tools/list") return envelope(id).set("result", Datum::object().set("tools", Tools::list()));
  if (method != "tools/call") return failure(id, -32601, "unknown method " + in_quotes(method));
  if (!Tools::has(params["name"].text()))
    return failure(id, -32602, "unknown tool " + in_quotes(params["name"].text()));
  return envelope(id).set("result", tools.call(params["name"].text(), params["arguments"]));
}

void serve_stdio(const Tools& tools) {
  for (std::string line; std::getline(std::cin, line);) {
    if (trim(line).empty()) continue;
    if (const std::optional<Datum> reply = respond(tools, line)) std::cout << to_json(*reply) << '\n' << std::flush;
  }
}

}  // namespace bimq::mcp

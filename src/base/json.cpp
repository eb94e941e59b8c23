#include "base/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json/src.hpp>
#include <cmath>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace bimq {
namespace {

void append_string(std::string& out, std::string_view text) {
  const bool verbatim = std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
  if (verbatim) {
    out += '"';
    out += text;
    out += '"';
  } else {
    // Only a file's name or a command-line argument can hold bytes that are not UTF-8.
    out += is_utf8(text) ? boost::json::serialize(text) : boost::json::serialize(std::string_view(printable(text)));
  }
}

Datum from_boost(const boost::json::value& value) {
  switch (value.kind()) {
    case boost::json::kind::bool_: return value.get_bool();
    case boost::json::kind::int64: return value.get_int64();
    case boost::json::kind::uint64: return static_cast<double>(value.get_uint64());
    case boost::json::kind::double_: return value.get_double();
    case boost::json::kind::string: return std::string_view(value.get_string());
    case boost::json::kind::array: {
      Datum::List items;
      for (const boost::json::value& item : value.get_array()) items.push_back(from_boost(item));
      return items;
    }
    case boost::json::kind::object: {
      Datum::Members members;
      for (const auto& member : value.get_object()) members.emplace_back(member.key(), from_boost(member.value()));
      return members;
    }
    default: return {};
  }
}

}  // namespace

// Boost.JSON would write 2.75 as 2.75E0, and needs a copy of the tree: only strings go through it.
void append_json(std::string& out, const Datum& value) {
  if (const std::string* text = value.string()) {
    append_string(out, *text);
  } else if (const int64_t* integer = value.integer()) {
    out += fmt::format_int(*integer).c_str();
  } else if (const double* real = value.real(); real != nullptr && std::isfinite(*real)) {
    out += format_real(*real);
  } else if (const bool* flag = value.boolean()) {
    out += *flag ? "true" : "false";
  } else if (const Datum::List* items = value.items()) {
    out += '[';
    for (const Datum& item : *items) {
      if (&item != items->data()) out += ',';
      append_json(out, item);
    }
    out += ']';
  } else if (const Datum::Members* members = value.members()) {
    out += '{';
    for (const Datum::Member& member : *members) {
      if (&member != members->data()) out += ',';
      append_string(out, member.first);
      out += ':';
      append_json(out, member.second);
    }
    out += '}';
  } else {
    out += "null";
  }
}

std::string to_json(const Datum& value) {
  std::string out;
  append_json(out, value);
  return out;
}

Datum parse_json(std::string_view text) {
  boost::json::parse_options options;
  options.max_depth = limits::kNesting;
  boost::json::error_code error;
  const boost::json::value value = boost::json::parse(text, error, {}, options);
  if (error == boost::json::error::too_deep) {
    throw Error(ErrorKind::kInput, fmt::format("not valid JSON: nested more than {} deep", limits::kNesting));
  }
  if (error) throw Error(ErrorKind::kInput, "not valid JSON: " + error.message());
  return from_boost(value);
}

Datum read_json(const std::string& path, uint64_t most_bytes) {
  const std::string text = read_text(path, most_bytes);
  try {
    return parse_json(text);
  } catch (const Error& error) {
    throw Error(error.kind(), error.what(), path);
  }
}

Datum json_or_null(std::string_view text) {
  try {
    return parse_json(text);
  } catch (const Error&) {
    return {};
  }
}

}  // namespace bimq

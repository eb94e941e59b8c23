#include "base/json.hpp"

#include "base/text.hpp"
#include "render/formats.hpp"

namespace bimq {

std::string render_json(const Datum& reply) { return printable(to_json(reply)) + '\n'; }

}  // namespace bimq

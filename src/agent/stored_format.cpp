#include "agent/stored_format.hpp"

#include "base/error.hpp"
#include "base/json.hpp"

namespace bimq::agent {

Datum StoredFormat::new_record() const { return Datum::object().set("format", name).set("version", version); }

void StoredFormat::check(const Datum& record, const std::string& place) const {
  if (record["format"].text() != name)
    throw Error(ErrorKind::kInput, fmt::format("this is no {}; `{}` writes one", noun, writer), place);
  if (record["version"] == Datum(version)) return;
  throw Error(ErrorKind::kInput,
              fmt::format("the {} has version {}, and this bimq reads {}; a newer one may read it", noun,
                          to_json(record["version"]), version),
              place);
}

}  // namespace bimq::agent

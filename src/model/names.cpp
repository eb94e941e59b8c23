#include "model/names.hpp"

#include "base/ascii.hpp"
#include "base/text.hpp"

namespace bimq {

const Name* NameTable::intern(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = names_.find(text); found != names_.end()) return found->second;
  const std::string key = name_key(text);
  const Name* name =
      writer_.store(Name{.text = writer_.text(text), .key = writer_.text(key), .key_hash = hash_ignoring_case(key)});
  names_.emplace(name->text, name);
  return name;
}

}  // namespace bimq

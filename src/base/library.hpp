#pragma once

#include <string>

namespace bimq {

// A shared library that is loaded only when needed, since each that is linked slows every start. It stays loaded.
class Library {
 public:
  // Throws a system error that ends in `advice`.
  Library(const char* file, const std::string& advice);

  template <typename Signature>
  [[nodiscard]] Signature* function(const char* name) const {
    return reinterpret_cast<Signature*>(symbol(name));
  }

 private:
  [[nodiscard]] void* symbol(const char* name) const;

  void* handle_;
};

}  // namespace bimq

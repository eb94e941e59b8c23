#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace bimq {

// Something to read at any offset, from any thread.
class Bytes {
 public:
  explicit Bytes(std::string name) : name_(std::move(name)) {}
  Bytes(const Bytes&) = delete;
  Bytes& operator=(const Bytes&) = delete;
  virtual ~Bytes() = default;

  // The file's name without its folder, as citations and errors give it.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] virtual uint64_t size() const = 0;
  // Fills `out`, which must end within size(), or throws.
  virtual void read(uint64_t offset, std::span<char> out) const = 0;
  [[nodiscard]] virtual uint64_t bytes_in_memory() const { return 0; }

  // Up to `most` bytes from `offset`.
  [[nodiscard]] std::string slice(uint64_t offset, uint64_t most) const {
    std::string text(std::min(most, size() - offset), '\0');
    read(offset, text);
    return text;
  }

 private:
  std::string name_;
};

class MemoryBytes final : public Bytes {
 public:
  MemoryBytes(std::string name, std::string content) : Bytes(std::move(name)), content_(std::move(content)) {}

  [[nodiscard]] uint64_t size() const override { return content_.size(); }
  void read(uint64_t offset, std::span<char> out) const override { content_.copy(out.data(), out.size(), offset); }
  [[nodiscard]] uint64_t bytes_in_memory() const override { return content_.size(); }

 private:
  std::string content_;
};

}  // namespace bimq

#include "step/statement.hpp"

#include <bit>
#include <cstring>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "step/digits.hpp"
#include "step/lexer.hpp"

// The text that is split here is on one line, has no comments, and is followed by zero bytes.
namespace bimq::step {
namespace {

using Kind = Parameter::Kind;

// The bytes at which a bare token or a run within brackets may end.
constexpr std::array<bool, 256> kDelimiters = [] {
  std::array<bool, 256> table{};
  for (const char c : {'(', ')', ',', '\'', ';', ' ', '\t', '\0'}) table.at(static_cast<unsigned char>(c)) = true;
  return table;
}();

const char* skip_token(const char* at) {
  while (!kDelimiters[static_cast<unsigned char>(*at)]) ++at;
  return at;
}

const char* skip_spaces(const char* at) {
  while (*at != '\0' && is_space(*at)) ++at;
  return at;
}

constexpr uint64_t kOnes = 0x0101010101010101;

// Sets the high bit of the first byte that is `byte`, and perhaps of later ones: taking one from zero does that.
uint64_t mark(uint64_t word, uint8_t byte) {
  word ^= kOnes * byte;
  return (word - kOnes) & ~word;
}

// The first byte whose high bit marks(word) sets, eight bytes at a time.
template <typename Marks>
const char* first_marked(const char* at, Marks marks) {
  static_assert(std::endian::native == std::endian::little);
  for (;; at += sizeof(uint64_t)) {
    uint64_t word = 0;
    std::memcpy(&word, at, sizeof word);
    if (const uint64_t found = marks(word) & (kOnes * 0x80); found != 0) return at + (std::countr_zero(found) / 8);
  }
}

// A quote, a backslash, a zero or a byte past ASCII.
const char* next_special(const char* at) {
  return first_marked(at, [](uint64_t word) { return word | mark(word, 0) | mark(word, '\'') | mark(word, '\\'); });
}

// Either bracket, a quote or a zero.
const char* next_bracket(const char* at) {
  return first_marked(at, [](uint64_t word) { return mark(word | kOnes, ')') | mark(word, '\'') | mark(word, 0); });
}

// Copies text, and tells whether it may hold a line break or a comment.
bool copy_and_inspect(std::string_view text, char* out) {
  using Chunk [[gnu::vector_size(16)]] = uint8_t;
  if (text.size() < sizeof(Chunk)) {
    bool special = false;
    for (const char c : text) special |= (*out++ = c) == '/' || static_cast<uint8_t>(c) <= '\r';
    return special;
  }
  Chunk special{};
  const auto take = [&](size_t at) {
    Chunk chunk;
    std::memcpy(&chunk, text.data() + at, sizeof chunk);
    std::memcpy(out + at, &chunk, sizeof chunk);
    special |= std::bit_cast<Chunk>((chunk == '/') | (chunk <= '\r'));
  };
  for (size_t at = 0; at + sizeof(Chunk) < text.size(); at += sizeof(Chunk)) take(at);
  take(text.size() - sizeof(Chunk));
  const auto [low, high] = std::bit_cast<std::array<uint64_t, 2>>(special);
  return (low | high) != 0;
}

const char* skip_string(const char* opening, const char* end, const Statement& owner, bool& verbatim) {
  verbatim = true;
  for (const char* at = next_special(opening + 1);; at = next_special(at + 1), verbatim = false) {
    if (at >= end) owner.fail("a string is not closed");
    if (*at != '\'' || (at[-1] == '\\' && at - opening > 3 && at[-2] == 'S' && at[-3] == '\\')) continue;
    if (*++at != '\'') return at;
  }
}

const char* skip_brackets(const char* at, const char* end, const Statement& owner) {
  bool verbatim = false;
  for (size_t depth = 0;;) {
    at = next_bracket(at);
    if (*at == '\0') owner.fail("a bracket is not closed");
    if (*at == '\'') {
      at = skip_string(at, end, owner, verbatim);
    } else if (*at++ == '(') {
      ++depth;
    } else if (--depth == 0) {
      return at;
    }
  }
}

// How C libraries print NaN and infinity: nan, -nan(ind), inf, -1.#IND, 1.#INF, 1.#QNAN.
bool is_non_finite(std::string_view token) {
  const std::string lower = fold_case(token.substr(token.starts_with('-') || token.starts_with('+') ? 1 : 0));
  return lower == "nan" || lower.starts_with("nan(") || lower == "inf" || lower == "infinity" ||
         lower.find(".#") != std::string::npos;
}

Kind kind_of_token(const char* at) {
  switch (*at) {
    case '*':
    case ',':
    case ')': return Kind::kNull;
    case '#': return Kind::kReference;
    case '"': return Kind::kBinary;
    case '.': return is_digit(at[1]) ? Kind::kNumber : Kind::kEnumeration;
    default: return Kind::kNumber;
  }
}

[[gnu::always_inline]] inline Parameter read_parameter(const char*& at, const char* end, const Statement& owner) {
  const char* begin = at;
  Kind kind = Kind::kList;
  bool verbatim = false;
  if (*at == '$') {
    kind = Kind::kNull;
    ++at;
  } else if (*at == '\'') {
    kind = Kind::kString;
    at = skip_string(at, end, owner, verbatim);
  } else if (*at == '(') {
    at = skip_brackets(at, end, owner);
  } else {
    kind = kind_of_token(at);
    at = skip_token(at);
    if (const char* next = skip_spaces(at); kind == Kind::kNumber && *next == '(') {
      at = skip_brackets(next, end, owner);
      if (is_letter(*begin) && to_lower(*begin) != 'n') kind = Kind::kTyped;
      if (to_lower(*begin) == 'n' && !is_non_finite({begin, at})) kind = Kind::kTyped;
    } else if ((kind == Kind::kEnumeration || kind == Kind::kBinary) && (at - begin < 2 || at[-1] != *begin)) {
      owner.fail("an enumeration or binary value is not closed");
    }
  }
  return {kind, {begin, at}, &owner, verbatim};
}

constexpr size_t kListItems = 50'000'000;  // Above the triangles of the largest solid.
constexpr size_t kAttributes = 100'000;

// Before any reader spends memory on each item. Lists that are nested deeper than the limit count as one.
void check_list_lengths(std::string_view text, const Statement& owner) {
  std::array<size_t, limits::kNesting> commas{};
  size_t depth = 0;
  bool verbatim = false;
  for (const char* at = text.begin(); at < text.end(); ++at) {
    if (*at == '\'') at = skip_string(at, text.end(), owner, verbatim) - 1;
    if (*at == '(' && ++depth < commas.size()) commas[depth] = 0;
    if (*at == ')' && depth > 0) --depth;
    if (*at == ',' && ++commas[std::min(depth, commas.size() - 1)] == kListItems) {
      owner.fail(fmt::format("a list is past the limit of {} items", kListItems));
    }
  }
}

}  // namespace

bool Parameter::next_other_item(const char*& at, Parameter& item) const {
  const bool first = *at == '(';
  at = skip_spaces(at + 1);
  if (first && *at == ')') return false;
  item = read_parameter(at, text_ + size_, *owner_);
  at = skip_spaces(at);
  if (*at != ',' && *at != ')') owner_->fail("a comma or closing bracket is missing");
  return true;
}

std::string_view Parameter::type_name() const {
  return kind_ == Kind::kTyped ? std::string_view(text_, skip_token(text_)) : std::string_view();
}

Parameter Parameter::typed_value() const {
  const char* at = text_ + raw().find('(');
  Parameter value = null();
  next_item(at, value);
  if (*at != ')') owner_->fail("a typed value holds more than one value (a decimal comma?)");
  return value;
}

uint64_t Parameter::unusual_reference() const {
  const std::optional<uint64_t> id = parse_unsigned(raw().substr(1));
  if (!id) owner_->fail("what follows a # is not an instance number");
  return *id;
}

bool Parameter::plain_reals(std::span<double> out) const {
  if (kind_ != Kind::kList) return false;
  const char* at = text_;
  for (double& number : out) {
    at = read_real({at + 1, text_ + size_}, number);
    if (at == nullptr || *at != ',') return at != nullptr && *at == ')';
  }
  return false;
}

std::optional<double> Parameter::real() const {
  const Parameter value = untyped();
  if (value.kind_ != Kind::kNumber) return std::nullopt;
  if (const std::optional<double> number = parse_real(value.raw())) return number;
  // Fortran writes its exponents with a D. What then still has only a number's characters is too large.
  std::string token(value.raw());
  if (is_non_finite(token)) return std::nullopt;
  if (const size_t exponent = token.find_first_of("dD"); exponent != std::string::npos) token[exponent] = 'E';
  if (const std::optional<double> number = parse_real(token)) return number;
  const size_t exponent = token.find_first_of("eE");
  if (exponent == std::string::npos || !parse_real(token.substr(0, exponent)) ||
      !parse_integer(token.substr(exponent + 1))) {
    owner_->fail("a value is neither a number nor anything else that the format allows");
  }
  return std::nullopt;
}

std::optional<int64_t> Parameter::unusual_integer() const {
  const Parameter value = untyped();
  return value.kind_ == Kind::kNumber ? parse_integer(value.raw()) : std::nullopt;
}

DecodedString Parameter::string(std::string& storage) const {
  const Parameter value = untyped();
  if (value.kind_ != Kind::kString) return {};
  return value.verbatim_ ? DecodedString{.text = value.inside()} : decode_string(value.inside(), storage);
}

std::string Parameter::string() const {
  std::string storage;
  return std::string(string(storage).text);
}

std::string Parameter::enumeration() const {
  const Parameter value = untyped();
  std::string name = value.kind_ == Kind::kEnumeration ? as_utf8(value.inside()) : std::string();
  for (char& c : name) c = to_upper(c);
  return name;
}

void Parameter::fail(std::string_view cause) const { owner_->fail(cause); }

void Statement::parse(std::string_view text, const Entry& entry, const std::string& file_name) {
  entry_ = entry;
  file_name_ = &file_name;
  size_ = 0;
  rest_.clear();
  parts_.clear();

  text = keep_copy(text);
  if (text.size() > kListItems) check_list_lengths(text, *this);
  const size_t bracket = text.starts_with('(') ? 0 : text.find('(');
  if (bracket == std::string_view::npos) fail("it has no attributes");
  const char* at = text.data() + bracket;
  if (bracket > 0 && !is_word(at[-1]) && trim(text.substr(0, bracket)).ends_with('=')) {
    at = split_parts(at + 1, text.end());
  } else {
    const Parameter list(Kind::kList, text.substr(bracket), this);
    // In place: copying a parameter whose fields have just been written stalls the processor.
    size_t count = 0;
    while (count < kInlineParameters && list.next_item(at, first_[count])) ++count;
    size_ = count;
    for (Parameter item; size_ >= kInlineParameters && size_ <= kAttributes && list.next_item(at, item);) append(item);
    if (size_ > kAttributes) fail(fmt::format("it is past the limit of {} attributes", kAttributes));
  }
  if (*at != ')' || *skip_spaces(at + 1) != ';') fail("its brackets do not match");
}

std::string_view Statement::keep_copy(std::string_view text) {
  const auto copy = [&](std::string_view source) {
    const bool is_short = source.size() + kZeros <= short_text_.size();
    if (!is_short && long_text_.size() < source.size() + kZeros) long_text_.resize(source.size() + kZeros);
    char* room = is_short ? short_text_.data() : long_text_.data();
    std::memset(room + source.size(), 0, kZeros);
    return std::pair(std::string_view(room, source.size()), copy_and_inspect(source, room));
  };
  const auto [kept, special] = copy(text);
  constexpr size_t kNone = std::string_view::npos;
  const bool wrapped = special && (text.find('\n') != kNone || text.find('\r') != kNone || text.find("/*") != kNone);
  return wrapped ? copy(unwrap(text)).first : kept;
}

const char* Statement::split_parts(const char* at, const char* end) {
  for (at = skip_spaces(at); is_letter(*at); at = skip_spaces(at)) {
    const Parameter part = read_parameter(at, end, *this);
    if (part.kind() != Kind::kTyped) fail("a part of this complex instance has no attributes");
    std::vector<Parameter>& parameters = parts_.emplace_back(Part{.keyword = part.type_name()}).parameters;
    const Parameter list(Kind::kList, part.raw().substr(part.raw().find('(')), this);
    list.for_each([&](const Parameter& item) { parameters.push_back(item); });
  }
  return at;
}

void Statement::arrange(std::span<const Parameter> parameters) {
  for (const Parameter& parameter : parameters) append(parameter);
}

void Statement::fail(std::string_view cause) const {
  const std::string subject = entry_.id != 0 ? fmt::format("#{}", entry_.id) : "this statement";
  throw Error(ErrorKind::kInput, fmt::format("cannot read {}: {}", subject, cause), place_of(*file_name_, entry_.line));
}

}  // namespace bimq::step

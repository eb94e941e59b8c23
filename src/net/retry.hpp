#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string_view>

#include "net/client.hpp"

namespace bimq::net {

// 408, 409, 429 and 5xx.
bool is_transient(int status);
// By its status, unless its x-should-retry header says otherwise.
bool is_transient(const Response& response);

// From retry-after-ms, or Retry-After in seconds or as a date.
std::optional<std::chrono::milliseconds> requested_wait(const Response& response);
// Half a second, doubled for each earlier retry up to 16 s, less up to a quarter by `chance`, from 0 to 1.
std::chrono::milliseconds backoff(int earlier_retries, double chance);
// Throws if the thread's activity is cancelled meanwhile.
void sleep_until(Clock::time_point end);

struct Retries {
  int most = 2;
  // Whether a later attempt may do better. Without one, is_transient decides.
  std::function<bool(const Response&)> wanted;
  std::function<void(std::string_view message)> on_wait;  // Hears why, and for how long.
};

// Tries again after a transient response, a cut connection or a timeout, but not once the sink has had a piece.
// Gives the last response, whatever its status, or throws as Client::send does.
Response send_with_retries(Client& client, Request request, const Retries& retries);

}  // namespace bimq::net

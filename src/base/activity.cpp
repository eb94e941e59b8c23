#include "base/activity.hpp"

#include <utility>

#include "base/error.hpp"

namespace bimq {
namespace {

thread_local Activity* active = nullptr;

}  // namespace

Activity* Activity::current() { return active; }

void Activity::checkpoint() {
  if (active != nullptr && active->cancelled()) throw Error(ErrorKind::kCancelled, "cancelled");
}

void Activity::report(std::string_view stage, double share) {
  if (active != nullptr && active->listener_ && !active->cancelled()) active->listener_(stage, share);
}

Activity::Scope::Scope(Activity* activity) : outer_(std::exchange(active, activity)) {}

Activity::Scope::~Scope() { active = outer_; }

}  // namespace bimq

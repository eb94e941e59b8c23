#pragma once

namespace bimq::os {

// For a program, not a library, to call first. A cap on the size of files then fails a write, as a full disk does, and
// no file can take the place of a standard stream that the parent closed.
void prepare_process();

}  // namespace bimq::os

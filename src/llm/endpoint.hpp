#pragma once

#include "llm/settings.hpp"
#include "net/client.hpp"

namespace bimq::llm {

// Where a conversation is posted. The base URL may end in a slash, in /v1 or in the whole path.
net::Url chat_url(const Settings& settings);
// Where Ollama lists the models that it has loaded.
net::Url loaded_models_url(const Settings& settings);

// With the key.
net::Headers headers_of(const Settings& settings);

}  // namespace bimq::llm

#include "system/embedded.hpp"

// The commands name the client's files, which only the relay's own program embeds.
const stemma::EmbeddedFiles& stemma::embedded_site() {
    static const EmbeddedFiles none;
    return none;
}

#include "session/decision.hpp"

#include "base/names.hpp"

namespace stemma {

std::string with_kind(DecisionKind kind, std::string_view text) {
    return std::string(name_of(kind)).append(": ").append(text);
}

std::string list_decisions(const std::vector<Decision>& decisions) {
    std::string list;
    for (const Decision& decision : decisions) list += "- " + with_kind(decision.kind, decision.text) + '\n';
    return list;
}

Fingerprint gate_basis(const Fingerprint& checklist, const std::vector<Decision>& decisions) {
    // Every stored verdict is filed under these bytes, so they can never change.
    std::string key;
    for (const Decision& decision : decisions)
        key.append("- ").append(name_of(decision.kind)).append(": ").append(decision.text) += '\n';
    return derive_id(checklist, key);
}

}  // namespace stemma

#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include <fmt/format.h>

namespace stemma {

/// A UUID, spelt as its maker spelt it. It reads as a string, and is made from one that has just been read or derived.
/// Ids of two kinds can be neither mixed up nor compared. Where one kind takes another's id, the cast says so.
template <typename Kind>
struct TypedId : std::string {
    TypedId() = default;
    TypedId(const char* text) : std::string(text) {}
    TypedId(std::same_as<std::string> auto&& text) : std::string(std::forward<decltype(text)>(text)) {}
    explicit TypedId(std::string_view text) : std::string(text) {}

    template <typename Other>
        requires(!std::same_as<Other, Kind>)
    friend bool operator==(const TypedId& one, const TypedId<Other>& other) = delete;
};

using AccountId = TypedId<struct AccountTag>;
using ArtifactId = TypedId<struct ArtifactTag>;
using CollectionId = TypedId<struct CollectionTag>;
using CommandId = TypedId<struct CommandTag>;
using CommentId = TypedId<struct CommentTag>;
using CredentialId = TypedId<struct CredentialTag>;
using DecisionId = TypedId<struct DecisionTag>;
using DeviationId = TypedId<struct DeviationTag>;
using EventId = TypedId<struct EventTag>;
using HandoffId = TypedId<struct HandoffTag>;
using LockId = TypedId<struct LockTag>;
using MessageId = TypedId<struct MessageTag>;
using ProjectId = TypedId<struct ProjectTag>;
using ReviewId = TypedId<struct ReviewTag>;
using SessionId = TypedId<struct SessionTag>;
using TaskId = TypedId<struct TaskTag>;
using VersionId = TypedId<struct VersionTag>;
/// Equal for equal content.
using Fingerprint = TypedId<struct FingerprintTag>;
/// For a key that may be an id of several kinds.
using AnyId = std::string;

/// An event's place in its session's log, from 1.
using Seq = std::int64_t;

/// Spells 128 bits as a UUID, overwriting the six that mark it as version 4.
[[nodiscard]] std::string format_uuid(std::uint64_t high, std::uint64_t low);

[[nodiscard]] bool is_uuid(std::string_view text);

/// The id of the thing that command `seed` creates in `role`. The browser and the relay arrive at the same
/// one, and so does every release: stored logs and queued commands rely on it.
[[nodiscard]] std::string derive_id(std::string_view seed, std::string_view role);

}  // namespace stemma

// NOLINTBEGIN(bugprone-std-namespace-modification): a program may specialise this for its own types.
template <typename Kind>
struct std::hash<stemma::TypedId<Kind>> : std::hash<std::string> {};
// NOLINTEND(bugprone-std-namespace-modification)

template <typename Kind>
struct fmt::formatter<stemma::TypedId<Kind>> : fmt::formatter<std::string_view> {};

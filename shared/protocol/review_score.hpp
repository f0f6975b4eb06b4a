#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "base/fields.hpp"
#include "session/usage.hpp"

// How a model did as the reviewer of designs whose faults are known.
namespace stemma {

struct FaultCounts {
    std::size_t total = 0;
    std::size_t blocked = 0;
    std::size_t warned = 0;
    std::size_t by_code = 0;  ///< Alone. With the next two, it adds up to `caught`.
    std::size_t by_model = 0;
    std::size_t by_both = 0;
    std::size_t waved_off = 0;   ///< Missed, because the model excused a reference that code had doubted.
    std::size_t told_apart = 0;  ///< Blocked, where the sound design passed.

    [[nodiscard]] std::size_t caught() const { return blocked + warned; }
    [[nodiscard]] std::size_t caught_by_model() const { return by_model + by_both; }

    void fields(this auto& self, auto& field) {
        field("total", self.total);
        field("blocked", self.blocked);
        field("warned", self.warned);
        field("by_code", self.by_code);
        field("by_model", self.by_model);
        field("by_both", self.by_both);
        field("waved_off", self.waved_off);
        field("told_apart", self.told_apart);
    }
};

struct ReviewScore {
    FaultCounts faults;
    std::size_t sound = 0;
    std::size_t sound_blocked = 0;
    std::size_t unreadable = 0;
    std::size_t failed = 0;

    [[nodiscard]] std::size_t reviews() const { return faults.total + sound; }

    void fields(this auto& self, auto& field) {
        field("faults", self.faults);
        field("sound", self.sound);
        field("sound_blocked", self.sound_blocked);
        field("unreadable", self.unreadable);
        field("failed", self.failed);
    }
};

enum class Trust { unknown, unreadable, blocks_sound, misses_faults, mixed, good };
constexpr auto names_of(Trust /*unused*/) {
    return std::array{"unknown", "unreadable", "blocks_sound", "misses_faults", "mixed", "good"};
}

/// A failed call says nothing of the model, so a quarter of those leaves it `unknown`.
[[nodiscard]] Trust trust_in(const ReviewScore& score);

/// The short form of `stemma eval`, which a relay runs for Settings.
struct ReviewerTest {
    enum class State { none, running, done, stopped, failed };

    State state = State::none;
    std::string model;
    std::size_t total = 0;  ///< Of reviews. `score` has those that have ended.
    ReviewScore score;
    Trust trust = Trust::unknown;
    Usage usage;
    std::optional<Error> error;

    void fields(this auto& self, auto& field) {
        field("state", self.state);
        field("model", self.model);
        field("total", self.total);
        field("score", self.score);
        field("trust", self.trust);
        field("usage", self.usage);
        field("error", self.error);
    }
};
constexpr auto names_of(ReviewerTest::State /*unused*/) {
    return std::array{"none", "running", "done", "stopped", "failed"};
}

}  // namespace stemma

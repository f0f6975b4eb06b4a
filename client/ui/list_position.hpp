#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace stemma::ui {

inline constexpr float usual_row_height = 240;

/// Where a long list of uneven rows is scrolled to: "at the end", or a row's key and an offset into that row.
/// Pixels follow from that, so rows that arrive, grow or turn out taller than estimated move nothing in sight.
class ListPosition {
public:
    struct Rows {
        std::size_t count = 0;
        std::function<std::string(std::size_t)> key;
        std::function<float(std::size_t)> height;  ///< Asked only of rows near the viewport.
        float usual_height = usual_row_height;     ///< Stands for the others.
    };
    struct Viewport {
        float height = 0;
        float margin = 0;          ///< Rows this far beyond either edge are placed too.
        float scrolled = 0;        ///< Since the last call; positive towards the end.
        bool follows_end = false;  ///< Whether the list starts at its end, and sticks to it once there.
        bool rewrapped = false;    ///< The rows have changed their width, and so their heights.
    };
    struct Row {
        std::size_t index = 0;
        float top = 0;  ///< From the top of the viewport.
        float height = 0;
    };
    struct Window {
        std::vector<Row> rows;
        float offset = 0;  ///< For the scrollbar, as is `content`. Rows never measured count by an estimate.
        float content = 0;
    };

    [[nodiscard]] Window arrange(const Rows& rows, const Viewport& viewport);

    /// Where the last `arrange` would have put a row that it left out.
    [[nodiscard]] Row estimate(std::size_t index) const;

    void go_to_end() { at_end_ = true; }
    /// Puts the row with this key `lead` pixels below the top of the viewport.
    void go_to(std::string key, float lead);
    /// Keeps what is in sight where it is, even if rows grow at the end.
    void hold() { at_end_ = false; }
    [[nodiscard]] bool at_end() const { return at_end_; }

private:
    void find_anchor(const Rows& rows);
    float measure(const Rows& rows, std::size_t index);
    void anchor_end(const Rows& rows, float viewport_height);
    void normalize(const Rows& rows);
    [[nodiscard]] float estimated_top(std::size_t index) const;

    bool at_end_ = true;
    std::string key_;
    std::size_t index_ = 0;  ///< Where `key_` was last seen.
    float offset_ = 0;       ///< How far the anchor row's top lies above the viewport's.
    std::vector<float> heights_;
    std::vector<std::size_t> fresh_;  ///< The rows measured in this call.
};

}  // namespace stemma::ui

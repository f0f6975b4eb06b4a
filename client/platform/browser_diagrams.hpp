#pragma once

#include <vector>

#include "ui/markdown/diagrams.hpp"

namespace stemma::platform {

/// Mermaid, MathJax and pictures, by way of web/diagrams.js.
class BrowserDiagrams final : public markdown::Diagrams {
public:
    [[nodiscard]] std::optional<markdown::Diagram> draw(const std::string& source, bool dark, bool again) override;
    [[nodiscard]] std::optional<markdown::Diagram> draw_inset(const std::string& key,
                                                              const std::string& session_id) override;
    [[nodiscard]] unsigned texture(int picture, int width, int height) override;
    [[nodiscard]] std::string address(int picture) override;
    [[nodiscard]] std::string png(int picture) override;

    /// Call after each frame. Frees the textures that it did not use.
    void sweep();
    /// A lost context has taken the textures with it.
    void reset() { textures_.clear(); }

private:
    struct Texture {
        int picture = 0;
        int width = 0;
        unsigned name = 0;
        bool used = false;
    };

    std::vector<Texture> textures_;
};

}  // namespace stemma::platform

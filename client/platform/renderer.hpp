#pragma once

#include <GLES3/gl3.h>

struct ImDrawData;

namespace stemma::platform {

/// Draws ImGui's output with WebGL 2. It owns the context, so it sets its state once and never reads any back:
/// each read would be a round trip to the GPU process.
class Renderer {
public:
    Renderer();

    /// Makes every GPU object anew, as a context that was lost and restored needs.
    void reset();
    void render(const ImDrawData& data);

private:
    GLint scale_uniform_ = 0;
    bool has_textures_ = false;
};

}  // namespace stemma::platform

#pragma once

#include <vector>

#include <GLES3/gl3.h>

struct ImDrawData;
struct ImDrawList;

namespace stemma::platform {

/// Draws ImGui's output with WebGL 2. It owns the context, so it sets its state once and never reads any back:
/// each read would be a round trip to the GPU process.
class Renderer {
public:
    Renderer();

    /// Makes every GPU object anew, as a context that was lost and restored needs.
    void reset();
    /// Draws `page` on `background`. Only the lists in `data` are sent to the GPU, which has kept the others.
    void render(const ImDrawData& data, const ImDrawList& page, unsigned background);

private:
    struct Buffers {
        const ImDrawList* list = nullptr;
        GLuint layout = 0;
        GLuint vertices = 0;
    };

    Buffers bind_buffers_of(const ImDrawList& list);
    void draw(const ImDrawData& data, const ImDrawList& list);

    std::vector<Buffers> buffers_;
    GLint scale_uniform_ = 0;
    bool has_textures_ = false;
};

}  // namespace stemma::platform

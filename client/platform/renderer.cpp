#include "platform/renderer.hpp"

#include <cmath>

#include <GLES3/gl3.h>
#include <backends/imgui_impl_opengl3.h>
#include <emscripten/html5_webgl.h>

namespace stemma::platform::renderer {
namespace {

/// The back end multiplies lengths by the pixel ratio and rounds down, so at a ratio such as 1.1 a rounding error
/// would cost a whole pixel. This moves each edge by a trace, to the side on which it rounds to the right pixel.
void guard_against_rounding(ImDrawData& data) {
    const float ratio = data.FramebufferScale.x;
    const auto nudged = [ratio](float length, float traces) {
        return (std::floor(length * ratio + 0.5F) + traces / 512) / ratio;
    };
    data.DisplaySize = {nudged(data.DisplaySize.x, 1), nudged(data.DisplaySize.y, 1)};
    for (ImDrawList* list : data.CmdLists) {
        for (ImDrawCmd& command : list->CmdBuffer) {
            ImVec4& clip = command.ClipRect;  // OpenGL counts from the bottom.
            clip = {nudged(clip.x, 1), nudged(clip.y, -2), nudged(clip.z, 2), nudged(clip.w, -1)};
        }
    }
}

}  // namespace

void start() {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.enableExtensionsByDefault = false;
    // The page's script has made the context, with its own attributes; this finds it.
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("#canvas", &attributes));
    ImGui_ImplOpenGL3_Init();
    ImGui_ImplOpenGL3_CreateDeviceObjects();  // The first frame has enough to do.
}

void reset() { ImGui_ImplOpenGL3_DestroyDeviceObjects(); }

void render(ImU32 background) {
    ImGui_ImplOpenGL3_NewFrame();
    const ImVec4 color = ImGui::ColorConvertU32ToFloat4(background);
    glClearColor(color.x, color.y, color.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    guard_against_rounding(*ImGui::GetDrawData());
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace stemma::platform::renderer

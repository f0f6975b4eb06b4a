#include "platform/renderer.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include <emscripten/html5_webgl.h>
#include <imgui.h>

namespace stemma::platform {
namespace {

constexpr const char* vertex_shader = R"(#version 300 es
uniform vec2 scale;
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
out vec2 texel;
out vec4 tint;
void main() {
    texel = uv;
    tint = color;
    gl_Position = vec4(position * scale + vec2(-1, 1), 0, 1);
})";

constexpr const char* fragment_shader = R"(#version 300 es
precision highp float;
uniform sampler2D atlas;
in vec2 texel;
in vec4 tint;
out vec4 pixel;
void main() { pixel = tint * texture(atlas, texel); })";

void attach_shader(GLuint program, GLenum kind, const char* source) {
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

/// OpenGL takes an offset into the bound buffer as a pointer.
const void* buffer_offset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

void describe_attribute(GLuint location, GLint count, GLenum type, std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type != GL_FLOAT, sizeof(ImDrawVert), buffer_offset(offset));
}

GLuint bind_new_buffer(GLenum target) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    return buffer;
}

GLint pixels(const ImDrawData& data, float length) {
    return static_cast<GLint>(std::lround(length * data.FramebufferScale.x));
}

void update_texture(ImTextureData& texture) {
    auto name = static_cast<GLuint>(texture.TexID);
    if (texture.Status == ImTextureStatus_WantCreate) {
        glGenTextures(1, &name);
        glBindTexture(GL_TEXTURE_2D, name);
        // Glyphs land on whole device pixels, so nothing is ever interpolated.
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, texture.Width, texture.Height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     texture.GetPixels());
        texture.SetTexID(name);
        texture.SetStatus(ImTextureStatus_OK);
    } else if (texture.Status == ImTextureStatus_WantUpdates) {
        const ImTextureRect& changed = texture.UpdateRect;  // Sent as whole rows, which are contiguous.
        glBindTexture(GL_TEXTURE_2D, name);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, changed.y, texture.Width, changed.h, GL_RGBA, GL_UNSIGNED_BYTE,
                        texture.GetPixelsAt(0, changed.y));
        texture.SetStatus(ImTextureStatus_OK);
    } else if (texture.Status == ImTextureStatus_WantDestroy) {
        glDeleteTextures(1, &name);
        texture.SetTexID(ImTextureID_Invalid);
        texture.SetStatus(ImTextureStatus_Destroyed);
    }
}

}  // namespace

Renderer::Renderer() {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.enableExtensionsByDefault = false;
    // web/screen.js has made the context, with its own attributes; this finds it.
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("#canvas", &attributes));
    reset();
}

void Renderer::reset() {
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_shader);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program);
    glUseProgram(program);
    scale_uniform_ = glGetUniformLocation(program, "scale");

    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    has_textures_ = false;
    buffers_.clear();
}

Renderer::Buffers Renderer::bind_buffers_of(const ImDrawList& list) {
    if (const auto known = std::ranges::find(buffers_, &list, &Buffers::list); known != buffers_.end()) {
        glBindVertexArray(known->layout);
        return *known;
    }
    Buffers& made = buffers_.emplace_back(&list);
    glGenVertexArrays(1, &made.layout);
    glBindVertexArray(made.layout);
    made.vertices = bind_new_buffer(GL_ARRAY_BUFFER);
    bind_new_buffer(GL_ELEMENT_ARRAY_BUFFER);
    describe_attribute(0, 2, GL_FLOAT, offsetof(ImDrawVert, pos));
    describe_attribute(1, 2, GL_FLOAT, offsetof(ImDrawVert, uv));
    describe_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(ImDrawVert, col));
    return made;
}

void Renderer::draw(const ImDrawData& data, const ImDrawList& list) {
    bind_buffers_of(list);
    const GLint height = pixels(data, data.DisplaySize.y);
    ImTextureID bound = ImTextureID_Invalid;
    for (const ImDrawCmd& command : list.CmdBuffer) {
        if (command.UserCallback != nullptr) {
            draw(data, *static_cast<const ImDrawList*>(command.UserCallbackData));
            bind_buffers_of(list);
            bound = ImTextureID_Invalid;
        }
        if (command.ElemCount == 0) continue;
        const ImVec4& clip = command.ClipRect;
        const GLint left = pixels(data, clip.x);
        const GLint bottom = pixels(data, clip.w);
        glScissor(left, height - bottom, pixels(data, clip.z) - left, bottom - pixels(data, clip.y));
        if (std::exchange(bound, command.GetTexID()) != command.GetTexID())
            glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(bound));
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount), GL_UNSIGNED_INT,
                       buffer_offset(command.IdxOffset * sizeof(ImDrawIdx)));
    }
}

void Renderer::render(const ImDrawData& data, const ImDrawList& page, unsigned background) {
    for (ImTextureData* texture : *data.Textures) {
        const bool is_kept = texture->Status == ImTextureStatus_OK || texture->Status == ImTextureStatus_WantUpdates;
        if (is_kept && !has_textures_) texture->SetStatus(ImTextureStatus_WantCreate);
        update_texture(*texture);
    }
    has_textures_ = true;

    for (const ImDrawList* list : data.CmdLists) {
        glBindBuffer(GL_ARRAY_BUFFER, bind_buffers_of(*list).vertices);
        glBufferData(GL_ARRAY_BUFFER, list->VtxBuffer.size_in_bytes(), list->VtxBuffer.Data, GL_STREAM_DRAW);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, list->IdxBuffer.size_in_bytes(), list->IdxBuffer.Data, GL_STREAM_DRAW);
    }
    const GLint width = pixels(data, data.DisplaySize.x);
    const GLint height = pixels(data, data.DisplaySize.y);
    const auto channel = [&](int shift) { return static_cast<float>((background >> shift) & 0xFF) / 255; };
    glViewport(0, 0, width, height);
    glScissor(0, 0, width, height);
    glClearColor(channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT), 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glUniform2f(scale_uniform_, 2 / data.DisplaySize.x, -2 / data.DisplaySize.y);
    draw(data, page);
}

}  // namespace stemma::platform

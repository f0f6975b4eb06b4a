#include "platform/browser_diagrams.hpp"

#include <algorithm>

#include <GLES3/gl3.h>

#include "markdown/characters.hpp"
#include "platform/bridge.hpp"

namespace stemma::platform {
namespace {

std::optional<markdown::Diagram> diagram_from(const Json& drawn) {
    if (drawn.is_null()) return std::nullopt;
    return markdown::Diagram{.outcome = static_cast<markdown::Diagram::Outcome>(drawn.at("outcome").get<int>()),
                             .text = text_member(drawn, "text"),
                             .picture = drawn.at("picture").get<int>(),
                             .size = {drawn.at("width").get<float>(), drawn.at("height").get<float>()},
                             .depth = drawn.at("depth").get<float>()};
}

}  // namespace

std::optional<markdown::Diagram> BrowserDiagrams::draw(const std::string& source, bool dark, bool again) {
    return diagram_from(call("drawDiagram", {{"source", source}, {"dark", dark}, {"again", again}}));
}

std::optional<markdown::Diagram> BrowserDiagrams::draw_inset(const std::string& key, const std::string& session_id) {
    return diagram_from(call("drawInset", {{"key", key}, {"session", session_id}}));
}

unsigned BrowserDiagrams::texture(int picture, int width, int height) {
    const auto known = std::ranges::find_if(
        textures_, [&](const Texture& each) { return each.picture == picture && each.width == width; });
    if (known != textures_.end()) {
        known->used = true;
        return known->name;
    }
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    call("fillTexture", {{"picture", picture}, {"width", width}, {"height", height}});
    textures_.push_back({.picture = picture, .width = width, .name = name, .used = true});
    return name;
}

std::string BrowserDiagrams::address(int picture) { return call("pictureAddress", picture).get<std::string>(); }

std::string BrowserDiagrams::png(int picture) {
    std::string bytes;
    // Each character stands for one byte.
    const std::string text = call("pictureBytes", picture).get<std::string>();
    for (std::size_t at = 0; at < text.size();) {
        const char32_t byte = markdown::first_code_point(std::string_view(text).substr(at));
        bytes += static_cast<char>(byte);
        at += byte < 0x80 ? 1 : 2;
    }
    return bytes;
}

void BrowserDiagrams::sweep() {
    std::erase_if(textures_, [](const Texture& each) {
        if (!each.used) glDeleteTextures(1, &each.name);
        return !each.used;
    });
    for (Texture& each : textures_) each.used = false;
}

}  // namespace stemma::platform

#pragma once

#include <string>
#include <string_view>

#include "base/error.hpp"

namespace stemma {

/// An element's start. Names are without their namespace.
struct XmlElement {
    std::string_view name;
    std::string_view space;
    const char** attributes = nullptr;

    /// Empty if it has none of that name.
    [[nodiscard]] std::string_view attribute(std::string_view wanted) const;
};

/// Is told of a document's parts in order.
class XmlHandler {
public:
    virtual ~XmlHandler() = default;

    /// False passes over all that is in the element, and its end.
    virtual bool open(const XmlElement& element) = 0;
    virtual void close(std::string_view /*name*/) {}
    virtual void text(std::string_view /*piece*/) {}
};

/// Refuses a document type declaration, and so every entity and outside file, and deep nesting.
[[nodiscard]] Result<> read_xml(std::string_view xml, XmlHandler& handler);

}  // namespace stemma

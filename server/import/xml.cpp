#include "import/xml.hpp"

#include <memory>

#include <expat.h>
#include <fmt/format.h>

#include "import/foreign.hpp"

namespace stemma {
namespace {

constexpr char namespace_end = ' ';
constexpr int deepest_xml = 200;

std::string_view local_name(std::string_view name) { return name.substr(name.rfind(namespace_end) + 1); }

struct XmlReading {
    XML_Parser parser;
    XmlHandler& handler;
    int depth = 0;
    int skipped_at = 0;

    static XmlReading& of(void* data) { return *static_cast<XmlReading*>(data); }

    static void open(void* data, const char* name, const char** attributes) {
        XmlReading& self = of(data);
        if (++self.depth > deepest_xml) XML_StopParser(self.parser, XML_FALSE);
        const std::string_view whole = name;
        const XmlElement element{local_name(whole), whole.substr(0, whole.rfind(namespace_end)), attributes};
        if (self.skipped_at == 0 && !self.handler.open(element)) self.skipped_at = self.depth;
    }

    static void close(void* data, const char* name) {
        XmlReading& self = of(data);
        if (self.skipped_at == 0) self.handler.close(local_name(name));
        if (self.skipped_at == self.depth--) self.skipped_at = 0;
    }

    static void text(void* data, const char* piece, int size) {
        if (of(data).skipped_at == 0) of(data).handler.text({piece, static_cast<std::size_t>(size)});
    }
};

}  // namespace

std::string_view XmlElement::attribute(std::string_view wanted) const {
    for (const char** each = attributes; *each != nullptr; each += 2) {
        if (local_name(each[0]) == wanted) return each[1];
    }
    return {};
}

Result<> read_xml(std::string_view xml, XmlHandler& handler) {
    const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreateNS(nullptr, namespace_end),
                                                                         XML_ParserFree);
    XmlReading reading{parser.get(), handler};
    XML_SetUserData(parser.get(), &reading);
    XML_SetElementHandler(parser.get(), XmlReading::open, XmlReading::close);
    XML_SetCharacterDataHandler(parser.get(), XmlReading::text);
    XML_SetStartDoctypeDeclHandler(parser.get(), [](void* data, const char*, const char*, const char*, int) {
        XML_StopParser(XmlReading::of(data).parser, XML_FALSE);
    });
    if (XML_Parse(parser.get(), xml.data(), static_cast<int>(xml.size()), XML_TRUE) == XML_STATUS_OK) return {};
    return unusable(fmt::format("It is damaged ({}). Open it in Word, and save it again.",
                                XML_ErrorString(XML_GetErrorCode(parser.get()))));
}

}  // namespace stemma

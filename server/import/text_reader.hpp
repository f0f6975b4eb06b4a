#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "encoding/text_decoder.hpp"
#include "import/foreign.hpp"
#include "import/json_splitter.hpp"
#include "session/limits.hpp"

namespace stemma {

/// Finds the sessions in one file of JSON or markdown, as its bytes arrive.
class TextReader {
public:
    using Receiver = std::function<void(FoundSession)>;

    TextReader(std::string name, const Limits& limits, Receiver receive);
    TextReader(const TextReader&) = delete;
    TextReader& operator=(const TextReader&) = delete;

    [[nodiscard]] Result<> feed(std::string_view block);
    [[nodiscard]] Result<> finish();

private:
    enum class Kind { unknown, json, markdown };

    void read_item(const Result<JsonView>& item);

    std::string name_;
    const Limits& limits_;
    Receiver receive_;
    TextDecoder decoder_;
    JsonSplitter splitter_;
    Kind kind_;
    std::string markdown_;
    std::size_t items_ = 0;
    std::vector<FoundSession> found_;  ///< They are handed on once their JSON has left memory.
};

}  // namespace stemma

#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>

#include "i18n/phrase.hpp"

// Every word on screen comes from a string table: a struct of phrases, one per area, beside that area's views.
namespace stemma::ui {

using stemma::as_is;
using stemma::Phrase;

template <typename Table>
[[nodiscard]] const Table& words() {
    static constexpr Table table;
    return table;
}

/// A text, which it does not own, or a whole number.
struct FormatValue {
    FormatValue(const std::convertible_to<std::string_view> auto& given) : value(std::string_view(given)) {}
    FormatValue(std::integral auto given) : value(static_cast<std::int64_t>(given)) {}

    std::variant<std::string_view, std::int64_t> value;
};

/// `phrase` with "{0}", "{1}" and so on replaced by `values`.
[[nodiscard]] std::string format(std::string_view phrase, std::initializer_list<FormatValue> values);

/// Adds `item` to `list`, with `separator` between them if neither is empty.
void append_item(std::string& list, std::string_view separator, std::string_view item);

/// With a comma between thousands.
[[nodiscard]] std::string format_count(std::uint64_t count);

/// `2026-01-31 12:09`, on the reader's clock.
[[nodiscard]] std::string format_minute(std::int64_t time, int minutes_east_of_utc);

[[nodiscard]] std::string_view title_or_untitled(std::string_view title);

/// A table that derives from it has these too.
struct CommonWords {
    Phrase cancel{"Cancel", "取消"};
    Phrase close{"Close", "关闭"};
    Phrase dismiss{"Dismiss", "关闭提示"};
    Phrase save{"Save", "保存"};
    Phrase untitled{"Untitled", "未命名"};
    Phrase retry{"Retry", "重试"};
    Phrase discard{"Discard", "放弃"};
    Phrase stop{"Stop", "停止"};
    Phrase edit{"Edit", "编辑"};
    Phrase copy{"Copy", "复制"};
    Phrase download{"Download", "下载"};
    Phrase done{"Done", "完成"};
    Phrase compare{"Compare", "比较"};
    Phrase undo{"Undo", "撤销"};
    Phrase restore{"Restore", "恢复"};
};

}  // namespace stemma::ui

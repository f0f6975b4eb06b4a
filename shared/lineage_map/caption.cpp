#include "lineage_map/caption.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace stemma {
namespace {

struct KindWords {
    NodeKind kind = NodeKind::message;
    const char* english = "";
    const char* chinese = "";
    MapTone tone = MapTone::plain;
    std::optional<NodeStatus> status;
    std::optional<NodeFate> fate;
};

/// The first that fits a node names it.
constexpr auto kind_words = std::to_array<KindWords>({
    {NodeKind::message, "Replaced reply", "被替换的回复", MapTone::dropped, {}, NodeFate::replaced},
    {NodeKind::message, "Message", "消息"},
    {NodeKind::question, "Question", "问题", MapTone::question},
    {NodeKind::option, "Option taken", "采纳的选项", MapTone::taken, NodeStatus::chosen},
    {NodeKind::option, "Rejected option", "否决的选项", MapTone::dropped, NodeStatus::rejected},
    {NodeKind::option, "Option", "选项"},
    {NodeKind::decision, "Superseded decision", "已被取代的决定", MapTone::dropped, {}, NodeFate::superseded},
    {NodeKind::decision, "Removed decision", "已删除的决定", MapTone::dropped, {}, NodeFate::removed},
    {NodeKind::decision, "Decided against", "已否决", MapTone::dropped, NodeStatus::rejected},
    {NodeKind::decision, "Assumption", "假设", MapTone::taken, NodeStatus::assumed},
    {NodeKind::decision, "Decision", "决定", MapTone::taken},
    {NodeKind::request, "Failed request", "失败的请求", MapTone::dropped, NodeStatus::failed},
    {NodeKind::request, "Request to AI", "给 AI 的请求"},
    {NodeKind::idea, "Rejected idea", "否决的想法", MapTone::dropped, NodeStatus::rejected},
    {NodeKind::idea, "Dropped idea", "放弃的想法", MapTone::dropped, {}, NodeFate::hidden},
    {NodeKind::idea, "Chosen idea", "选中的想法", MapTone::taken, NodeStatus::chosen},
    {NodeKind::idea, "Combined idea", "已融合的想法", MapTone::idea, {}, NodeFate::combined},
    {NodeKind::idea, "Idea", "想法", MapTone::idea},
    {NodeKind::document, "Document", "文档", MapTone::document},
    {NodeKind::version, "Version", "版本", MapTone::document},
    {NodeKind::comment, "Resolved comment", "已解决的评论", MapTone::plain, {}, NodeFate::resolved},
    {NodeKind::comment, "Comment", "评论"},
    {NodeKind::review, "Review passed", "评审通过", MapTone::taken, NodeStatus::passed},
    {NodeKind::review, "Review blocked", "评审未通过", MapTone::trouble, NodeStatus::blocked},
    {NodeKind::review, "Review skipped", "已跳过评审", MapTone::dropped, NodeStatus::skipped},
    {NodeKind::review, "Review failed", "评审出错", MapTone::dropped},
    {NodeKind::finding, "Fixed finding", "已修正的评审意见", MapTone::plain, {}, NodeFate::resolved},
    {NodeKind::finding, "Dismissed finding", "已驳回的评审意见", MapTone::dropped, {}, NodeFate::dismissed},
    {NodeKind::finding, "Blocker", "阻断问题", MapTone::trouble, NodeStatus::blocked},
    {NodeKind::finding, "Finding", "评审意见"},
    {NodeKind::sign_off, "Earlier sign-off", "先前的签核", MapTone::dropped, {}, NodeFate::replaced},
    {NodeKind::sign_off, "Overridden request", "已被推翻的修改要求", MapTone::dropped, {}, NodeFate::dismissed},
    {NodeKind::sign_off, "Approved", "已批准", MapTone::taken, NodeStatus::passed},
    {NodeKind::sign_off, "Changes requested", "要求修改", MapTone::trouble},
    {NodeKind::handoff, "Failed handoff", "移交失败", MapTone::trouble, NodeStatus::failed},
    {NodeKind::handoff, "Handoff", "移交", MapTone::document},
    {NodeKind::commit, "Commit", "提交"},
    {NodeKind::deviation, "Accepted deviation", "已接受的偏差", MapTone::plain, {}, NodeFate::resolved},
    {NodeKind::deviation, "Deviation", "偏差", MapTone::trouble},
    {NodeKind::fork, "This fork began", "从这里分出", MapTone::question},
    {NodeKind::session, "Session", "会话", MapTone::question},
});

}  // namespace

MapCaption caption_of(const ProvenanceNode& node, bool in_chinese) {
    const auto words = std::ranges::find_if(kind_words, [&](const KindWords& each) {
        return each.kind == node.kind && each.status.value_or(node.status) == node.status &&
               each.fate.value_or(node.fate) == node.fate;
    });
    if (words == kind_words.end())
        return {std::string(names_of(node.kind).at(std::to_underlying(node.kind))), node.label};
    MapCaption caption{in_chinese ? words->chinese : words->english, node.label, words->tone};
    const std::string number = std::to_string(node.number);
    if (node.kind == NodeKind::version) {
        caption.kind += " " + number;
    } else if (node.kind == NodeKind::message && node.by.kind == ActorKind::model && node.fate == NodeFate::stands) {
        caption.kind = in_chinese ? "回复" : "Reply";
    } else if (node.kind == NodeKind::request && node.label.empty() && !node.opens.message_id.empty()) {
        caption.label = in_chinese ? "写成文档" : "Write the document";
    } else if (node.label.empty() && node.number > 0) {
        caption.label = (in_chinese ? "版本 " : "Version ") + number;
    }
    return caption;
}

}  // namespace stemma

#pragma once

#include <array>

#include "ui/words.hpp"

namespace stemma::app {

struct ConversationWords : ui::CommonWords {
    Phrase conversation{"Conversation", "对话"};
    Phrase untitled{"New session", "新会话"};
    Phrase phase{"Phase", "阶段"};
    /// By Phase.
    std::array<Phrase, 4> phases{{{"Understand", "理解"}, {"Explore", "探索"}, {"Design", "设计"}, {"Write", "撰写"}}};
    Phrase jump_to_end{"Jump to latest", "跳到最新"};

    Phrase loading{"Opening the session…", "正在打开会话…"};
    Phrase absent_title{"This session is not on this device", "这台设备上没有这个会话"};
    Phrase absent_sentence{"It opens as soon as you are back online.", "恢复连接后会自动打开。"};
    Phrase missing_title{"This session is not here", "找不到这个会话"};
    Phrase missing_sentence{"It may be private or in the trash, or its address may be cut short.",
                            "它可能是私密的、已移入回收站，或者地址不完整。"};
    Phrase outdated_title{"Stemma has been updated", "Stemma 已更新"};
    Phrase outdated_sentence{"Reload the page to read this session.", "请刷新页面后再查看这个会话。"};

    Phrase your_message{"You", "你"};
    Phrase sending{"Sending…", "正在发送…"};
    Phrase waiting{"Waiting to be sent", "等待发送"};
    Phrase queued{"Queued", "排队中"};
    Phrase held{"Not sent yet", "尚未发送"};
    Phrase held_advice{"Waits to go with your next message", "将随你的下一条消息一起发送"};
    Phrase dropped{"Not sent: your access changed", "未发送：你的权限已变更"};
    Phrase edit_waiting{"Take back and edit", "撤回并编辑"};
    Phrase discard_waiting{"Discard this message", "放弃这条消息"};
    Phrase send_now{"Send now", "立即发送"};
    Phrase resume_and_send{"Finish the reply, then send", "先完成回复，再发送"};

    Phrase reply{"Reply", "回复"};
    Phrase working{"Thinking…", "正在思考…"};
    Phrase writing_document{"Writing the document…", "正在撰写文档…"};
    Phrase stopping{"Stopping…", "正在停止…"};
    Phrase reasoning{"Reasoning", "思考过程"};
    Phrase tool_input{"Input", "输入"};
    Phrase tool_output{"Output", "输出"};
    Phrase tool_failed{"Failed · {0}", "失败 · {0}"};
    Phrase list_separator{", ", "、"};
    Phrase writing_chapter{"Writing the chapter…", "正在写这一章…"};
    Phrase wrote_chapter{"A chapter was written.", "已写好一章。"};
    Phrase wrote_document{"The document was written.", "文档已写成。"};
    Phrase rewrote_document{"The document was rewritten.", "文档已重写。"};
    Phrase see_versions{"See the versions", "查看各版本"};
    Phrase see_cards{"See the cards", "查看卡片"};
    Phrase see_document{"See the text", "查看正文"};
    Phrase own_answer{"Or answer in your own words below.", "也可以在下方用自己的话回答。"};
    Phrase copy_reply{"Copy reply", "复制回复"};
    Phrase regenerate{"Regenerate", "重新生成"};
    Phrase fork{"Continue in a new session", "在新会话中继续"};
    Phrase open_origin{"Open the original session", "打开原会话"};
    Phrase replaced{"Earlier reply", "之前的回复"};
    Phrase summarised{"Earlier messages were summarised", "较早的消息已概括为摘要"};
    Phrase summarised_detail{"They were more than the model can read at once", "它们超出了模型一次能读的长度"};
    Phrase tokens{"{0} tokens in · {1} out", "输入 {0} token · 输出 {1}"};
    Phrase tokens_with_cache{"{0} tokens in ({2} cached) · {1} out", "输入 {0} token（缓存 {2}）· 输出 {1}"};
    Phrase pictures_unseen{
        "This model could not see the picture, and answered without it. Describe it, or choose a model that can see.",
        "这个模型看不到图片，回答时没有参考它。请用文字描述，或换一个能看图的模型。"};
    Phrase code_unread{
        "This model cannot call tools, so it has not read the code. Type @ to show it a file. The buttons all work.",
        "这个模型不能调用工具，所以没有读过代码。输入 @ 可以给它看某个文件。各个按钮照常可用。"};
    Phrase files_unread{
        "This model cannot call tools, so it has not read your files. Type @ to show it one. The buttons all work.",
        "这个模型不能调用工具，所以没有读过你的文件。输入 @ 可以给它看某个文件。各个按钮照常可用。"};
    Phrase stopped{"Stopped", "已停止"};
    Phrase interrupted{"Interrupted: Stemma stopped before this reply was finished.",
                       "已中断：回复还没写完，Stemma 就停止了。"};
    Phrase failed{"This reply failed. {0}", "回复失败。{0}"};
    Phrase document_failed{"The document could not be written. {0}", "文档未能写成。{0}"};
    Phrase cut_off{"The rest will come once you are back online.", "恢复连接后会显示其余内容。"};
    Phrase reply_finished{"Reply finished. {0}", "回复完毕。{0}"};
    Phrase message_from{"Message from {0}", "{0} 的消息"};
    Phrase was_put_back{"Put back from a browser's copy", "从浏览器的副本放回"};
};

struct ClosingWords {
    Phrase view_document{"View Document", "查看文档"};
    Phrase hand_off{"Hand off to Implementation", "移交开发"};
    Phrase next_step{"Next step", "下一步"};
    Phrase blocked{"The review found blockers", "评审发现了阻塞项"};
    Phrase listed_beside{"{0}, shown with the document.", "{0}，已列在文档旁。"};
    Phrase skip{"Skip verification", "跳过评审"};

    Phrase edit_left_out{"An edit conflicts with this text, and is not in it.",
                         "有一次编辑与这份正文冲突，没有包含在内。"};
    Phrase see_it{"See it", "查看"};
    Phrase promote{"Turn this into a feature?", "把它转为一项功能？"};
    Phrase yes{"Yes", "是"};
    Phrase no{"No", "否"};
    Phrase handoff_failed{"The handoff failed. {0}", "移交失败。{0}"};

    Phrase handed_off{"Handed off to implementation", "已移交开发"};
    Phrase feature{"Feature", "功能"};
    Phrase handoff{"Workflow", "工作流"};
    Phrase saved_to{"Brainstorm saved to {0}.", "头脑风暴已保存到 {0}。"};
    Phrase reopen{"Reopen", "重新打开"};
};

/// What stands in for some of ClosingWords when a piece is simply finished.
struct FinishingWords {
    Phrase review{"Review and finish", "评审并定稿"};
    Phrase skip{"Skip the review", "跳过评审"};
    Phrase review_chapter{"Review the chapter", "评审本章"};
    Phrase finish_story{"Finish the story…", "全书定稿…"};
    Phrase is_it_finished{"Is it finished?", "可以定稿了吗？"};
    Phrase finish{"Finish", "定稿"};
    Phrase go_on{"Or go on: write a message below, or edit the text.", "也可以继续：在下方发消息，或直接编辑正文。"};
    Phrase saved_to{"Saved to {0}.", "已保存到 {0}。"};
};

}  // namespace stemma::app

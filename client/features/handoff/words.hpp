#pragma once

#include <array>

#include "ui/words.hpp"

namespace stemma::app {

struct HandoffWords : ui::CommonWords {
    Phrase hand_off{"Hand off", "移交"};
    Phrase issue_title{"Issue title", "议题标题"};
    Phrase issue_description{"Issue description", "议题描述"};
    Phrase target{"Target", "移交目标"};
    /// By TargetKind. A configured target goes by its own name.
    std::array<Phrase, 3> targets{{{"Feature folder", "功能文件夹"}, as_is("spec-kit"), as_is("OpenSpec")}};

    Phrase skipped{"The review was skipped. The handoff will say so.", "评审已跳过，移交时会注明。"};
    Phrase unavailable{"This text was not reviewed: the reviewer was unavailable. The handoff will say so.",
                       "评审模型不可用，这份正文未经评审。移交时会注明。"};
    Phrase dismissed{"Blockers were dismissed. The handoff will list them with your reasons.",
                     "有阻塞项被忽略，移交时会连同你的理由一并列出。"};
    Phrase changed{"The document or its decisions have changed. Close this, and have it reviewed again.",
                   "文档或其中的决定有改动。请关闭此窗口，重新评审。"};
    Phrase code_gone{"Since the review, the code has lost {0}. Close this, and have it reviewed again.",
                     "评审之后，代码中已没有 {0}。请关闭此窗口，重新评审。"};
    Phrase code_changed{"The code has changed since the review: {0}. The handoff will say so.",
                        "这些代码在评审之后有改动：{0}。移交时会注明。"};
    Phrase publishes{
        "This session is private, but handing off shares this text, its decisions, comments and review: everyone in "
        "the "
        "project will be able to read them. The conversation stays private.",
        "这个会话是私密的，但移交会共享这份正文及其决定、评论和评审结果：项目里的所有人都能看到。对话仍然保密。"};
    Phrase update_other{"Update {0} instead", "改为更新 {0}"};
    Phrase failed{"The last handoff failed. {0}", "上次移交失败。{0}"};

    Phrase with_pictures{"Pictures that go with the text: {0}", "随正文一起移交的图片：{0} 张"};
    Phrase preview{"Preview", "预览"};
    Phrase creates{"Creates {0}", "将创建 {0}"};
    Phrase updates{"Updates {0}", "将更新 {0}"};
    Phrase sends{"Sends this to {0}. The service may need the document committed to git first.",
                 "将把以下内容发送到 {0}。该服务可能要求先把文档提交到 git。"};
    Phrase runs{"Runs {0} in the project's folder, with this as its input.",
                "将在项目文件夹中运行 {0}，并以下面的内容作为输入。"};
    Phrase previewing{"Preparing the preview…", "正在准备预览…"};
    Phrase needs_draft{
        "{0} has headings of its own. The model drafts them from the document, and you read the draft here first.",
        "{0} 有自己的章节结构。模型会根据文档起草，你可以先在这里过目。"};
    Phrase draft{"Draft the specification", "起草规格说明"};
    Phrase draft_again{"Draft again", "重新起草"};
    Phrase drafting{"Drafting the specification…", "正在起草规格说明…"};
    Phrase stop_drafting{"Stop drafting", "停止起草"};

    Phrase which_mode{"Which workflow mode?", "使用哪种工作流模式？"};
    /// These two are by WorkflowMode.
    std::array<Phrase, 2> modes{{{"Standard", "标准"}, {"Full", "完整"}}};
    std::array<Phrase, 2> mode_meanings{{{"All phases, verification optional", "包含所有阶段，验证可选"},
                                         {"All phases, verification required", "包含所有阶段，必须验证"}}};

    Phrase handing_off{"Handing off to {0}…", "正在移交到“{0}”…"};
    Phrase stop{"Stop the handoff", "停止移交"};
    Phrase handed_off{"Handed off to {0}", "已移交到“{0}”"};
    Phrase show_result{"Start a coding agent", "启动编程智能体"};
    Phrase prompt{"Prompt for your coding agent", "给编程智能体的提示词"};
    Phrase copy_prompt{"Copy the prompt", "复制提示词"};
    Phrase command{"Or run this in the project's folder", "或在项目文件夹中运行"};
    Phrase coding_agent{"Coding agent", "编程智能体"};
    Phrase other_agent{"Other", "其他"};
    Phrase copy_command{"Copy the command", "复制命令"};
    Phrase output{"Output", "输出"};
    Phrase copy_output{"Copy the output", "复制输出"};
};

struct ProgressWords {
    Phrase progress{"How much is built", "实现进度"};
    Phrase built{"{0} of {1} built", "已实现 {0} 项，共 {1} 项"};
    Phrase gone{"{0} gone", "{0} 项已不存在"};
    Phrase changed{"{0} changed", "{0} 项有改动"};
    Phrase loading{"Reading the code…", "正在读取代码…"};
    std::array<Phrase, 4> standings{{{"{0}: built", "{0}：已实现"},
                                     {"{0}: still to build", "{0}：尚待实现"},
                                     {"{0}: gone", "{0}：已不存在"},
                                     {"{0}: changed", "{0}：有改动"}}};
};

struct HandoffListWords : ui::CommonWords {
    Phrase handoffs{"Workflows", "工作流"};
    Phrase loading{"Loading the workflows…", "正在加载工作流…"};
    Phrase offline_title{"Workflows cannot be shown offline", "离线时无法显示工作流"};
    Phrase offline_sentence{"They are listed as soon as you are back online.", "恢复连接后会自动列出。"};
    Phrase start{"Start a session", "开始一个会话"};
    Phrase none_title{"Nothing handed off yet", "还没有移交过文档"};
    Phrase none_sentence{"Each document that you hand off is listed here, with what came of it.",
                         "你移交的每份文档及其结果都会列在这里。"};
    /// By WorkflowStatus.
    std::array<Phrase, 3> statuses{{{"Running", "运行中"}, {"Created", "已创建"}, {"Failed", "失败"}}};
    Phrase updated{"Updated", "已更新"};
    Phrase not_reviewed{"Not reviewed", "未评审"};
    Phrase summary_line = as_is("{0} · {1} · {2}");
    Phrase details{"Details", "详情"};
    Phrase open_session{"Open the session", "打开会话"};
};

}  // namespace stemma::app

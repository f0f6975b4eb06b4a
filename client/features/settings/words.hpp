#pragma once

#include <array>

#include "ui/words.hpp"

namespace stemma::app {

struct SettingsWords {
    Phrase welcome_title{"Welcome to Stemma", "欢迎使用 Stemma"};
    Phrase welcome_help{
        "Choose the model that will read your project, “{0}”, and think with you. You can change it later in Settings.",
        "选择一个模型，让它阅读你的项目“{0}”并和你一起思考。以后可以在设置中更换。"};
    Phrase start{"Check and continue", "检查并继续"};

    Phrase settings{"Settings", "设置"};
    Phrase save{"Check and save", "检查并保存"};
    Phrase sign_out{"Sign out", "退出登录"};
    Phrase theme{"Theme", "主题"};
    Phrase system_theme{"System", "跟随系统"};
    Phrase light_theme{"Light", "浅色"};
    Phrase dark_theme{"Dark", "深色"};

    Phrase project{"Project", "项目"};
    Phrase document_folders{"Document folders", "文档文件夹"};
    Phrase document_folders_help{"One on each line. The model writes only here, and new documents go in the first.",
                                 "每行一个。模型只能写入这些文件夹，新文档放在第一个里。"};
    Phrase reviewer_model{"Reviewer model", "评审模型"};
    Phrase same_model{"The same as the conversation's", "与对话使用的模型相同"};
    Phrase reviewer_help{"Another model of the same provider, for a second opinion.",
                         "同一服务商的另一个模型，用来换个角度把关。"};
    Phrase playbooks{"Kinds of session", "可用的会话类型"};
    Phrase tools{"The model's tools", "模型可用的工具"};
    Phrase default_target{"Default handoff target", "默认移交目标"};
    Phrase required_approvals{"Approvals before a handoff", "移交前所需的批准数"};
    Phrase no_approvals{"None", "无需"};
    Phrase approvals_help{"The author's own does not count, and a change to the text needs new ones.",
                          "作者本人的批准不计入；正文改动后需要重新批准。"};
    Phrase tell_names{"Tell the model who said what", "告诉模型每句话是谁说的"};

    Phrase example_offer{"Or look around a design and a story first. They need no model.",
                         "也可以先看看示例设计和示例故事，不需要模型。"};
    Phrase open_example{"Explore an example", "浏览示例"};
};

struct ReviewerTestWords : ui::CommonWords {
    Phrase offer{"Can it be trusted to review? Try it on a few samples with known faults.",
                 "它的评审可靠吗？用几份已知问题的样例试一试。"};
    Phrase test{"Test the reviewer", "测试评审模型"};
    Phrase starting{"Starting…", "正在开始…"};
    Phrase progress{"Reviewing sample {0} of {1}…", "正在评审第 {0} 份样例，共 {1} 份…"};
    /// By Trust.
    std::array<Phrase, 6> trust{{
        {"Too few reviews were made to judge {0}.", "完成的评审太少，无法判断 {0} 是否可靠。"},
        {"Do not rely on reviews by {0}: its answers often cannot be read.",
         "不要依赖 {0} 的评审：它的回答经常无法识别。"},
        {"Do not rely on reviews by {0}: it blocks designs that have nothing wrong with them.",
         "不要依赖 {0} 的评审：没有问题的设计也会被它拦下。"},
        {"Do not rely on reviews by {0}: it misses most faults.", "不要依赖 {0} 的评审：大多数问题它都发现不了。"},
        {"Reviews by {0} are a help, but it makes mistakes. Read the design yourself too.",
         "{0} 的评审有帮助，但也会出错。请自己也读一遍设计。"},
        {"{0} reviewed the samples well.", "{0} 对这些样例的评审表现良好。"},
    }};
    Phrase counts{"It found {0} of {1} faults, and blocked {2} of {3} sound designs. ",
                  "{1} 个问题中它发现了 {0} 个；{3} 份没有问题的设计中它拦下了 {2} 份。"};
    Phrase by_code{"Stemma's own checks found {0} more. ", "Stemma 自带的检查另外发现了 {0} 个。"};
    Phrase unreadable{"{0} of {1} answers could not be read. ", "{1} 次回答中有 {0} 次无法识别。"};
    Phrase cost{"This short test used {0} tokens, and is only a rough guide.",
                "这次简短的测试用了 {0} 个 token，结果仅供参考。"};
};

struct ModelWords {
    struct Option {
        Phrase label;
        Phrase help;
    };

    Phrase provider{"Provider", "模型来源"};
    /// By ModelForm::Kind.
    std::array<Option, 6> kinds{{
        {{"Local model", "本地模型"},
         {"Runs on this computer. No account, and nothing leaves it.", "在这台电脑上运行。无需账号，数据不会外传。"}},
        {as_is("Claude Code"), {"Installed here. Uses its own login.", "已安装在本机，使用它自己的登录。"}},
        {as_is("Ollama"),
         {"Installed here. Uses the models that you have downloaded.", "已安装在本机，使用你已下载的模型。"}},
        {{"API key", "API 密钥"},
         {"Anthropic, OpenAI, Gemini, DeepSeek and more.", "Anthropic、OpenAI、Gemini、DeepSeek 等。"}},
        {{"OpenAI-compatible server", "OpenAI 兼容服务器"},
         {"LM Studio, vLLM, or any other.", "LM Studio、vLLM 等均可。"}},
        {as_is("LM Studio"), {"Running here. Uses the models that it has.", "正在本机运行，使用其中已有的模型。"}},
    }};
    Phrase service{"Service", "服务商"};
    Phrase any_server{"Any server", "任意服务器"};

    Phrase size{"Size", "大小"};
    std::array<Option, 3> sizes{{{{"Small", "小"}, {"Quickest", "速度最快"}},
                                 {{"Medium", "中"}, {"For most work", "适合大多数工作"}},
                                 {{"Large", "大"}, {"Wants a GPU", "建议使用 GPU"}}}};
    Phrase size_help{"{0}, {1}. {2}.", "{0}，{1}。{2}。"};
    Phrase does_not_fit{"Too large for this computer", "这台电脑带不动"};
    Option other_size{{"Another", "其他"}, {"Any GGUF file.", "任意 GGUF 文件。"}};
    Phrase gguf{"GGUF file", "GGUF 文件"};
    Phrase gguf_example{"owner/repository/file.gguf, or a path", "owner/repository/file.gguf，或本地路径"};
    Phrase mirror{"Download from", "下载来源"};
    Phrase usual_hub{"Hugging Face, or type a mirror's address", "默认 Hugging Face，也可输入镜像地址"};

    Phrase base_url{"Server address", "服务器地址"};
    Phrase base_url_example = as_is("http://localhost:8000/v1");
    Phrase azure_example = as_is("https://RESOURCE.openai.azure.com");
    Phrase deployment{"The name of your deployment", "你的部署名称"};
    Phrase model{"Model", "模型"};
    Phrase default_model{"Optional", "可不填"};
    Phrase only_model{"Optional if the server has only one", "服务器只有一个模型时可不填"};
    Phrase api_key{"API key", "API 密钥"};
    Phrase needed_key{"Paste it here. It stays on this computer.", "粘贴到这里。它只保存在这台电脑上。"};
    Phrase optional_key{"Only if the server needs one", "服务器需要时才填"};
    Phrase saved_key{"Saved. Type to replace it.", "已保存。输入新的即可替换。"};
    Phrase removed_key{"Will be removed when you save.", "保存后将被移除。"};
    Phrase remove_key{"Remove the saved key", "移除已保存的密钥"};
    Phrase keep_key{"Keep the saved key", "保留已保存的密钥"};
    Phrase checking{"Checking…", "正在检查…"};

    Phrase list_models{"List the models", "列出模型"};
    Phrase listing{"Asking for the models…", "正在获取模型列表…"};
    Phrase models{"Models", "模型列表"};
    Phrase none_fits{"None of those on offer fits.", "没有匹配的模型。"};
    Phrase more{"{0} more. Type to narrow them down.", "还有 {0} 个。输入文字可缩小范围。"};
    Phrase pick_title{"Choose a model", "选择模型"};
    Phrase pick_help{"It takes over with the next message, and is given the whole conversation.",
                     "它从下一条消息开始接手，并会拿到完整的对话。"};
    Phrase find_model{"Find a model", "查找模型"};
    Phrase other_provider{"Another provider…", "其他模型来源…"};

    Phrase none_chosen{"No model is chosen yet. You can read and edit without one.",
                       "还没有选择模型。没有模型也可以阅读和编辑。"};
    Phrase ask_for_model{"No model is chosen yet. The server's owner can choose one.",
                         "还没有选择模型。服务器的所有者可以选择。"};
    Phrase only_this_project{"For this project only", "仅用于此项目"};
    Phrase is_example{"This is an example, all made up. Select a word in the document to ask why.",
                      "这是虚构的示例。在文档中选中一个词，可查看为什么这样写。"};
    Phrase fork_left_edits{"Later changes to ideas and documents stayed in the original session.",
                           "此后对想法和文档的改动留在了原会话。"};
    Phrase choose{"Choose a model", "选择模型"};
    Phrase installing{"Installing the program that runs the model…", "正在安装运行模型的程序…"};
    Phrase downloading{"Downloading the model: {0} of {1}", "正在下载模型：{0} / {1}"};
    Phrase loading{"Loading the model…", "正在加载模型…"};
    Phrase meanwhile{"You can write meanwhile. The reply comes when the model is ready.",
                     "你可以先写。模型就绪后就会回复。"};
    Phrase not_ready{"{0}", "模型未能就绪。请重试，或在设置中换一个模型、填写镜像地址。（{0}）"};
    Phrase try_again{"Try again", "重试"};
    Phrase rate_limited{"The provider's rate limit has been reached. Trying again in {0} s…",
                        "已达到服务商的速率限制，{0} 秒后重试…"};
    Phrase overloaded{"The provider is overloaded. Trying again in {0} s…", "服务商繁忙，{0} 秒后重试…"};
};

}  // namespace stemma::app

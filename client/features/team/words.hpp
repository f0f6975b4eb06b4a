#pragma once

#include <array>

#include "session/actor.hpp"
#include "ui/words.hpp"

namespace stemma::app {

struct MemberWords {
    Phrase members{"Members", "成员"};
    Phrase title{"Members of {0}", "{0} 的成员"};
    Phrase audit{"Audit trail", "审计记录"};
    Phrase loading{"Loading…", "正在加载…"};
    Phrase try_again{"Try again", "重试"};
    /// By MemberRole.
    std::array<Phrase, 4> roles{
        {{"Viewer", "查看者"}, {"Commenter", "评论者"}, {"Editor", "编辑者"}, {"Owner", "所有者"}}};
    Phrase roles_help{
        "Viewers read and export. Commenters also comment and sign off. Editors also write, use the model and hand "
        "off. Owners also manage members and "
        "settings.",
        "查看者可以阅读和导出。评论者还可以评论和签核。编辑者还可以撰写、使用模型和移交。所有者还可以管理成员和设置。"};
    Phrase role{"Role", "角色"};
    Phrase role_of{"Role of {0}", "{0} 的角色"};
    Phrase new_name{"Name of the new member", "新成员的用户名"};
    Phrase name_hint{"A name or an email address", "用户名或电子邮件地址"};
    Phrase invite{"Invite", "邀请"};
    Phrase add{"Add", "添加"};
    Phrase you{"You", "你"};
    Phrase invited{"Invited", "已邀请"};
    Phrase relay_owner{"Runs this server", "服务器所有者"};
    Phrase elsewhere{"Not in this project", "不在此项目中"};
    Phrase usage{"{0} tokens today · {1} in {2} days", "今天 {0} 个词元 · {2} 天内 {1} 个"};
    Phrase budget_is{"Budget: {0} a day", "每日额度：{0}"};
    Phrase options{"Options for {0}", "{0} 的选项"};
    Phrase take_out{"Remove from project", "移出项目"};
    Phrase reset{"Password link", "密码设置链接"};
    Phrase set_budget{"Token budget…", "词元额度…"};
    Phrase sign_out{"Sign out everywhere", "在所有设备上退出"};
    Phrase close{"Close account…", "关闭账号…"};
    Phrase close_warning{"{0} is signed out and leaves every project. What they wrote stays.",
                         "{0} 会被登出并离开所有项目，其撰写的内容会保留。"};
    Phrase confirm_close{"Close account", "关闭账号"};
    Phrase budget{"Tokens a day", "每日词元数"};
    Phrase budget_hint{"Empty for the default, 0 for no limit", "留空使用默认值，0 表示不限"};
    Phrase link_help{"Send this link to {0}. It works once, within a week, and is not shown again.",
                     "请把这个链接发给 {0}。它一周内有效，只能用一次，且不会再次显示。"};
    Phrase address_help{"Send this address to {0}, who signs in there as usual.",
                        "请把这个地址发给 {0}，对方照常登录即可。"};
    Phrase link_is_local{
        "Only this computer can open it. Start Stemma with --host 0.0.0.0, or set public_url, to let others in.",
        "只有这台电脑能打开它。要让别人访问，请用 --host 0.0.0.0 启动 Stemma，或设置 public_url。"};
    Phrase copy_link{"Copy link", "复制链接"};

    Phrase audit_help{"Who did what in this project. It never holds what they wrote.",
                      "此项目中谁做了什么。不包含他们写下的内容。"};
    Phrase relay_audit_help{"Who did what on this server. It never holds what they wrote.",
                            "此服务器上谁做了什么。不包含他们写下的内容。"};
    Phrase audit_empty{"Nothing has happened here yet.", "这里还没有任何记录。"};
    Phrase export_audit{"Export as CSV", "导出为 CSV"};
    Phrase older{"Show older", "显示更早的记录"};
};

struct AccountWords {
    Phrase account{"Account", "账号"};
    Phrase signed_in_as{"Signed in as {0}", "当前登录：{0}"};
    Phrase current_password{"Current password", "当前密码"};
    Phrase change_password{"Change password", "修改密码"};
    Phrase set_password{"Set a password", "设置密码"};
    Phrase password_changed{"Your password is saved, and your other browsers are signed out.",
                            "密码已保存，你的其他浏览器已退出登录。"};
    Phrase sign_ins{"Signed-in browsers", "已登录的浏览器"};
    Phrase tokens{"API tokens", "API 令牌"};
    Phrase tokens_help{"A token lets a script do what you can.", "令牌可以让脚本以你的权限操作。"};
    Phrase for_agent{"For a coding agent in {0}", "供 {0} 中的编程智能体使用"};
    Phrase for_agent_help{"It can only read shared sessions, submit plans and reply to comments.",
                          "它只能阅读共享的会话、提交计划和回复评论。"};
    Phrase this_browser{"This browser", "这个浏览器"};
    Phrase last_used{"Last used {0}", "上次使用：{0}"};
    Phrase revoke{"Revoke", "撤销"};
    Phrase revoke_named{"Revoke {0}", "撤销 {0}"};
    Phrase token_label{"What the token is for", "令牌的用途"};
    Phrase make_token{"Make a token", "生成令牌"};
    Phrase token_help{"Copy it now. It is not shown again.", "请现在复制，它不会再次显示。"};
    Phrase copy_token{"Copy token", "复制令牌"};

    Phrase phone{"Use on my phone", "在手机上使用"};
    Phrase phone_help{
        "Point your phone's camera at this code. It signs the phone in as you, once, within five minutes.",
        "用手机相机扫描此二维码。五分钟内有效，只能用一次，手机将以你的身份登录。"};
    Phrase qr_code{"QR code that signs your phone in", "用于手机登录的二维码"};
    Phrase new_code{"New code", "换一个二维码"};
    Phrase works_offline{"This address uses HTTPS, so the app also works offline there. Add it to your home screen.",
                         "此地址使用 HTTPS，因此在手机上也能离线使用。可以把它添加到主屏幕。"};
    Phrase needs_https{
        "Offline use needs HTTPS, and without it others on the network can read what is sent. To get it, put Tailscale "
        "Serve or Caddy in front of Stemma and set public_url, or name a certificate under [tls] in the config file. "
        "The manual's hosting page has the steps.",
        "离线使用需要 HTTPS；没有它，同一网络里的人也能看到传输的内容。可以在 Stemma 前面加上 Tailscale Serve 或 Caddy "
        "并设置 public_url，或在配置文件的 [tls] 中指定证书。具体步骤见手册的 hosting 一页。"};
};

}  // namespace stemma::app

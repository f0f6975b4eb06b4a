#pragma once

#include <array>

#include "sync/store_keys.hpp"
#include "ui/words.hpp"

namespace stemma::app {

struct SyncWords {
    /// By Connection.
    std::array<Phrase, 3> connection{{{"Connecting", "连接中"}, {"Online", "在线"}, {"Offline", "离线"}}};
    Phrase offline{"Offline. What you write is kept here, and sent when you are back online.",
                   "已离线。你写的内容会保存在本机，恢复连接后再发送。"};
    Phrase offline_waiting{"Offline. Waiting to be sent: {0}.", "已离线。有 {0} 项等待发送。"};
    Phrase offline_for_model{"Offline. Waiting to be sent: {0}. The model can answer once you are back online.",
                             "已离线。有 {0} 项等待发送。恢复连接后模型才能回复。"};
    Phrase offline_without_store{"Offline. Keep this tab open, and what you write will be sent later.",
                                 "已离线。请保持此标签页打开，你写的内容稍后会发送。"};
    Phrase reconnect{"Try now", "立即重连"};
    Phrase review{"Show", "查看"};
    Phrase refused{"Some of your changes could not be saved. Their text is kept.",
                   "你的部分修改未能保存，文字都还保留着。"};
    Phrase restored{"The server was restored from an older backup. This browser has kept what it lost.",
                    "服务器已恢复到较早的备份。它丢失的内容还保存在这个浏览器里。"};
    Phrase put_back{"Put back", "放回"};
    Phrase copying{"Copying {0} sessions to this device…", "正在把 {0} 个会话存到这台设备…"};
    Phrase putting_back{"Putting back…", "正在放回…"};
    Phrase not_put_back{"Some work could not be put back. This browser still has it.",
                        "有些内容没能放回，它们还保存在这个浏览器里。"};
    Phrase held{"Some of your changes are held back, because more people can now read their session.",
                "你的部分修改暂未发送，因为现在有更多人能看到那个会话。"};
    Phrase store_full{"This browser's storage is full or failing, so it keeps no more sessions for offline use.",
                      "这个浏览器的存储已满或出错，不会再保存更多会话供离线使用。"};
    Phrase store_unavailable{"This browser lets Stemma store nothing, so it works only while online.",
                             "这个浏览器不允许 Stemma 存储数据，所以只能在线使用。"};
    Phrase draft_not_stored{"This browser has no room for your draft. Send it before you close the page.",
                            "这个浏览器没有空间保存你的草稿。请在关闭页面前发送。"};
    Phrase update_ready{"A new version of Stemma is ready. Your drafts stay.", "Stemma 有新版本可用。你的草稿会保留。"};
    Phrase update{"Update", "更新"};
    Phrase later{"Later", "稍后"};
    Phrase waiting{"Waiting", "等待发送"};
    Phrase waiting_help{"Kept on this device until you are back online.", "先保存在这台设备上，恢复连接后再发送。"};
};

struct UnsentWords : ui::CommonWords {
    Phrase title{"Only on this device", "仅在这台设备上"};
    Phrase nothing{"All changes are saved.", "所有修改都已保存。"};
    Phrase in_session = as_is("{0} · {1}");
    Phrase unknown_session{"A deleted session", "已删除的会话"};
    Phrase message{"Message", "消息"};
    Phrase draft{"Draft", "草稿"};
    Phrase ideas{"New ideas", "新想法"};
    Phrase comment{"Comment", "评论"};
    Phrase sign_off{"Sign-off", "签核"};
    Phrase picture{"Picture", "图片"};
    Phrase new_session{"New session", "新会话"};
    Phrase for_model{"Request to the model", "给模型的请求"};
    Phrase other_change{"Change", "修改"};
    Phrase waiting{"Waiting", "等待发送"};
    Phrase refused{"Refused", "被拒绝"};
    Phrase keep{"Keep in a new session", "存入新会话"};
    Phrase retry{"Send again", "重新发送"};
    Phrase download_all{"Download unsent text", "下载未发送的文字"};
    Phrase file_name = as_is("stemma-unsent.md");
    Phrase diverged{"This copy has work that the server lost.", "这份副本里有服务器丢失的内容。"};
    Phrase diverged_private{"This copy has work that the server lost. It goes back as a private session.",
                            "这份副本里有服务器丢失的内容。放回后会话是私密的。"};
    Phrase notes{"Project notes", "项目笔记"};
    Phrase held{"Held back", "暂未发送"};

    Phrase sign_out{"Sign out", "退出登录"};
    Phrase sign_out_title{"Sign out?", "退出登录？"};
    Phrase sign_out_help{"This browser's copy of your sessions is erased. They stay on the server.",
                         "这个浏览器里的会话副本将被清除，服务器上的仍会保留。"};
    Phrase sign_out_loses{"Signing out erases what is below, and it is saved nowhere else. Download it first.",
                          "退出登录会清除下列内容，而它们没有保存在别处。请先下载。"};
    Phrase sign_out_offline{"You must be online to sign out. Try again when you are.",
                            "退出登录需要联网。请恢复连接后再试。"};
};

}  // namespace stemma::app

// Every error code, as CODE(name, HTTP status, English, Chinese). Programs and stored logs rely on the names, so none is
// ever changed or removed. A caller may give a more exact message in English. With DETAILED in place of CODE, that
// message names a file, an address or a limit, and a reader of Chinese is shown it too.
CODE(unknown, internal, "Something went wrong.", "出错了。")
CODE(account_not_found, not_found, "Nobody has that name here. The server's owner can invite them.",
    "这里没有这个用户名。服务器的所有者可以发出邀请。")
DETAILED(account_removed, conflict, "That account was removed. Invite them again.", "这个账号已被移除，请重新邀请。")
CODE(agents_only, forbidden, "This takes a coding agent's token, not a person's. Make one under Account.",
    "这需要编程智能体的令牌，而不是个人的令牌。请在“账号”里创建。")
CODE(already_applied, conflict, "This suggestion has been applied already.", "这条建议已经采纳过了。")
CODE(already_handed_off, conflict, "This handoff has been made already.", "这次移交已经完成。")
CODE(already_member, conflict, "That person is a member already.", "已经是成员了。可以更改对方的角色，或发送重置链接。")
CODE(already_proposing, conflict, "The model is already looking for cards. Wait for it, or stop it.",
     "模型正在提取卡片，请等它完成或先停止。")
DETAILED(approvals_needed, conflict, "This text needs more approvals. Ask a member for a review.",
    "这份正文还需要更多批准。请邀请成员来审阅。")
CODE(artifact_not_found, not_found, "This session has no such idea or document. Check its id or path.",
    "这个会话里没有该想法或文档。")
CODE(asker_left, forbidden,
    "The person who asked for this can no longer change this session. Retry to run it yourself.",
    "提出这个请求的人已无权修改此会话。点击重试可以由你来运行。")
DETAILED(audience_grew, conflict, "This is held back, because more people can read the session than when you wrote it.",
    "现在能看到这个会话的人比你写下它时更多，所以暂未发送。如果他们可以看，请重新发送。")
CODE(bad_key, bad_gateway, "The model's server did not accept the API key. Check that it is set and valid.",
    "模型服务器不接受这个 API 密钥。请在设置中检查它是否已填写且有效。")
DETAILED(bad_path, bad_request, "That is not the path of an idea.", "这不是指向想法的路径。")
DETAILED(bad_request, bad_request, "The request could not be read. See docs/api.md.", "无法读取这个请求，请重新发送。")
CODE(beyond_conflicts, conflict, "The model also changed text that was in no conflict.", "模型还改动了没有冲突的文字。")
CODE(blank_text, bad_request, "The text is empty. Write something first.", "内容是空的，请先写点什么。")
DETAILED(broken_playbook, bad_request,
    "This kind of session is set up wrongly, and cannot be used.", "这种会话类型的定义有误，无法使用。")
DETAILED(budget_spent, too_many_requests, "Today's tokens have been used up.",
    "今天的词元额度已用完。请明天再试，或请服务器的所有者提高额度。")
DETAILED(changes_requested, conflict,
    "Somebody has requested changes. They can withdraw that, or an owner of the project can override it.",
    "有人要求修改。可以由对方撤回，或由项目所有者说明理由后驳回。")
DETAILED(cli_died, bad_gateway, "The Claude CLI ended before its reply was complete. Retry.",
    "Claude CLI 在回复完成前退出了。请重试。")
DETAILED(cli_missing, bad_gateway, "The Claude CLI cannot be started. Install it first.",
    "无法启动 Claude CLI。请先安装它。")
CODE(chapter_not_planned, conflict, "The outline plans no such chapter.", "大纲里没有这一章。")
CODE(chapter_written, conflict, "That chapter is written already. Edit it, or take it out of the manuscript first.",
    "这一章已经写好了。可以修改它，或先把它移出书稿。")
CODE(cli_no_tools, bad_gateway,
    "The Claude CLI could not connect to Stemma's tools. Check that no proxy, firewall or managed Claude "
    "policy blocks local MCP servers, then retry.",
    "Claude CLI 连不上 Stemma 的工具。请检查代理、防火墙和 Claude 的管理策略。")
CODE(cli_not_logged_in, bad_gateway,
    "The Claude CLI is not logged in, or its login or key was refused. Run `claude auth login` in a "
    "terminal, or start Stemma with a valid ANTHROPIC_API_KEY.",
    "Claude CLI 尚未登录。请在终端运行 claude auth login。")
DETAILED(cli_session_lost, bad_gateway, "The Claude CLI no longer has this conversation. Retry.",
    "Claude CLI 已没有这段对话。请重试。")
DETAILED(cli_too_old, bad_gateway, "This Claude CLI is too old for Stemma. Run `claude update`.",
    "Claude CLI 的版本太旧。请运行 claude update。")
CODE(comment_not_found, not_found, "This session has no such comment. Check its id.", "这个会话里没有这条评论。")
DETAILED(commit_not_found, not_found, "The project's history has no such commit.", "项目的历史里没有这个提交。")
CODE(comparison_not_found, not_found, "There is no such comparison. It may have been deleted.",
     "找不到这个比较表，它可能已被删除。")
CODE(conflict, conflict, "The same passage was changed meanwhile, so the model's edit is kept as a separate version.",
    "同一段文字在此期间被改动过，所以模型的修改存成了另一个版本。")
CODE(connection_lost, bad_gateway, "The server ended the reply before it was complete. Retry.",
    "回复还没完成，连接就断开了。请重试。")
CODE(context_full, bad_gateway,
    "This does not fit the model's context. Send less at once, or use a model with a larger context "
    "(llama-server: -c; Ollama: OLLAMA_CONTEXT_LENGTH).",
    "内容超出了模型的上下文长度。请减少一次发送的内容，或换用上下文更长的模型。")
CODE(credential_not_found, not_found, "You have no such sign-in or token. It may have ended already.",
    "没有这个登录或令牌，它可能已经失效。")
CODE(criterion_not_found, not_found, "That row or column is no longer in the comparison.", "比较表里已经没有这一行或这一列。")
DETAILED(cursor_mismatch, conflict, "The session's history differs from this browser's copy.", "会话的记录与这个浏览器里的副本不一致。")
CODE(cut_short, conflict, "The model's answer broke off before its end.", "模型的回答没写完就中断了。")
DETAILED(cycle, bad_request, "A version is listed as coming from itself.", "有一个版本成了它自己的来源。")
DETAILED(damaged_copy, bad_request, "Part of the copy cannot be put back.", "副本中有一部分无法放回。")
DETAILED(damaged_log, bad_request, "The session's history is damaged.", "会话的记录已损坏。")
CODE(decision_not_found, not_found, "There is no such decision. It may have been removed.",
    "没有这条决定，它可能已被移除。")
CODE(decision_private, conflict, "This decision's session is private. Share the session first.",
    "这条决定所在的会话是私密的，请先共享该会话。")
CODE(decision_superseded, conflict, "This decision has been superseded.", "这条决定已被取代。")
CODE(decision_written, conflict, "An ADR has this decision already.", "已有 ADR 记录了这条决定。")
DETAILED(description_too_long, too_large, "The description is too long for this target. Shorten it.",
    "描述超出了这个目标的长度上限，请删减。")
DETAILED(disk_error, unavailable, "The disk of Stemma's server is full, over its quota or failing.",
    "Stemma 服务器的磁盘已满、超出配额或出现故障。已保存的内容不会丢失。")
DETAILED(disk_full, unavailable, "The disk of Stemma's server is full.",
    "Stemma 服务器的磁盘已满。已保存的内容不会丢失，请腾出空间后重试。")
CODE(deviation_accepted, conflict, "That deviation has become a decision. Change or remove the decision instead.",
    "这处偏差已成为一条决定。请改为修改或移除那条决定。")
CODE(deviation_not_found, not_found, "There is no such deviation. A later check may have replaced it.",
    "没有这处偏差，它可能已被之后的检查取代。")
CODE(download_damaged, bad_gateway,
    "The downloaded model is not the file that the hub described, and has been deleted. Try again.",
    "下载的模型文件已损坏，并已删除。请重试。")
DETAILED(download_failed, bad_gateway, "The model could not be downloaded. Check the network, and try again.",
    "模型下载失败。请检查网络后重试，或在设置中填写镜像地址。")
DETAILED(draft_needed, conflict, "This target needs a draft first.", "这个目标需要先生成草稿。")
CODE(draining, unavailable, "Stemma is shutting down. Try again once it is back.",
    "Stemma 正在关闭，请等它恢复后再试。")
DETAILED(duplicate_version, bad_request, "A version is listed twice.", "有一个版本出现了两次。")
CODE(echo, conflict, "The model wrote text from outside the selection again.", "模型把所选内容之外的文字又写了一遍。")
DETAILED(edit_failed, bad_gateway, "The ideas could not be changed.", "想法没有修改成功。")
CODE(empty_edit, bad_gateway, "The model returned no text, so nothing was changed.",
    "模型没有返回文字，所以没有任何改动。请重试。")
CODE(empty_reply, bad_gateway, "The model wrote nothing. Try again.", "模型的回复是空的。请重试。")
DETAILED(feature_ambiguous, conflict, "More than one feature has that name. Give the folder's name.",
    "有多个功能叫这个名字，请给出文件夹的名称。")
DETAILED(feature_changed, conflict, "The feature's file holds changes that this document lacks.",
    "功能文件里有这份文档没有的改动。请先把那个文件移开，再重新移交。")
DETAILED(feature_exists, conflict, "The feature's folder already holds something else, and was left alone.",
    "功能文件夹里已有别的内容，所以没有改动它。")
DETAILED(feature_not_found, not_found, "There is no such feature.", "没有这个功能。")
CODE(file_cut, bad_request, "The file is cut short or damaged, so its end could not be read. Download it again.",
    "文件不完整或已损坏，读不到结尾。请重新下载。")
CODE(file_differs, conflict, "The file does not hold the reviewed text. Restore the file, then hand off again.",
    "文件的内容与评审过的正文不同。请恢复文件后重新移交。")
DETAILED(file_error, unavailable, "A file could not be read or written.", "无法读写文件。请检查权限和磁盘空间。")
DETAILED(file_hidden, forbidden, "That file is off limits.", "这个文件不允许读取，请换一个。")
DETAILED(file_not_found, not_found, "The project has no such file.", "项目里没有这个文件。请检查拼写和大小写。")
DETAILED(file_too_large, too_large, "The file is larger than the limit.", "文件超出了大小上限。")
DETAILED(file_unreadable, conflict, "The document's file cannot be read.", "无法读取文档的文件。")
CODE(foreign_origin, forbidden, "Only Stemma's own page may call its server from a browser.",
    "在浏览器里，只有 Stemma 自己的页面可以访问它的服务器。")
CODE(gate_closed, conflict, "The document has not passed its review. Review it, or skip the review.",
    "文档还没有通过评审。请先评审，或跳过评审。")
DETAILED(git_failed, unavailable,
    "The project has a .git that git does not take for its repository. `git status` says why.",
    "Git 无法读取这个项目。运行 git status 可以看到原因。")
DETAILED(git_missing, unavailable, "The git program cannot be started. Install git on the computer that runs Stemma.",
    "无法启动 git。请在运行 Stemma 的电脑上安装它。")
DETAILED(git_too_old, unavailable, "This git is too old to read history with.", "git 的版本太旧，无法读取历史。")
CODE(git_too_slow, too_large, "There is too much here for git to go through in time.", "内容太多，git 无法及时处理完。")
CODE(handoff_running, conflict, "This session is being handed off. Wait for that to end.",
    "这个会话正在移交，请等它结束。")
DETAILED(heading_not_found, bad_request, "The document has no such heading.", "文档里没有这个标题。")
DETAILED(id_taken, conflict, "That id is in use. Send a new one.", "这个 ID 已被使用，请换一个。")
DETAILED(idea_not_found, not_found, "There is no such idea.", "没有这个想法，所以没有任何改动。")
DETAILED(install_failed, unavailable, "The local runtime could not be installed.",
    "无法安装运行本地模型的程序。请检查网络后重试。")
CODE(internal, internal, "Stemma's server failed; its log has the cause.",
    "Stemma 出错了，原因见它的日志。请确认磁盘还有空间，然后重试。")
DETAILED(interrupted, conflict, "Stemma stopped before this was finished.", "还没完成，Stemma 就停止了。")
CODE(invalid_api_key, bad_request,
    "The API key holds a space, a line break or a character outside ASCII. Copy it again.",
    "API 密钥里有空格、换行或全角字符。请重新复制。")
CODE(invalid_arguments, bad_request, "The arguments are not a valid JSON object. Call the tool again.",
    "工具的参数不是有效的 JSON 对象。")
CODE(invalid_base_url, bad_request,
    "Give the server's address in the form http://localhost:11434/v1: beginning with http:// or https://, "
    "and with no password or query.", "服务器地址应以 http:// 或 https:// 开头，例如 http://localhost:11434/v1。")
DETAILED(invalid_config, bad_request, "The config file cannot be used.", "配置文件有误。")
DETAILED(invalid_feature_meta, conflict, "The feature's description file is not a JSON object.",
    "功能的描述文件不是 JSON 对象，请修正后再试。")
DETAILED(invalid_field, bad_request, "A field of the request is wrong.", "请求里有一项内容不正确。")
DETAILED(invalid_glob, bad_request, "The glob cannot be read.", "无法识别这个文件匹配模式。")
DETAILED(invalid_json, bad_request, "Send valid JSON, encoded as UTF-8.", "内容不是有效的 UTF-8 JSON。")
CODE(invalid_name, bad_request, "That name cannot be used.",
    "用户名须以文字或数字开头，可包含空格和 @ . + _ ' -，最长 100 字节。")
DETAILED(invalid_parameter, bad_request, "A parameter of the request is wrong.", "请求里有一个参数不正确。")
DETAILED(invalid_path, bad_request, "That path cannot be used.", "这个路径无效。")
DETAILED(invalid_pattern, bad_request, "That pattern cannot be searched for.", "无法搜索这个内容。")
CODE(invalid_settings, bad_request, "The program or the model holds a NUL character. Type it again.",
    "程序或模型的名称里有空字符，请重新输入。")
DETAILED(invalid_worktree, bad_gateway, "The target needs a git repository with no uncommitted changes.",
    "这个目标需要一个它能访问、且改动都已提交的 git 仓库。")
DETAILED(json_too_deep, bad_request, "The JSON nests too deeply.", "JSON 的嵌套层数超出了上限。")
CODE(kept_as_branch, conflict, "The document stays as it was, and the new text is kept for you to choose from.",
    "文档保持不变，新的文字存成了另一个版本，可以在历史中选择。")
CODE(left_out, conflict, "The model left out text that the request was not about.", "模型漏掉了与要求无关的文字。")
CODE(link_expired, unauthorized, "This link has expired or has been used. Ask the server's owner for a new one.",
    "这个链接已过期或已被使用。请向服务器的所有者索取新的链接。")
CODE(llama_died, bad_gateway, "The local model's program stopped. Retry, or choose a smaller model.",
    "运行本地模型的程序已停止，可能是内存不足。请重试，或换一个更小的模型。")
DETAILED(llama_missing, bad_request, "The llama_program of the config file does not exist.",
    "配置文件里的 llama_program 不存在，请更正或删除这一项。")
CODE(locked, conflict, "The model changed locked text.", "模型改动了锁定的文字。")
DETAILED(looks_like_option, bad_request,
    "The target would take this text for an option. Start it with something other than a hyphen.",
    "目标程序会把这段文字当成选项，请不要以连字符开头。")
CODE(loopback_only, conflict,
    "Only this computer can reach Stemma. Start it with --host 0.0.0.0, or set `public_url` to the "
    "address of a proxy.", "只有这台电脑能访问 Stemma。请用 --host 0.0.0.0 启动，或把 public_url 设为代理的地址。")
CODE(merge_breaks_lock, conflict, "This would put a model's words in the place of locked text.",
    "这次合并会用模型的文字替换锁定的文字。请保留原文，或确认解锁。")
CODE(merge_conflict, conflict,
    "Both versions change the same passage or title, or one is a model's answer that was held back. Send the "
    "`title` and `body` that resolve it.", "两个版本改动了同一处文字，请选择保留哪一种写法。")
CODE(message_not_found, not_found, "The conversation has no such message to continue from.", "对话里没有这条消息。")
DETAILED(missing_version, bad_request, "A version comes from one that is missing.", "有一个版本的来源不见了。")
CODE(model_error, bad_gateway, "The model's server failed. Retry in a moment.",
    "模型服务器出错了。请稍后重试，或在设置中检查模型和地址。")
CODE(model_stalled, bad_gateway,
    "The model has sent nothing for a long time. Check that it is still running, then retry.",
    "模型很久没有响应。请确认它仍在运行，然后重试。")
CODE(name_taken, conflict, "That name has an account already.",
    "这个用户名已有账号。可以把对方加入项目，或发送重置链接。")
DETAILED(no_answer, bad_gateway, "The target gave no answer.", "目标没有响应。移交可能已经生效，请先确认再重试。")
CODE(no_commits, not_found, "The repository has no commits yet.", "这个仓库还没有任何提交。")
CODE(no_credit, bad_gateway, "The account has no credit left.",
    "账户余额不足，或已达到消费上限。请到服务商处充值或提高上限后重试。")
CODE(no_longer_private, conflict, "This work was private, and the session is now shared. Make it private first.",
    "这些内容原本是私密的，而会话现在已共享。请先把它设为私密。")
CODE(no_match, bad_gateway, "The text to be replaced is not there, or is there more than once.",
    "模型要替换的文字在正文里找不到，或不止一处，所以没有任何改动。")
CODE(no_model, conflict, "No model is chosen yet. Choose one in Settings.", "还没有选择模型。请在设置中选择。")
DETAILED(no_repository, not_found, "The project is in no git repository, so it has no history.",
    "这个项目不在 git 仓库里，所以没有历史。")
CODE(up_to_date, conflict, "Nothing that this document rests on has changed.", "这份文档所依据的内容没有变化。")
CODE(no_such_blocker, conflict, "That is no blocker of the present review. Read the review again.",
    "当前的评审结果里没有这个阻塞项。请重新查看评审结果。")
CODE(no_such_finding, conflict, "The review of this plan has no such finding.", "这份计划的评审里没有这条意见。")
CODE(no_such_request, conflict, "That person has no request for changes standing. It may have been withdrawn.",
    "对方目前没有要求修改，可能已经撤回。")
CODE(no_tool_calls, bad_gateway, "This model cannot call tools.", "这个模型不能调用工具。")
CODE(no_suggestion, conflict, "This comment suggests no replacement. Edit the text yourself.",
    "这条评论没有给出替换的文字，请直接编辑正文。")
DETAILED(no_valid_version, bad_request, "This history has no valid version.", "这段历史里没有有效的版本。")
DETAILED(no_workflow, bad_gateway, "The target answered without a workflow's id.",
    "目标的响应里没有工作流的 ID，请检查它的地址。")
CODE(not_a_file, bad_request, "Blame needs the `path` of a file.", "请给出一个文件的路径。")
DETAILED(not_a_folder, bad_request, "That is not a folder.", "这不是文件夹。")
DETAILED(not_a_reviewer, bad_request, "Only a member who may comment on this session can be asked for a review.",
    "只能邀请可以评论这个会话的成员来审阅。")
DETAILED(not_allowed, forbidden, "You are not allowed to do that.", "不允许这样做。")
DETAILED(not_anthropic, bad_gateway, "The server answers, but not as Anthropic's API. Check the address.",
    "服务器有响应，但不是 Anthropic 的 API。请检查地址。")
DETAILED(not_copied, conflict, "The session could not be copied.", "无法复制这个会话。")
DETAILED(not_enough_disk, unavailable, "There is not enough disk space.",
    "磁盘空间不足。请腾出空间，或选择更小的模型。")
CODE(not_enough_memory, unavailable, "This computer has too little memory for that model.",
    "这台电脑的内存不够。请选择更小的模型。")
DETAILED(not_fetched, unavailable,
    "This is a partial clone that lacks that part of the history, and Stemma never fetches.",
    "所需的内容还没有下载到这台电脑上。")
CODE(not_for_agents, forbidden, "A coding agent cannot do that. A person can, in the app.",
    "编程智能体不能执行此操作，请由人在应用里完成。")
CODE(not_for_tokens, forbidden, "An API token cannot make another way in. Do this in the app.",
    "API 令牌不能用来创建新的登录方式，请在应用里操作。")
DETAILED(not_found, not_found, "There is no such route. See docs/api.md.", "没有这个地址。")
CODE(no_room_for_pictures, too_large,
    "This session has reached its limit of 1,000 pictures or 100 MB of them. Go on in a new session.",
    "这个会话的图片已达上限（1000 张或共 100 MB）。请在新会话中继续。")
CODE(not_a_picture, bad_request, "That is not a PNG, JPEG, GIF or WebP picture. Save it as one of those.",
    "这不是 PNG、JPEG、GIF 或 WebP 图片。请另存为其中一种格式。")
DETAILED(not_gguf, bad_request, "That is not a GGUF file. Choose another.", "这不是 GGUF 文件，请另选一个。")
CODE(not_last_reply, conflict,
    "Only the conversation's last reply can be regenerated. To go back further, continue in a new session from there.",
    "只能重新生成最后一条回复。想回到更早的位置，请从那里在新会话中继续。")
CODE(not_handed_off, conflict, "This document has not been handed off here, so nothing was built from it yet.",
    "这份文档还没有在这里移交过，所以还没有可以检查的实现。")
DETAILED(not_openai, bad_gateway, "The server answers, but not as an OpenAI-compatible API.",
    "服务器有响应，但不是兼容 OpenAI 的 API。请检查地址。")
DETAILED(not_text, bad_request, "That is not UTF-8 text.", "这不是 UTF-8 文本文件。请另存为 UTF-8 后再试。")
CODE(not_the_author, forbidden, "Only the session's author can change who sees it.", "只有会话的作者才能这样做。")
CODE(not_the_sender, forbidden, "Only its sender can take a message back.", "只有发送者才能撤回这条消息。")
CODE(not_waiting, conflict,
    "That message is no longer waiting. If the model has it, stop the reply or send a correction.",
    "这条消息已不在等待中。如果模型已经收到，可以停止回复，或再发一条更正。")
CODE(not_your_comment, forbidden, "Only its author or an editor can resolve or reopen a comment.",
    "只有评论的作者或编辑者才能解决或重新打开它。")
CODE(not_your_plan, forbidden, "Only the person whose agent sent this plan can do that, while it waits for an answer.",
    "只有提交这份计划的智能体的主人，才能在计划等待答复时这样做。")
CODE(not_your_message, forbidden, "A message that was still waiting can be put back only by its sender.",
    "仍在等待中的消息只能由发送者放回。")
CODE(notes_changed, conflict, "The same notes were changed elsewhere meanwhile. Choose which wording to keep.",
    "笔记刚在别处被修改过。请选择保留哪一种写法。")
CODE(nothing_to_retry, conflict, "The last reply is complete. Send a message instead.",
    "上一条回复已经完整，请直接发送新消息。")
CODE(nothing_to_write, conflict, "There is nothing to write about yet. Send a message first.",
    "还没有可写的内容，请先发送一条消息。")
CODE(open_fence, conflict, "The model left a block of code open, which would swallow the text after it.",
    "模型留下了没有闭合的代码块，它会吞掉后面的文字。")
DETAILED(outside_project, forbidden, "That path lies outside the project.", "这个路径在项目之外。")
CODE(overloaded, bad_gateway, "The model's server is overloaded or down. Retry in a while, or use another model.",
    "模型服务器繁忙或不可用。请稍后重试，或换一个模型。")
DETAILED(path_not_allowed, bad_request, "That path cannot be used for a document.", "不能使用这个路径，请换一个。")
DETAILED(path_taken, conflict, "That file is already a document. Edit it.", "这个文件已经是会话里的文档，请直接编辑。")
CODE(picture_too_large, too_large, "A picture can have 3.75 MB, and 8,000 pixels on each side. Make it smaller.",
    "图片不能超过 3.75 MB，每边不能超过 8000 像素。请缩小后再试。")
CODE(pictures_refused, bad_gateway, "The model's server refused a request that held pictures.",
    "模型服务器拒绝了带图片的请求。")
CODE(placeholder, conflict, "The model put a placeholder in the place of text.", "模型用占位说明代替了正文。")
CODE(plan_closed, conflict, "This session takes no further round from this agent. Submit a new plan.",
    "这个会话不再接受该智能体的新一轮计划，请提交新的计划。")
CODE(plan_private, conflict, "This plan's session was made private. Share it again, or delete it.",
    "这份计划的会话已设为私密。请重新共享或删除它。")
CODE(playbook_disabled, bad_request, "That kind of session is turned off in this project. Choose another.",
    "此项目已关闭这种会话类型，请换一种。")
DETAILED(profile_not_found, not_found, "There is no such project.", "没有这个项目。")
DETAILED(program_failed, bad_gateway, "The target's program failed.", "目标程序运行失败。")
DETAILED(program_not_started, bad_gateway, "The target's program could not be started.",
    "无法启动目标程序，请检查 Stemma 的配置文件。")
DETAILED(project_missing, conflict, "The project's folder is missing.",
    "项目文件夹不见了，无法写入。请把它放回原处，或挂载它所在的磁盘。")
CODE(project_owner_only, forbidden, "Only an owner of this project can do that. Ask one.",
    "只有项目所有者才能这样做。请联系他们。")
CODE(project_served, conflict, "Stemma was started in this project. Start it in another, then remove this one.",
    "Stemma 是在这个项目里启动的。请先在别的项目里启动，再移除它。")
CODE(project_shared, conflict, "This project has other members. Remove them first.",
    "这个项目还有其他成员，请先移除他们。")
DETAILED(proxy_failed, bad_gateway, "The proxy failed. Check HTTPS_PROXY and NO_PROXY where Stemma is started.",
    "无法通过代理连接。请检查 HTTPS_PROXY 和 NO_PROXY。")
CODE(rate_limited, bad_gateway, "The provider's rate or usage limit has been reached. Wait, then retry.",
    "已达到服务商的速率或用量限制。请稍后重试。")
CODE(read_only, forbidden, "You can read this project, but not change it. Ask one of its owners to make you an editor.",
    "你可以阅读此项目，但不能修改。请项目所有者把你设为编辑者。")
CODE(reason_needed, bad_request, "Say why this decision no longer holds.", "请说明这条决定为什么不再适用。")
DETAILED(relay_owner, conflict, "The server's owner cannot be removed.", "不能对服务器的所有者这样做。")
DETAILED(relay_unreachable, unavailable, "The relay does not answer.", "服务器没有响应。")
CODE(relay_owner_only, forbidden, "Only the server's owner can do that. Ask them.",
    "只有服务器的所有者才能这样做。请联系对方。")
CODE(repeated_tool_call, bad_gateway, "The model kept repeating the same tool call.",
    "模型反复进行同一个工具调用，已被中止。请告诉它下一步做什么，或换一个模型。")
CODE(repeats, conflict, "The model repeated itself over and over.", "模型在不停地重复同一句话。")
CODE(reply_cut_off, bad_gateway,
    "The reply was cut off at the model's length limit. Ask for the rest or for something shorter, or give "
    "the model a larger context.", "回复达到了模型的长度上限。可以让它接着写，或写得短一些。")
CODE(reply_too_large, bad_gateway, "The reply reached the limit of its size.",
    "回复达到了大小上限，已写出的内容已保留。请重试，或换一个模型。")
CODE(reply_withheld, bad_gateway,
    "The provider's content filter ended the reply. Reword the message, or use another model.",
    "回复被服务商的内容过滤中止。请换个说法，或换一个模型。")
DETAILED(scratch_unwritable, internal, "Stemma cannot write in its temporary folder.",
    "无法写入临时文件夹。请检查权限和磁盘空间。")
CODE(section_unclear, conflict,
    "Where that section ends is unclear: it holds a code fence or HTML that is not closed as it should be. "
    "Nothing was changed. Replace the exact text instead.", "无法确定这一节在哪里结束，所以没有任何改动。")
DETAILED(service_failed, bad_gateway, "The target failed.", "目标服务出错了。移交可能已经生效，请先确认再重试。")
CODE(round_over, conflict, "This round ended without an answer: a later one took its place, or the session was closed.",
    "这一轮没有得到答复就结束了：已有新的一轮，或会话已关闭。")
CODE(session_begun, conflict, "This session has begun as another kind. Start a new one.",
    "这个会话已经开始，不能再更改。请新建一个会话。")
CODE(session_completed, conflict, "This session is completed. Reopen it to go on.",
    "这个会话已完成。要继续，请先重新打开它。")
CODE(session_deleted, not_found, "This session is no longer shared.", "这个会话已被删除，可能还在回收站里。")
CODE(session_erased, not_found, "This session was erased for good, so nothing can be put back.",
    "这个会话已被彻底删除，无法再放回任何内容。")
CODE(session_not_found, not_found, "There is no such session.", "找不到这个会话，它可能已被删除。")
CODE(single_sign_on, forbidden, "People sign in through the team's proxy here, and have no password.",
    "这里通过团队的代理登录，不使用密码。")
CODE(source_lock_changed, conflict, "The model did not keep an idea's locked text word for word.",
    "模型没有原样保留卡片中锁定的文字。")
CODE(stale_draft, conflict, "There is a newer draft than the one you saw. Read it first.", "已有更新的草稿，请先过目。")
CODE(stale_version, conflict, "The document has changed since you saw it. Read it again first.",
    "文档在你查看之后有改动，请先重新阅读。")
DETAILED(stopped, unavailable, "It was stopped.", "已停止。")
CODE(successor_unfit, conflict,
    "That decision cannot take this one's place. Choose another that still holds, and is not in a private session.",
    "那条决定不能取代这一条。请另选一条仍然有效、且不在私密会话中的决定。")
CODE(suggestion_outdated, conflict,
    "The text that this suggestion replaces has changed. Edit it by hand, or suggest again.",
    "这条建议要替换的文字已经改动过。请直接编辑，或重新提出建议。")
DETAILED(target_refused, bad_gateway, "The target refused the handoff.", "目标拒绝了这次移交。")
CODE(text_not_found, conflict,
    "The text no longer holds the selected passage, or holds it more than once. Select it again.",
    "正文里已经没有所选的内容，请重新选择。")
DETAILED(timed_out, bad_gateway, "The target's program took too long, and was ended.", "目标程序运行超时，已被结束。")
DETAILED(title_too_long, too_large, "The title is too long for this target. Shorten it.",
    "标题超出了这个目标的长度上限，请缩短。")
DETAILED(tls_failed, bad_gateway, "No secure connection could be made.", "无法建立安全连接。请检查服务器的地址和证书。")
CODE(too_few, bad_gateway, "Only some of the ideas in the model's reply could be read.",
    "模型的回复里只有一部分想法可以读出。")
DETAILED(too_large, too_large, "That is more than the limit allows.", "超出了上限，请删减后再试。")
CODE(too_many_attachments, too_large, "The message has too many files.", "一条消息里的文件太多了，请分几条发送。")
DETAILED(too_many_attempts, too_many_requests, "Too many sign-ins have failed.", "登录失败的次数太多，请稍后再试。")
DETAILED(too_many_globs, too_large, "There are too many globs.", "文件匹配模式太多了。")
CODE(too_many_pictures, too_large, "A message can have 10 pictures, of 15 MB in all. Send the rest with another.",
    "一条消息最多带 10 张图片，共 15 MB。其余的请另发一条。")
DETAILED(too_many_requests, too_many_requests, "You have reached this server's limit.",
    "操作太频繁，已达到此服务器的上限。稍后会自动继续。")
DETAILED(too_many_sockets, unavailable, "Stemma's server has too many connections open. Try again later.",
    "Stemma 服务器的连接数已达上限，请稍后再试。")
CODE(too_many_tasks, too_large, "Too many AI edits are running. Wait for some to end.",
    "同时进行的 AI 编辑太多了，请等一些完成后再试。")
CODE(too_many_tool_calls, bad_gateway, "The model asked for too many tool calls at once.",
    "模型一次请求的工具调用超过了上限，其余的没有执行。重试可以让它继续。")
CODE(too_many_tool_rounds, bad_gateway, "The model reached the limit of tool rounds in one turn.",
    "模型在一次回复中调用工具的次数已达上限。重试可以让它继续。")
DETAILED(turn_over, conflict, "The person has ended this turn. Do nothing more.", "这次回复已经结束。")
CODE(turn_running, conflict, "The model is still answering. Wait for it, or stop it.",
    "模型还在回复。请等它结束，或让它停止。")
DETAILED(unauthorized, unauthorized,
    "Sign in, open the address that Stemma printed, or send a token as `Authorization: Bearer TOKEN`.",
    "请先登录，或打开 Stemma 启动时显示的地址。")
CODE(unchanged, bad_gateway, "The model returned the text unchanged. Say more exactly what should change.",
    "模型原样返回了文字。请更具体地说明想怎么改。")
DETAILED(unknown_command, bad_request, "There is no such command. docs/api.md lists them.",
    "Stemma 不认识这个操作，请更新它。")
DETAILED(unknown_driver, bad_request, "There is no such driver.", "没有这种模型连接方式。")
CODE(unknown_host, forbidden, "Stemma does not answer under this name. Add it to `host_names` in the config file.",
    "Stemma 不使用这个主机名。请把它加入配置文件的 host_names。")
DETAILED(unknown_model, bad_gateway, "The server does not offer this model. Choose another in Settings.",
    "找不到这个模型。请在设置中另选一个。")
DETAILED(unknown_playbook, bad_request, "This project has no such kind of session.", "这个项目没有这种会话类型。")
DETAILED(unknown_target, bad_request, "There is no such target.", "没有这个移交目标。")
DETAILED(unknown_tool, bad_request, "There is no such tool.", "没有这个工具。")
DETAILED(unreachable, bad_gateway, "Nothing answers at that address.", "连不上服务器。请确认它正在运行，且地址正确。")
CODE(unreadable_reply, bad_gateway, "The model's reply held nothing usable, so nothing was changed. Try again.",
    "模型的回复里没有可用的内容，所以没有任何改动。请重试。")
DETAILED(unusable, bad_request, "The file cannot be imported.", "无法导入这个文件。")
CODE(update_needed, conflict, "A later version of Stemma wrote this. Update Stemma.",
    "这些内容来自更新版本的 Stemma，请先更新。")
CODE(version_not_found, not_found, "This idea or document has no such version. Check its history.", "没有这个版本。")
CODE(weak_password, bad_request, "The password is too short or too long.", "密码至少需要 10 个字符。")
CODE(workflow_not_found, not_found, "There is no such workflow. Check its id.", "没有这次移交的记录。")
CODE(wrong_password, unauthorized,
    "The name or the password is wrong. If you have forgotten it, ask the server's owner for a reset link.",
    "用户名或密码不正确。如果忘记了，请向服务器的所有者索取重置链接。")

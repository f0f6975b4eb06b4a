#include "targets.hpp"

#include <cstdlib>
#include <iostream>
#include <ranges>
#include <source_location>
#include <sstream>

#include <unistd.h>

#include "agent/board_answers.hpp"
#include "agent/task_request.hpp"
#include "agent/tools/tool.hpp"
#include "api/access.hpp"
#include "chapters/answer.hpp"
#include "chapters/plan.hpp"
#include "chapters/word_count.hpp"
#include "cli/claude_code_hook.hpp"
#include "cli/codex_hook.hpp"
#include "cli/connect/settings.hpp"
#include "code/definitions.hpp"
#include "code/word_search.hpp"
#include "comments/mentions.hpp"
#include "compare/anchor.hpp"
#include "compare/merge.hpp"
#include "compare/word_diff.hpp"
#include "context/briefer.hpp"
#include "disk/atomic_files.hpp"
#include "disk/paths.hpp"
#include "drivers/anthropic/reply.hpp"
#include "drivers/claude_cli/output.hpp"
#include "drivers/http/schema_steps.hpp"
#include "drivers/local/gguf.hpp"
#include "drivers/local/runtime_log.hpp"
#include "drivers/openai/chat.hpp"
#include "drivers/openai/ollama_chat.hpp"
#include "drivers/openai/reply.hpp"
#include "drivers/stream/think_tags.hpp"
#include "drivers/tool_arguments.hpp"
#include "drivers/tool_calls.hpp"
#include "drivers/written_calls.hpp"
#include "encoding/utf8.hpp"
#include "export/escape.hpp"
#include "export/exported_file.hpp"
#include "features/composer/typed_paths.hpp"
#include "features/navigation/app_url.hpp"
#include "gate/answer.hpp"
#include "gate/deviation_answer.hpp"
#include "gate/location.hpp"
#include "gate/quote.hpp"
#include "gate/verdict.hpp"
#include "git/commits.hpp"
#include "git/output.hpp"
#include "handoff/issue.hpp"
#include "import/chatgpt_markers.hpp"
#include "import/docx.hpp"
#include "import/foreign_chain.hpp"
#include "import/import_report.hpp"
#include "import/log_check.hpp"
#include "import/prose.hpp"
#include "import/python_pattern.hpp"
#include "import/text_reader.hpp"
#include "import/zip_archive.hpp"
#include "lineage/model_answer.hpp"
#include "lineage/model_edit.hpp"
#include "markdown/idea_list.hpp"
#include "markdown/sections.hpp"
#include "mcp/endpoint.hpp"
#include "mcp/stdio_server.hpp"
#include "memory/adr_writer.hpp"
#include "memory/handoff_record.hpp"
#include "pictures/base64.hpp"
#include "pictures/pasted.hpp"
#include "protocol/progress.hpp"
#include "provenance/code_name.hpp"
#include "references/finder.hpp"
#include "references/signature.hpp"
#include "restore/put_back.hpp"
#include "rules/decide.hpp"
#include "session/document_path.hpp"
#include "session/question.hpp"
#include "session/reply.hpp"
#include "text/model_json.hpp"
#include "text/plain.hpp"
#include "text/sentences.hpp"
#include "text/splice.hpp"
#include "ui/markdown/text.hpp"
#include "workspace/glob.hpp"
#include "workspace/relevance.hpp"
#include "workspace/slug.hpp"

namespace stemma::fuzz {
namespace {

constexpr std::string_view api_key = "sk-fuzz-0123456789abcdefghij";

void require(bool holds, std::source_location at = std::source_location::current()) {
    if (holds) return;
    std::cerr << "A promise is broken at " << at.file_name() << ':' << at.line() << '\n';
    std::abort();
}

void require_utf8(std::string_view text, std::source_location at = std::source_location::current()) {
    require(is_utf8(text), at);
}

/// For readers of which no more is asked than that they come back.
void survive(const auto&... /*results*/) {}

/// As a network might deliver it. The first piece holds any byte order mark.
std::vector<std::string_view> pieces_of(std::string_view input) {
    std::vector<std::string_view> pieces;
    const std::size_t size = 3 + (input.size() / 16);
    for (std::size_t at = 0; at < input.size(); at += size) pieces.push_back(input.substr(at, size));
    return pieces;
}

/// Two texts from one input: its first line, and the rest.
std::pair<std::string, std::string> two_texts(std::string_view input) {
    const std::size_t cut = std::min(input.find('\n'), input.size());
    return {repair_utf8(input.substr(0, cut)), repair_utf8(input.substr(std::min(cut + 1, input.size())))};
}

std::string joined(const std::vector<std::string_view>& pieces) {
    return pieces | std::views::join | std::ranges::to<std::string>();
}

/// The elements of a JSON array, each between `before` and `after`. Any other input stays as it is.
std::string framed(std::string_view input, std::string_view before, std::string_view after) {
    const Json list = parse_json(input).value_or(Json());
    if (!list.is_array()) return std::string(input);
    std::string stream;
    for (const Json& element : list) stream.append(before).append(dump_json(element)).append(after);
    return stream;
}

// ---- Stemma's own formats

void fuzz_json(std::string_view input) {
    const auto json = parse_json(input, 8);
    if (!json) return;
    const Json leaves = json->flatten();
    for (const auto& leaf : leaves.items()) require(std::ranges::count(leaf.key(), '/') <= 8);
    for (const Json& each : *json) {
        if (const auto command = command_from_json(each)) {
            const Json written = command_to_json(*command);
            require(command_to_json(command_from_json(written).value()) == written);
        }
        if (const auto event = event_from_json(each)) {
            const Json written = event_to_json(*event);
            require(event_to_json(event_from_json(written).value()) == written);
        }
        survive(delta_from_json(each), wait_from_json(each), progress_from_json(each), read_question(each));
    }
}

void export_everything(const ExportSource& source) {
    for (const ExportChoice& choice : {ExportChoice{ExportFormat::html},
                                       {ExportFormat::markdown},
                                       {ExportFormat::markdown, ExportPart::ideas},
                                       {ExportFormat::markdown, ExportPart::document}}) {
        std::string bytes;
        if (check_part(choice, source.state)) write_export(choice, source, bytes).finish();
        require_utf8(bytes);
    }
}

/// Whatever a person's commands bring about, its export can be imported.
void fuzz_commands(std::string_view input) {
    SessionState state;
    std::vector<Event> log;
    const CommandContext context{
        {ActorKind::person, "owner"}, {}, [&](Seq seq) { return log.at(seq - 1); }, MemberRole::editor, make_briefer()};
    std::set<AnyId> seen;
    for (const Json& each : parse_json(input).value_or(Json())) {
        const auto command = command_from_json(each);
        if (!command || !seen.insert(command->id).second) continue;
        for (EventPayload& payload : decide(state, *command, context).value_or(EventPayloads{})) {
            log.push_back(
                {format_uuid(1, 1), state.seq + 1, "event", command->id, 0, context.actor, std::move(payload)});
            fold(state, log.back());
        }
    }
    if (!log.empty()) require(check_log(log, {}).has_value());
}

/// Whatever is put back leaves a sound log, with nothing running.
void fuzz_put_back(std::string_view input) {
    const Json json = parse_json(input).value_or(Json());
    std::vector<Event> kept;
    std::vector<RestoreItem> steps;
    for (const Json& each : json.is_array() ? json : member(json, "events")) {
        if (auto step = restore_item_from_json(each)) steps.push_back(std::move(*step));
        if (auto event = event_from_json(each)) kept.push_back(std::move(*event));
    }
    if (check_log(kept, {})) {
        for (const RestoreItem& step : restore_plan(kept).items) {
            if (auto read = restore_item_from_json(restore_item_to_json(step))) steps.push_back(std::move(*read));
        }
    } else {
        for (std::size_t i = 0; i < kept.size(); ++i) {
            for (std::size_t size = 1; size <= std::min<std::size_t>(3, i + 1); ++size) {
                const auto events = std::span(kept).subspan(i + 1 - size, size);
                steps.push_back({.id = format_uuid(i, size), .events = {events.begin(), events.end()}});
            }
        }
    }
    SessionState state;
    std::vector<Event> log;
    const auto append = [&](Event event) {
        event.session_id = format_uuid(1, 1);
        event.seq = state.seq + 1;
        fold(state, log.emplace_back(std::move(event)));
    };
    append({.id = "made again", .payload = SessionCreated{}});
    const CommandContext context{
        {ActorKind::person, "owner"}, {}, [&](Seq seq) { return log.at(seq - 1); }, MemberRole::editor, make_briefer()};
    survive(put_back({state, [](RestoreItem&) { return Result<>(); }, append}, steps, context));
    require(check_log(log, {}).has_value());
    require(state.running_turn() == nullptr && state.tasks.empty() && state.handoffs.empty());
}

// ---- Imported files

void fuzz_import(std::string_view input) {
    const Limits limits;
    TextReader reader(input.starts_with('#') ? "a.md" : "a.json", limits, [&](const FoundSession& found) {
        require_utf8(found.title);
        if (!found.log) return;
        const EventReader& log = found.log->read;
        if (const auto state = check_log(found.log->length, log, limits)) export_everything({*state, log});
    });
    if (reader.feed(input)) survive(reader.finish());
}

Json parsed_in_parts(JsonView view) {
    if (!view.is_array() && !view.is_object()) return view.text().empty() ? view.parse() : Json(view.text());
    Json json = view.is_array() ? Json::array() : Json::object();
    for (const JsonView element : view.elements()) json.push_back(parsed_in_parts(element));
    view.for_each_member([&](const std::string& key, JsonView value) { json[key] = parsed_in_parts(value); });
    return json;
}

void fuzz_splitter(std::string_view input) {
    const auto items_in = [](const std::vector<std::string_view>& pieces) {
        std::vector<Result<Json>> items;
        JsonSplitter splitter(500, 8, [&](const Result<JsonView>& item) {
            items.push_back(item.transform(&JsonView::parse));
            if (item) require(parsed_in_parts(*item) == item->parse());
        });
        const bool is_fed = std::ranges::all_of(pieces, [&](auto piece) { return splitter.feed(piece).has_value(); });
        return std::pair(is_fed && splitter.finish(), items);
    };
    require(items_in(pieces_of(input)) == items_in({input}));
}

void fuzz_decoding(std::string_view input) {
    TextDecoder decoder;
    std::string decoded;
    for (const auto piece : pieces_of(input)) decoded += decoder.decode(piece);
    require(decoded == TextDecoder().decode(input));

    const std::string text = repair_utf8(input);
    require(is_utf8(input) == (text == input));
    for (const std::string& result : {text, normalize_text(text), excerpt(text, 10), one_line(text),
                                      markdown_line(text), printable(input), slugify(text), fit_title(text)})
        require_utf8(result);
}

void fuzz_time(std::string_view input) {
    for (const auto line : split_lines(input)) {
        for (const auto time : {from_iso(line), read_time(line), read_time(parse_json(line).value_or(Json()))}) {
            if (time) require(from_iso(to_iso(*time)) == time);
        }
    }
}

// ---- What people and models write

void fuzz_answers(std::string_view input) {
    std::string text = repair_utf8(input);
    survive(read_verdict(text), read_ideas(text), read_unfinished_ideas(text), read_spec(text), read_gate_answer(text),
            read_tool_input(input), read_replacements(text), read_document(text), read_deviations(text));
    survive(read_proposed_cards(text, text));
    for (const WrittenCell& cell : read_cells(text, {"one", "two"}).items) require(cell.option < 2);
    EvidenceVerifier verifier([&](const std::string& /*path*/) { return text; });
    for (Evidence& evidence : as_claimed({{text, text}})) verifier.verify(evidence);
    if (const auto object = parse_unfinished_json(text)) require(object->is_object());
}

void fuzz_model_markup(std::string_view input) {
    static const std::vector<ToolSpec> tools =
        tool_specs({"read_file", "ask_question", "edit_idea", "record_decision"});
    const std::string text = repair_utf8(input);
    ThinkSplitter splitter;
    for (const std::string_view piece : pieces_of(text)) survive(splitter.add(piece));
    survive(splitter.finish());

    StepReader steps;
    for (const std::string_view piece : pieces_of(text)) survive(steps.add(piece));
    survive(steps.finish({.text = text}));

    const WrittenCalls written = find_written_calls(text, tools);
    require_utf8(written.text);
    require(!written.calls.empty() || written.text == text);
    for (const ToolCall& call : written.calls) survive(fit_call(call, tools));
    for (const ToolSpec& tool : tools) survive(fit_to_schema(text, tool.input_schema));
}

void fuzz_idea_list(std::string_view input) {
    for (const auto& [title, body] : read_idea_list(repair_utf8(input)).ideas) {
        require(is_utf8(title) && is_utf8(body) && !is_blank(title + body));
    }
}

void fuzz_sections(std::string_view input) {
    const auto [heading, text] = two_texts(input);
    for (const Section& each : find_sections(text))
        require(each.begin <= each.body && each.body <= each.end && each.end <= text.size() && is_utf8(each.heading));
    for (const ModelEdit& edit : {ModelEdit{.answer = {"", "New."}, .heading = heading, .is_document = true},
                                  ModelEdit{.answer = {"", heading}, .is_document = true},
                                  ModelEdit{.answer = {"", text}, .passage = find_passage(text, heading, 0)}})
        require_utf8(check_model_edit({"", text}, edit).value_or(CheckedEdit{}).content.body);
    require_utf8(document_title(text, ""));
    require(locate(text, heading).value_or(0) <= split_lines(text).size());
    if (const auto quoted = find_quote(text, heading))
        require(quoted->begin < quoted->end && quoted->end <= text.size());
    survive(issue_from({heading, text}));
    survive(issue_in_record("# Handoff: " + heading + '\n' + text));
}

void fuzz_references(std::string_view input) {
    const std::string text = repair_utf8(input);
    if (const auto name = CodeName::read(text.substr(0, text.find('\n')))) std::ignore = name->is_in_decision(text);
    std::size_t end = 0;
    for (const Reference& each : find_references(text).references) {
        require(end <= each.place.begin && each.place.of(text) == each.text && is_utf8(each.text));
        require(each.first_line <= each.last_line && !(each.path + each.name).empty());
        survive(fits_parameters(each.arguments, split_arguments(each.text)));
        end = each.place.end;
    }
}

void fuzz_code(std::string_view input) {
    const code::Language& language = code::all_languages()[input.size() % code::all_languages().size()];
    for (const code::Definition& each : code::parse_definitions(input, language).definitions)
        require(each.place.end <= input.size() && each.line <= each.end_line);
    const code::WordSearch search({"a", "a.b", "def"}, {"name"});
    code::Vocabulary vocabulary;
    for (const code::Hit& hit : search.find(input, language, &vocabulary)) require(hit.line <= input.size());
}

void fuzz_edits(std::string_view input) {
    auto [before, after] = two_texts(input);
    require(joined(split_sentences(after)) == after && joined(split_words(after)) == after);
    require(merge_text(before, before, after) == after);
    require_utf8(outline_merge(before, after, after + before).agreed);
    const Alignment alignment(before, after);
    require(apply_changes(before, std::vector<Change>(alignment.changes().begin(), alignment.changes().end())) ==
            after);
    for (const std::string_view sentence : split_sentences(before) | std::views::take(20))
        require_utf8(carry(alignment, place_of(sentence, before)).place.of(after));
    for (const DiffRun& run : diff_words(before, after)) require_utf8(run.text);
    const Splice splice = splice_between(before, after);
    apply_splice(before, splice);
    require(before == after && is_utf8(splice.middle));
}

void check_blocks(const std::vector<markdown::Block>& blocks) {
    for (const markdown::Block& block : blocks) {
        const auto fits = [&](markdown::Range range) {
            return range.begin <= range.end && range.end <= block.text.size() && is_utf8(range.of(block.text));
        };
        require(is_utf8(block.text) && std::ranges::all_of(block.cells, fits));
        for (const auto& run : block.runs) require(fits(run.range) && run.link < std::ssize(block.links));
        for (const auto& link : block.links) {
            const std::string address = ascii_lower(link.address);
            require(fits(link.range) &&
                    (address.starts_with("http") || address.starts_with("mailto:") || address.starts_with('#')));
        }
        require(std::ranges::all_of(block.insets, fits, &markdown::Inset::range));
    }
}

void fuzz_markdown(std::string_view input) {
    const std::string text = repair_utf8(input);
    check_blocks(markdown::parse(text, markdown::Syntax::document).blocks);
    const auto [page, map] = markdown::parse_mapped(text, markdown::Syntax::page);
    check_blocks(page.blocks);
    for (const auto& [block, range] : map.ranges_of({0, text.size()})) {
        require(block < page.blocks.size() && range.end <= page.blocks[block].text.size());
        require(map.with_paired_markup(map.source_of(block)).end <= text.size());
    }
    require_utf8(as_markdown(text));
    markdown::Text growing;
    for (const std::size_t thirds : {1, 2, 3}) {
        growing.update({.text = std::string_view(text).substr(0, text.size() * thirds / 3), .is_growing = true});
        check_blocks(growing.blocks());
    }
}

void fuzz_paths(std::string_view input) {
    const auto [pattern, path] = two_texts(input);
    if (const auto glob = Glob::parse(pattern)) survive(glob->matches(path));
    survive(parse_path(pattern), parse_base_url(pattern), document_type(pattern), is_uuid(pattern));
    survive(host_name_in(input), is_loopback(input));
}

// ---- What providers send

void fuzz_framing(std::string_view input) {
    EventSplitter splitter;
    std::vector<std::string> events;
    TextJoiner joiner;
    ImportAnswer answer;
    for (const auto piece : pieces_of(input)) {
        std::ranges::move(splitter.add(piece), std::back_inserter(events));
        require_utf8(joiner.add(piece));
        answer.feed(piece);
    }
    require(events == EventSplitter().add(input));
    require_utf8(repair_split_text(input));
    survive(parse_split_json(input), answer.finish("a.json"));
}

void fuzz_key_mask(std::string_view input) {
    const auto [before, after] = two_texts(input);
    const std::string text = before + std::string(api_key) + after;
    KeyMask mask(api_key);
    std::string shown;
    for (const auto piece : pieces_of(text)) shown += mask.add(piece);
    require(!shown.contains(api_key) && !mask_key(text, api_key).contains(api_key));
    const std::array keys{std::string(api_key)};
    require(!failure::explain(failure::read_provider_error(400, text), keys).error().message.contains(api_key));
}

void check_shown(std::string_view text) { require(is_utf8(text) && !text.contains(api_key)); }

void read_reply(StreamReader&& reader, std::string_view input) {
    const std::string stream = framed(input, "data: ", "\n\n");
    if (!reader.add_document(input))
        survive(std::ranges::all_of(pieces_of(stream), [&](auto piece) { return reader.add_stream(piece); }));
    if (const auto step = reader.finish(); !step) require(!step.error().message.contains(api_key));
}

void fuzz_openai(std::string_view input) {
    read_reply(openai::ReplyReader({check_shown, check_shown}, std::string(api_key)), input);
}

void fuzz_responses(std::string_view input) {
    read_reply(std::move(*openai::responses_protocol()->reader({check_shown, check_shown}, std::string(api_key))),
               input);
}

void fuzz_anthropic(std::string_view input) {
    read_reply(anthropic::ReplyReader({check_shown, check_shown}, std::string(api_key)), input);
}

void fuzz_claude_cli(std::string_view input) {
    struct Listener final : TurnListener {
        void start_step() override {}
        void add_reasoning(std::string_view text) override { require_utf8(text); }
        void add_text(std::string_view text) override { require_utf8(text); }
        void discard_text() override {}
        ToolResult call_tool(const ToolCall& /*call*/) override { return {}; }
    } listener;
    claude_cli::OutputReader reader(listener, true);
    reader.add(framed(input, "", "\n"));
    if (reader.has_ended()) survive(reader.outcome(1, {}), reader.resume_id());
}

void fuzz_hook(std::string_view input) {
    const auto request = read_hook_request(input);
    if (!request) return;
    const Json decided = hook_decision(*request, {PlanStatus::approved, "", "Edited", true});
    require(member(member(member(decided, "hookSpecificOutput"), "decision"), "updatedInput").is_object());
    require(!plan_title(request->plan).empty());
}

void fuzz_mcp(std::string_view input) {
    McpEndpoint endpoint;
    const McpEndpoint::Grant grant(endpoint, {{{"read_file"}}, [](const ToolCall&) { return ToolResult(); }});
    const auto reply = endpoint.handle(grant.token(), input);
    require(reply.body.empty() || Json::accept(reply.body));
}

void fuzz_picture(std::string_view input) {
    PastedPicture picture{{}, to_base64(input)};
    require(from_base64(picture.data) == input);
    survive(from_base64(input), pasted_files_in(input));
    if (!inspect(picture)) return;
    require(pasted_files_in(picture_link(picture)) == std::vector{picture.file});
    require(check_message_pictures(std::vector<PictureRef>{picture}).has_value());
}

void fuzz_mcp_lines(std::string_view input) {
    std::istringstream lines{std::string(input)};
    std::stringstream answers;
    serve_mcp(lines, answers,
              [](const McpCaller&) { return McpTools{{{"read_file"}}, [](const ToolCall&) { return ToolResult(); }}; });
    for (std::string line; std::getline(answers, line);) require(Json::accept(line));
    std::istringstream transcript{std::string(input)};
    survive(plan_in_transcript(transcript, "1"));
}

void fuzz_settings(std::string_view input) {
    const SettingPath path{"mcp", "stemma", "command"};
    for (const SettingsSyntax* syntax : {&json_syntax, &jsonc_syntax, &toml_syntax}) {
        try {
            Settings settings(*syntax, std::string(input));
            settings.set(path, "stemma");
            require(Settings(*syntax, settings.text()).at(path) == "stemma");
            settings.remove({"mcp", "stemma"});
            require(Settings(*syntax, settings.text()).at(path).is_null());
        } catch (const std::runtime_error& refusal) {
            survive(std::string(refusal.what()));
        }
    }
}

void fuzz_headers(std::string_view input) {
    static const Limits limits;
    // A store reads through connections of its own, so it cannot be kept in memory.
    static const TemporaryPath file(std::filesystem::temp_directory_path() / fmt::format("stemma-fuzz-{}", getpid()));
    static Store store(file.path());
    static Team team(store, limits);
    static const Access access({"token", {"127.0.0.1", 1}, {}, {{"127.0.0.1"}, "X-User"}}, team);
    RequestInfo visit{"127.0.0.1"};
    for (const std::string_view line : split_lines(input)) {
        const std::size_t colon = line.find(':');
        visit.headers.emplace(line.substr(0, colon), line.substr(colon + 1));
    }
    survive(access.check_site(visit), access.client_address(visit), access.sign_out(visit));
    if (const auto caller = access.identify(visit)) require(!caller->owns_relay() || input.contains("token"));
}

std::filesystem::path as_file(std::string_view input) {
    static const std::unique_ptr<FILE, int (*)(FILE*)> file(std::tmpfile(), std::fclose);
    const int number = fileno(file.get());
    require(ftruncate(number, 0) == 0 && pwrite(number, input.data(), input.size(), 0) == std::ssize(input));
    return "/dev/fd/" + std::to_string(number);
}

void fuzz_zip(std::string_view input) {
    const auto archive = ZipArchive::open(as_file(input));
    if (!archive) return;
    for (const ZipArchive::Member& each : archive->members())
        survive(archive->read(each, [](std::string_view) { return Result<>(); }));
}

/// The input is each of the file's parts at once.
void fuzz_docx(std::string_view input) {
    const auto book = read_docx([&](const std::string& /*path*/) { return Result<std::string>(input); }, "a.docx", {});
    for (const Content& chapter : book.value_or(Book{}).chapters) require_utf8(chapter.body);
}

void fuzz_chapters(std::string_view input) {
    const std::string text = normalize_text(repair_utf8(input));
    for (const PlannedChapter& each : planned_chapters(text)) {
        require_utf8(each.title);
        require(each.place.begin < each.place.end && each.place.end <= text.size());
    }
    require(count_words(text) <= 2 * text.size());
    require_utf8(as_chapter(text, "", 1));
    for (const std::string& markdown : {text, plain_text_markdown(text)}) {
        for (const Content& chapter : split_book(markdown, "a.md").chapters) require_utf8(chapter.body);
    }
}

void fuzz_local_runtime(std::string_view input) {
    std::istringstream file{std::string(input)};
    const local::ModelFacts payloads = local::read_model_facts(file);
    require(input.contains(payloads.architecture) && input.contains(payloads.chat_template));

    local::RuntimeLog log;
    openai::OllamaStream stream;
    for (const auto piece : pieces_of(input)) {
        log.add(piece);
        const std::string events = stream.add(piece);
        require(events.empty() || (events.starts_with("data: ") && events.ends_with("\n\n")));
    }
    require(!log.kernels().empty());
}

void fuzz_git(std::string_view input) {
    for (const ListedPath& listed : read_file_list(input)) require(!listed.path.empty());
    for (const std::string& object : read_object_batch(input)) require(input.contains(object));
    survive(read_tree_names(input, 20));
    survive(read_changes(input));
    survive(read_blame(input));
    survive(read_commits(input, "a/"));
}

void fuzz_relevance(std::string_view input) {
    SearchTerms::Weights weights;
    weights.fill(1);
    require_utf8(best_excerpt(input, SearchTerms(repair_utf8(input.substr(0, input.find('\n')))), weights, 40).text);
}

void fuzz_chatgpt_text(std::string_view input) {
    const std::string text = repair_utf8(input);
    LeftOut left_out;
    require_utf8(without_chatgpt_markers(text, Json(), left_out));
    std::string_view rest = text;
    const std::string pattern(take_field(rest, '\n'));
    const std::string replacement(take_field(rest, '\n'));
    require_utf8(replace_python_matches(std::string(rest), pattern, replacement, true).value_or(""));
}

void fuzz_typing(std::string_view input) {
    survive(app::format_app_url(app::parse_app_url(input)));
    for (const std::string_view path : app::typed_paths(input)) require(input.contains("@" + std::string(path)));
}

void fuzz_mentions(std::string_view input) {
    const std::vector<std::string> members{"ann", "Ann Lee", "梅"};
    for (const auto& [place, name] : find_mentions(input, members))
        require(ascii_lower(place.of(input)).ends_with(ascii_lower(name)));
}

void fuzz_adr(std::string_view input) {
    const std::string text = repair_utf8(input);
    const std::array names{text.substr(0, text.find('\n'))};
    require(next_adr_name(names, "a", "2026-01-31") != names.front());
    for (const StandingDecision& each : read_handoff_decisions("f", "f/handoff.md", text)) require_utf8(each.text);
    const auto adr = read_adr("adr/0001-a.md", text);
    if (!adr) return;
    for (StandingDecision each : decisions_in(std::array{*adr})) {
        require(!each.text.contains('\n'));
        require_utf8(line_of(each));
        each.id = derive_id("a", "b");
        const auto written = read_adr("adr/0002-a.md", write_adr(each, {}, "0002-a.md", &*adr));
        require(written && written->written_for == each.id);
    }
}

constexpr auto targets = std::to_array<Target>({
    {"json", fuzz_json, 2500},
    {"commands", fuzz_commands, 4000},
    {"put_back", fuzz_put_back, 20000},
    {"import", fuzz_import, 20000},
    {"splitter", fuzz_splitter, 1200},
    {"decoding", fuzz_decoding, 100},
    {"time", fuzz_time, 80},
    {"answers", fuzz_answers},
    {"model_markup", fuzz_model_markup},
    {"idea_list", fuzz_idea_list},
    {"sections", fuzz_sections},
    {"references", fuzz_references},
    {"code", fuzz_code, 600},
    {"edits", fuzz_edits},
    {"markdown", fuzz_markdown},
    {"picture", fuzz_picture, 200},
    {"paths", fuzz_paths, 100},
    {"framing", fuzz_framing, 200},
    {"key_mask", fuzz_key_mask, 100},
    {"openai", fuzz_openai, 1000},
    {"responses", fuzz_responses, 1200},
    {"anthropic", fuzz_anthropic, 1600},
    {"claude_cli", fuzz_claude_cli, 1200},
    {"local_runtime", fuzz_local_runtime},
    {"hook", fuzz_hook},
    {"mcp", fuzz_mcp},
    {"mcp_lines", fuzz_mcp_lines},
    {"settings", fuzz_settings},
    {"headers", fuzz_headers},
    {"zip", fuzz_zip, 1000},
    {"docx", fuzz_docx, 3000},
    {"chapters", fuzz_chapters},
    {"git", fuzz_git, 400},
    {"relevance", fuzz_relevance, 400},
    {"chatgpt_text", fuzz_chatgpt_text, 400},
    {"typing", fuzz_typing, 200},
    {"adr", fuzz_adr, 600},
    {"mentions", fuzz_mentions, 200},
});

}  // namespace

std::span<const Target> all_targets() { return targets; }

}  // namespace stemma::fuzz

#include <algorithm>
#include <ranges>
#include <utility>

#include "features/decisions/words.hpp"
#include "features/references/references.hpp"
#include "features/versions/version_labels.hpp"
#include "features/versions/words.hpp"
#include "features/why/catch_up.hpp"
#include "features/why/links.hpp"
#include "features/why/why.hpp"
#include "features/why/words.hpp"
#include "markdown/parse.hpp"
#include "provenance/unwrapped.hpp"
#include "text/plain.hpp"

namespace stemma::app {
namespace {

constexpr std::size_t max_shown_bytes = 700;

void list_choices(SentenceQuestion& question, const Content& text) {
    constexpr std::size_t most = 200;
    question.choices = {std::string(ui::title_or_untitled(text.title))};
    question.offsets = {std::nullopt};
    for (const Passage place : Unwrapped(text.body).sentences()) {
        if (question.choices.size() > most) break;
        question.choices.push_back(node_label(one_line(place.of(text.body))));
        question.offsets.emplace_back(place.begin);
    }
}

/// Without its markup, unless that is all there is to it.
std::string as_read(std::string_view source) {
    std::string text;
    for (const markdown::Block& block :
         markdown::parse(whole_characters(source, 2 * max_shown_bytes), markdown::Syntax::document).blocks)
        ui::append_item(text, " ", block.text);
    return is_blank(text) ? std::string(source) : one_line(text);
}

void answer_question(SentenceQuestion& question, const ProvenanceBuilder& confirmed, const OpenSession& open,
                     const Artifact& artifact, const Version& version) {
    if (!question.asked.offset && question.choices.empty()) list_choices(question, open.content_of(artifact, version));
    std::optional<ProvenanceBuilder> ahead;
    for (const Event& event : open.events_after(open.confirmed_seq()))
        (ahead ? *ahead : ahead.emplace(confirmed)).add(event);
    question.answer = explain_sentence({open.state, ahead ? *ahead : confirmed, open.reader()}, artifact, version,
                                       question.asked.offset);
    if (!question.asked.offset || open.state.find_document(artifact.id) == nullptr) return;
    question.answer->sentence = as_read(question.answer->sentence);
    for (WhyStep& step : question.answer->steps) {
        // If only the markup changed, that is what there is to see.
        if (std::string read = as_read(step.replaced); read != question.answer->sentence)
            step.replaced = std::move(read);
    }
}

class AnswerView {
public:
    AnswerView(const PaneContext& ctx, SentenceQuestion& question) : ctx_(ctx), question_(question) {}

    /// Whether a link was followed.
    [[nodiscard]] bool has_left() const { return has_left_; }

    void show(const WhyAnswer& answer) {
        if (question_.choices.empty()) {
            ui::card(ui_, ui::quiet_card,
                     [&] { ui::text(ui_, excerpt(answer.sentence, max_shown_bytes), {.style = ui::type::body}); });
        }
        for (const WhyStep& each : answer.steps) {
            if (&each == &answer.steps.front()) {
                step(each);
                continue;
            }
            ui::divider(ui_);
            ui::group(ui_, words_.before, [&] { ui_.column({.gap = ui::space::lg}, [&] { step(each); }); });
        }
    }

private:
    void link(const LinkRow& row, const Actions& actions) {
        if (!link_row(ui_, row)) return;
        has_left_ = true;
        ctx_.actions.insert(ctx_.actions.end(), actions.begin(), actions.end());
    }

    void link(const LinkRow& row, const ProvenanceNode& node) { link(row, open_node(ctx_.sync, node)); }

    template <typename T>
    void section(Phrase title, const std::vector<T>& items, void (AnswerView::*show_item)(const T&),
                 bool* shows_all = nullptr) {
        constexpr std::size_t shown_at_first = 4;
        const bool is_cut = shows_all != nullptr && items.size() > shown_at_first + 1;
        const std::size_t count = is_cut && !*shows_all ? shown_at_first : items.size();
        titled_group(ui_, title, [&] {
            if (items.empty()) ui::text(ui_, words_.not_recorded, ui::muted_text);
            for (const T& item : items | std::views::take(count)) (this->*show_item)(item);
            if (is_cut && ui::disclosure(ui_, ui::format(words_.more, {items.size() - shown_at_first}), *shows_all))
                *shows_all = !*shows_all;
        });
    }

    void step(const WhyStep& step) {
        const NodeTarget& target = step.version.opens;
        const Artifact* artifact = session_.find_artifact(target.artifact_id);
        const Version* version = artifact == nullptr ? nullptr : artifact->graph.find(target.version_id);
        if (version == nullptr) return;
        titled_group(ui_, words_.roles.at(std::to_underlying(step.role)), [&] {
            const std::string_view elsewhere =
                artifact->id == question_.asked.artifact_id ? "" : ui::title_or_untitled(version->title);
            link({icon_of(*version), describe_version(*version, ctx_.sync.account.name),
                  dotted({elsewhere, version_name(artifact->graph, *version), time_of(ui_, *version)})},
                 step.version);
        });
        if (!version->parents.empty()) {
            titled_group(ui_, words_.replaced, [&] {
                if (step.replaced.empty()) return ui::text(ui_, words_.added, ui::muted_text);
                ui::text(ui_, excerpt(step.replaced, max_shown_bytes));
            });
        }
        section(words_.asked_by, step.asked_by, &AnswerView::asker);
        const bool is_by_model = version->transform.type == Author::llm;
        if (is_by_model) section(words_.in_turn, step.in_turn, &AnswerView::choice);
        if (!step.standing.empty())
            section(words_.standing, step.standing, &AnswerView::choice, &question_.shows_all_standing);
        if (is_by_model) section(words_.read, step.read, &AnswerView::reading, &question_.shows_all_read);
    }

    [[nodiscard]] std::string caption(std::string_view what, const ProvenanceNode& node) const {
        const bool is_own = node.by.name == relay_owner && ctx_.sync.account.name == relay_owner;
        const std::string_view name = is_own ? ui::words<VersionWords>().you : std::string_view(node.by.name);
        return dotted({what, name, node.seq == 0 ? "" : time_of(ui_, {.at = node.at})});
    }

    void asker(const ProvenanceNode& node) {
        const auto show = [&](ui::Icon icon, std::string_view what) {
            const bool has_document = node.kind == NodeKind::request && !node.opens.message_id.empty();
            const std::string_view unlabelled = has_document ? words_.write_document : what;
            link({icon, node.label.empty() ? unlabelled : node.label, caption(what, node)}, node);
        };
        switch (node.kind) {
            case NodeKind::comment: return show(ui::Icon{"message-square-text"}, words_.comment);
            case NodeKind::finding: return show(ui::Icon{"triangle-alert"}, ui::format(words_.finding, {node.number}));
            case NodeKind::sign_off: return show(ui::Icon{"message-square-text"}, words_.sign_off);
            case NodeKind::request: return show(ui::Icon{"quote"}, words_.request);
            default: return show(ui::Icon{"message-square"}, words_.message);
        }
    }

    void verdict(const ProvenanceNode& node, std::string_view said) {
        LinkRow row{ui::Icon{"circle-dashed"}, node.label, said, ui::color::warning};
        if (node.status == NodeStatus::chosen) row = {ui::Icon{"check"}, node.label, said, ui::color::success};
        if (node.status == NodeStatus::rejected) row = {ui::Icon{"x"}, node.label, said, ui::color::danger};
        link(row, node);
    }

    void choice(const WhyChoice& choice) {
        if (choice.question)
            link({ui::Icon{"circle-question-mark"}, choice.question->label, words_.question}, *choice.question);
        for (const ProvenanceNode& option : choice.options) {
            const bool is_taken = option.status == NodeStatus::chosen;
            verdict(option, is_taken ? caption(words_.option_taken, option) : std::string(words_.option_rejected));
        }
        for (const ProvenanceNode& decision : choice.decisions) {
            const auto kind =
                static_cast<std::size_t>(std::to_underlying(decision.status) - std::to_underlying(NodeStatus::chosen));
            std::string_view since;
            if (decision.fate != NodeFate::stands)
                since = decision.fate == NodeFate::removed ? words_.removed : words_.superseded;
            verdict(decision, dotted({ui::words<DecisionWords>().kinds.at(kind), since}));
        }
    }

    void reading(const WhyReading& reading) {
        const Artifact* artifact = session_.find_artifact(reading.version.artifact_id);
        if (artifact == nullptr) return file(reading);
        const Version* version = artifact->graph.find(reading.version.version_id);
        if (version == nullptr) return;
        const bool is_card = session_.find_idea(artifact->id) != nullptr;
        link({is_card ? ui::Icon{"lightbulb"} : ui::Icon{"file-text"}, ui::title_or_untitled(reading.label),
              version_name(artifact->graph, *version)},
             ProvenanceNode{.kind = NodeKind::version, .opens = {ctx_.sync.open->id, {}, artifact->id, version->id}});
    }

    /// Code opens beside a document, for an editor. Anyone else is taken to the reply that read it, which is
    /// also the only place where an example's code exists.
    void file(const WhyReading& reading) {
        const Document* document = session_.find_document(question_.asked.artifact_id);
        if (document == nullptr && !session_.documents.empty()) document = &session_.documents.back();
        Actions actions;
        if (document != nullptr && ctx_.sync.may_edit() && !ctx_.sync.is_offline() && !session_.is_example) {
            ResolvedReference reference{{.text = reading.label, .path = reading.label}, ReferenceStatus::found};
            reference.targets.push_back({reading.label, std::max(reading.line, 1UZ)});
            actions.push_back(OpenReference{ctx_.sync.open->id, document->id, std::move(reference)});
        } else if (!reading.reply_id.empty()) {
            actions.push_back(ShowMessage{reading.reply_id});
        }
        link({ui::Icon{"file-code"}, reading.label, reading.is_earlier ? words_.earlier_turn : std::string_view(),
              ui::color::muted, !actions.empty()},
             actions);
    }

    const PaneContext& ctx_;
    ui::Ui& ui_ = ctx_.ui;
    const SessionState& session_ = ctx_.sync.open->state;
    SentenceQuestion& question_;
    const WhyWords& words_ = ui::words<WhyWords>();
    bool has_left_ = false;
};

/// Returns the index of the one that was picked.
std::optional<std::size_t> sentence_choices(ui::Ui& ui, const SentenceQuestion& question) {
    const auto current = std::ranges::find(question.offsets, question.asked.offset) - question.offsets.begin();
    return ui::option_list(ui, ui::words<WhyWords>().sentences, question.choices, ui::Icon{"text"},
                           static_cast<std::size_t>(current));
}

}  // namespace

void why_dialog(const PaneContext& ctx, WhyState& state) {
    if (!state.sentence || !ctx.sync.has_ready_session()) return;
    ui::Ui& ui = ctx.ui;
    const auto& words = ui::words<WhyWords>();
    const OpenSession& open = *ctx.sync.open;
    SentenceQuestion& question = *state.sentence;
    const Artifact* artifact = open.state.find_artifact(question.asked.artifact_id);
    const Version* version = artifact == nullptr ? nullptr : artifact->graph.find(question.asked.version_id);
    if (version != nullptr && !question.answer) {
        if (open.has_whole_log() && catch_up(state.builder, open))
            answer_question(question, state.builder, open, *artifact, *version);
        if (!question.answer && open.has_whole_log()) ui.request_frame();
    }

    AnswerView view(ctx, question);
    std::optional<std::size_t> picked;
    const bool dismissed = ui::dialog(ui, words.why, {.width = 600}, [&] {
        if (const auto index = sentence_choices(ui, question)) picked = index;
        if (question.answer) return view.show(*question.answer);
        version == nullptr ? ui::text(ui, words.not_saved, ui::muted_text) : ui::spinner(ui, words.reading);
    });
    if (picked) {
        question.asked.offset = question.offsets[*picked];
        question.answer.reset();
        // Under a long list the answer would be out of sight.
        constexpr std::size_t most_kept = 6;
        if (question.asked.offset && question.choices.size() > most_kept) question.choices.clear();
        ui.request_frame();
    }
    if (dismissed || view.has_left()) state.sentence.reset();
}

}  // namespace stemma::app

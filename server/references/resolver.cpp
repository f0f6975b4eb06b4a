#include "references/resolver.hpp"

#include <algorithm>
#include <future>

#include "references/document_history.hpp"
#include "references/finder.hpp"
#include "references/lookup.hpp"
#include "references/removals.hpp"
#include "references/words.hpp"
#include "system/parallel.hpp"
#include "text/plain.hpp"

namespace stemma::references {
namespace {

/// One document under a check.
struct Subject {
    const DocumentToCheck* document;
    std::string folder;
    FoundReferences found;
    std::vector<std::size_t> claims;  ///< For each reference.
    std::map<std::string, const ResolvedReference*> stored;
    DocumentHistory history;
    std::string base;
};

/// What a document says, however many times it says it.
struct Claim {
    const Subject* subject;
    const Reference* reference;
    Sighting now;
    Sighting before;
    std::string before_at;  ///< A commit.
    ReferenceStatus status = ReferenceStatus::absent;
    std::optional<ReferenceRemoval> removal;
};

Sighting look(const CodeIndex& index, State state, const Claim& claim) {
    const bool is_symbol = claim.reference->kind == ReferenceKind::symbol;
    return (is_symbol ? look_for_symbol : look_for_path)(index, state, *claim.reference, claim.subject->folder);
}

/// `Host` and `FINAL`, as opposed to `hold_night`, `HoldNight` and `Client.send`.
bool is_one_word(const Reference& symbol) {
    const std::string_view rest = std::string_view(symbol.name).substr(1);
    return symbol.owner.empty() && !symbol.name.contains('_') &&
           (std::ranges::none_of(rest, is_ascii_upper) || std::ranges::none_of(symbol.name, is_ascii_lower));
}

/// What the project never had cannot be gone from it: a file that the code only spelt, a name that a test only used, or
/// an ordinary word in a longer string.
void forget_mere_spelling(const Claim& claim, Sighting& before) {
    if (before.targets.empty() || !is_lost(before, claim.now)) return;
    const std::string& path = before.targets.front().path;
    const code::Language* language = code::language_of(path);
    const bool is_parsed_test = code::is_test_path(path) && language != nullptr && language->grammar != nullptr;
    const bool is_symbol = claim.reference->kind == ReferenceKind::symbol;
    const bool is_spelt = before.proof == ReferenceProof::text && (!is_symbol || is_one_word(*claim.reference));
    if (is_spelt || (is_symbol && is_parsed_test && before.proof < ReferenceProof::definition)) before = claim.now;
}

/// Also if what is there now may be only a namesake.
bool may_be_gone(const Claim& claim) {
    const bool is_unsure =
        claim.now.proof == ReferenceProof::likely || claim.now.mismatch == MismatchReason::other_file;
    return claim.status != ReferenceStatus::gone &&
           (claim.now.proof <= ReferenceProof::text || (is_unsure && !claim.reference->is_tentative));
}

/// A word that may be plain English, or a choice such as `and/or`, counts only on firm proof.
bool is_reported(const Claim& claim) {
    if (!claim.reference->is_tentative) return true;
    const bool is_symbol = claim.reference->kind == ReferenceKind::symbol;
    if (claim.status == ReferenceStatus::gone)
        return claim.before.proof >= (is_symbol ? ReferenceProof::definition : ReferenceProof::likely);
    return claim.now.proof > ReferenceProof::text;
}

class Check {
public:
    Check(Project project, std::span<const DocumentToCheck> documents)
        : project_(std::move(project)), subjects_(documents.size()) {
        for_each_in_parallel(documents.size(), [&](std::size_t at) {
            const DocumentToCheck& document = documents[at];
            subjects_[at] = {&document, std::filesystem::path(document.path).parent_path(),
                             find_references(document.text, document.path)};
        });
        Wanted wanted;
        for (Subject& subject : subjects_) add_claims(subject, wanted);
        index_.emplace(project_, wanted);
    }

    Result<CheckReport> run(const std::string& since) {
        auto bases = std::async(std::launch::async, [&] { return find_bases(since); });
        const auto read = claims_.empty() ? Result<>() : index_->read_working_tree(true);
        return bases.get()
            .and_then([&] { return read; })
            .and_then([&] { return compare_with_bases(); })
            .and_then([&] { return compare_with_earlier_commits(); })
            .and_then([&] { return explain(); })
            .and_then([&]() -> Result<CheckReport> {
                if (project_.stop.stop_requested()) return refuse(ErrorCode::stopped);
                return report();
            });
    }

private:
    void add_claims(Subject& subject, Wanted& wanted) {
        std::map<std::string, std::size_t> numbers;
        for (const Reference& reference : subject.found.references) {
            const std::string key =
                claim_key(reference) + (reference.is_tentative ? "?" : "") + (reference.is_said_defined ? "!" : "");
            const auto [known, is_new] = numbers.try_emplace(key, claims_.size());
            subject.claims.push_back(known->second);
            if (!is_new) continue;
            claims_.push_back({&subject, &reference});
            want_path(wanted, reference, subject.folder);
            want_symbol(wanted, reference);
        }
        if (!subject.document->base) return;
        for (const ResolvedReference& each : subject.document->base->references)
            subject.stored.emplace(claim_key(each), &each);
    }

    Result<> find_bases(const std::string& since) {
        const Commits* commits = project_.commits;
        const auto chosen = since.empty() || commits == nullptr ? "" : commits->resolve(since);
        if (!chosen) return propagate(chosen);
        if (!since.empty() && chosen->empty()) {
            return refuse(ErrorCode::not_fetched, "This project has no commit called " + printable(since) +
                                                      ". If the clone is shallow, run `git fetch --unshallow`.");
        }
        if (commits == nullptr) return {};
        std::map<std::string, std::string_view> texts;
        for (Subject& subject : subjects_) {
            const auto& [path, text, stored] = *subject.document;
            // A stored commit may have been rebased away. The stored hashes then stand alone.
            const auto base = stored && !stored->commit.empty() ? commits->resolve(stored->commit)
                              : stored                          ? ""
                                                                : chosen;
            if (!base) return propagate(base);
            subject.base = *base;
            if (!stored && since.empty() && !path.empty() && !path.starts_with('/')) texts.emplace(path, text);
        }
        return read_histories(*commits, texts).transform([&](const std::map<std::string, DocumentHistory>& histories) {
            for (Subject& subject : subjects_) {
                const auto history = histories.find(subject.document->path);
                if (history == histories.end() || subject.document->base) continue;
                subject.history = history->second;
                subject.base = subject.history.base;
            }
        });
    }

    void for_each_claim(const std::function<void(Claim&)>& work) {
        for_each_in_parallel(claims_.size(), [&](std::size_t at) {
            if (!project_.stop.stop_requested()) work(claims_[at]);
        });
    }

    Result<> compare_with_bases() {
        std::vector<std::string> bases;
        for (const Subject& subject : subjects_) {
            if (!subject.claims.empty()) bases.push_back(subject.base);
        }
        return index_->add_commits(bases).transform(
            [&] { for_each_claim([&](Claim& claim) { compare_with_base(claim); }); });
    }

    void compare_with_base(Claim& claim) const {
        const Subject& subject = *claim.subject;
        const State base = index_->state_of(subject.base);
        claim.now = look(*index_, working_tree, claim);
        claim.before_at = subject.base;
        if (const auto stored = subject.stored.find(claim_key(*claim.reference)); stored != subject.stored.end()) {
            claim.before = sighting_in(*stored->second);
            if (stored->second->status == ReferenceStatus::gone) claim.before_at = stored->second->was_at;
        } else {
            claim.before = base == working_tree ? claim.now : look(*index_, base, claim);
            // It was written since the verdict, so it cannot have been planned then.
            if (subject.document->base && !is_lost(claim.before, claim.now)) claim.before = claim.now;
        }
        forget_mere_spelling(claim, claim.before);
        claim.status = has_only_a_namesake(claim, claim.before, base) ? ReferenceStatus::gone
                                                                      : status_between(claim.before, claim.now);
        // A plain word that many things are called says nothing about any one of them.
        if (claim.status == ReferenceStatus::changed && claim.reference->is_tentative && claim.now.targets.size() > 1)
            claim.status = ReferenceStatus::found;
    }

    /// It has left its file, and the one that is defined elsewhere was there all along.
    [[nodiscard]] bool has_only_a_namesake(const Claim& claim, const Sighting& before, State base) const {
        if (claim.now.mismatch != MismatchReason::other_file || before.mismatch != MismatchReason::none ||
            before.proof != ReferenceProof::definition || base == working_tree)
            return false;
        return std::ranges::all_of(claim.now.targets, [&](const ReferenceTarget& target) {
            return std::ranges::any_of(index_->files_with(claim.reference->name), [&](const Posting& each) {
                return each.hit.may_define && each.file->path == target.path && index_->shows(*each.file, base);
            });
        });
    }

    /// The commits at which the document made this claim, the newest first.
    [[nodiscard]] static std::vector<std::string> earlier_commits(const Claim& claim) {
        std::vector<std::string> commits;
        if (!may_be_gone(claim) || claim.subject->found.is_history) return commits;
        const Reference& reference = *claim.reference;
        const std::string_view written =
            reference.kind == ReferenceKind::symbol
                ? std::string_view(reference.name)
                : std::string_view(reference.text).substr(0, reference.text.find_first_of(":#"));
        for (const auto& [commit, text] : claim.subject->history.revisions) {
            if (commit != claim.subject->base && text.contains(written)) commits.push_back(commit);
        }
        return commits;
    }

    Result<> compare_with_earlier_commits() {
        std::vector<std::string> commits;
        for (const Claim& claim : claims_) std::ranges::move(earlier_commits(claim), std::back_inserter(commits));
        return index_->add_commits(commits).transform([&] {
            for_each_claim([&](Claim& claim) {
                for (const std::string& commit : earlier_commits(claim)) {
                    const State state = index_->state_of(commit);
                    Sighting then = look(*index_, state, claim);
                    forget_mere_spelling(claim, then);
                    if (!is_lost(then, claim.now) && !has_only_a_namesake(claim, then, state)) continue;
                    claim.before = std::move(then);
                    claim.before_at = commit;
                    claim.status = ReferenceStatus::gone;
                    return;
                }
            });
        });
    }

    [[nodiscard]] Loss loss_of(const Claim& claim) const {
        const Reference& reference = *claim.reference;
        const Sighting at_head = look(*index_, index_->state_of(project_.commits->head()), claim);
        const bool is_committed = is_lost(claim.before, at_head) || at_head.mismatch == MismatchReason::other_file;
        Loss loss{.path = (is_committed || at_head.targets.empty() ? claim.before : at_head).targets.front().path,
                  .is_committed = is_committed};
        if (reference.kind != ReferenceKind::symbol) return loss;
        const bool has_lost_owner =
            !reference.owner.empty() && claim.now.mismatch == MismatchReason::none &&
            look_for_phrase(*index_, working_tree, reference.owner).proof < ReferenceProof::exact;
        loss.word = has_lost_owner ? reference.owner : reference.name;
        loss.role = claim.before.proof == ReferenceProof::definition ? code::Role::declaration
                    : claim.before.proof == ReferenceProof::text     ? code::Role::text
                                                                     : code::Role::use;
        return loss;
    }

    /// Says where what is gone went, and what may have been meant.
    Result<> explain() {
        std::vector<Claim*> gone;
        std::vector<Loss> losses;
        for (Claim& claim : claims_) {
            if (claim.status != ReferenceStatus::gone || !is_reported(claim) || project_.commits == nullptr) continue;
            if (claim.before.targets.empty() || claim.before_at.empty()) continue;
            gone.push_back(&claim);
            losses.push_back(loss_of(claim));
        }
        if (auto traced = losses.empty() ? Result<>() : trace_losses(*index_, *project_.commits, losses); !traced)
            return traced;
        for (std::size_t at = 0; at < gone.size(); ++at) take_loss(*gone[at], losses[at]);
        for_each_claim([&](Claim& claim) {
            const bool is_missing = claim.status == ReferenceStatus::gone || claim.status == ReferenceStatus::absent;
            if (!is_missing || !claim.now.suggestion.empty() || !is_reported(claim)) return;
            claim.now.suggestion = claim.reference->kind == ReferenceKind::symbol
                                       ? suggest_name(*index_, *claim.reference)
                                       : suggest_path(*index_, *claim.reference, claim.subject->folder);
        });
        return {};
    }

    static void take_loss(Claim& claim, const Loss& loss) {
        const Reference& reference = *claim.reference;
        claim.removal = loss.removal;
        if (claim.now.mismatch == MismatchReason::other_file) claim.now.suggestion.clear();
        if (loss.successor.empty() || !claim.removal) return;
        claim.removal->is_rename = true;
        claim.now.suggestion = loss.word.empty() ? spelt_for(reference, loss.successor, claim.subject->folder)
                               : loss.word == reference.name ? loss.successor
                                                             : loss.successor + '.' + reference.name;
    }

    [[nodiscard]] static ResolvedReference resolved(const Reference& reference, const Claim& claim) {
        const bool is_gone = claim.status == ReferenceStatus::gone;
        ResolvedReference result{reference, claim.status, is_gone ? claim.before.proof : claim.now.proof};
        if (!is_gone) result.targets = claim.now.targets;
        for (ReferenceTarget& target : result.targets) target.path = printable(target.path);
        if ((is_gone || claim.status == ReferenceStatus::changed) && !claim.before.targets.empty()) {
            const auto& before = claim.before.targets;
            const auto other = std::ranges::find_if(before, [&](const ReferenceTarget& target) {
                return !std::ranges::contains(result.targets, target.hash, &ReferenceTarget::hash);
            });
            result.was = other == before.end() ? before.front() : *other;
            result.was->path = printable(result.was->path);
            result.was_at = claim.before_at;
        }
        if (claim.status == ReferenceStatus::mismatch) result.reason = claim.now.mismatch;
        if (!claim.now.suggestion.empty()) result.suggestion = printable(claim.now.suggestion);
        result.removal = claim.removal;
        return result;
    }

    [[nodiscard]] CheckReport report() const {
        CheckReport report{project_.commits == nullptr ? "" : project_.commits->head(), {}, index_->skipped()};
        for (const Subject& subject : subjects_) {
            CheckedDocument document{
                subject.document->path, subject.base, {}, subject.found.is_history, subject.history.is_base_cut_off};
            for (std::size_t at = 0; at < subject.claims.size(); ++at) {
                const Claim& claim = claims_[subject.claims[at]];
                if (!is_reported(claim)) continue;
                document.references.push_back(resolved(subject.found.references[at], claim));
                document.lacks_history |= subject.history.is_cut_off && may_be_gone(claim);
            }
            report.documents.push_back(std::move(document));
        }
        return report;
    }

    Project project_;
    std::vector<Subject> subjects_;
    std::vector<Claim> claims_;
    std::optional<CodeIndex> index_;
};

}  // namespace
}  // namespace stemma::references

namespace stemma {

Result<CheckReport> ReferenceResolver::check(std::span<const DocumentToCheck> documents,
                                             const CheckOptions& options) const {
    return Commits::of(root_, options.stop).and_then([&](const std::optional<Commits>& commits) {
        const references::Project project{root_,  off_limits_, options.documents, commits ? &*commits : nullptr,
                                          cache_, options.stop};
        return references::Check(project, documents).run(options.since);
    });
}

}  // namespace stemma

#include <algorithm>
#include <functional>
#include <map>

#include "references/lookup.hpp"
#include "references/signature.hpp"
#include "references/words.hpp"
#include "text/path.hpp"
#include "text/plain.hpp"

namespace stemma::references {
namespace {

using code::DefinitionKind;
using code::Role;

constexpr std::size_t most_parsed_for_a_name = 12;
constexpr std::size_t most_callers_read = 30;

struct Defined {
    const FileVersion* file;
    const code::Definition* definition;
};

struct Definitions {
    std::vector<Defined> all;
    bool may_be_more = false;  ///< Not every file that seems to have one was parsed.

    [[nodiscard]] bool is_only_in_tests() const {
        return std::ranges::all_of(all, [](const Defined& each) { return code::is_test_path(each.file->path); });
    }
};

ReferenceProof proof_of(Role role) {
    if (role == Role::comment) return ReferenceProof::comment;
    return role == Role::text ? ReferenceProof::text : ReferenceProof::exact;
}

Sighting at_line(ReferenceProof proof, const FileVersion& file, std::size_t line) {
    return {proof, {{file.path, line, line}}};
}

/// Whether every type has a member of this name, or can get one without spelling it.
bool is_given_by_language(std::string_view member, const code::Language& language) {
    static const std::map<std::string_view, std::string_view> given{
        {"c-sharp", "ToString Equals GetHashCode GetType"},
        {"java", "toString equals hashCode class values valueOf name ordinal"},
        {"kotlin", "toString equals hashCode class values valueOf name ordinal entries copy Companion"},
        {"php", "class from tryFrom cases __construct"},
        {"python", "__init__ __name__ __class__ __dict__ __doc__ __repr__ __eq__"},
        {"ruby", "new to_s inspect dup clone freeze class name"},
        {"rust", "clone default to_string to_owned into try_into eq cmp hash fmt serialize deserialize"},
        {"swift", "init self Type rawValue allCases hashValue"}};
    const auto names = given.find(language.name);
    return names != given.end() && is_listed(member, names->second);
}

/// Whether a type in one can inherit from a type in the other.
bool are_akin(const code::Language& one, const code::Language& other) {
    const auto both = [&](std::string_view list) { return is_listed(one.name, list) && is_listed(other.name, list); };
    return &one == &other || other.grammar == nullptr || both("c cpp") || both("java kotlin") ||
           both("javascript typescript tsx");
}

std::string signature_of(const code::Definition& definition) {
    std::string list;
    for (const std::string& parameter : definition.parameters.value_or(std::vector<std::string>())) {
        if (!is_listed(trailing_name(parameter), "self cls")) list += (list.empty() ? "" : ", ") + parameter;
    }
    return printable(definition.name + '(' + list + ')');
}

class SymbolLookup {
public:
    SymbolLookup(const CodeIndex& index, State state, const Reference& symbol)
        : index_(index), state_(state), symbol_(symbol) {}

    [[nodiscard]] Sighting anywhere() const {
        if (!symbol_.owner.empty()) return as_member();
        const Definitions found = definitions(symbol_.name);
        return found.all.empty() ? look_for_phrase(index_, state_, symbol_.name) : sighting_of(found);
    }

    [[nodiscard]] Sighting in_files(const std::vector<const FileVersion*>& files) const {
        Definitions found =
            definitions(symbol_.name, [&](const FileVersion& file) { return std::ranges::contains(files, &file); });
        if (!symbol_.owner.empty()) keep_members(found);
        if (!found.all.empty()) return sighting_of(found);
        Sighting seen = anywhere();
        if (files.empty() && symbol_.path.starts_with('/')) return seen;
        const bool is_there = std::ranges::any_of(files, [&](const FileVersion* file) {
            const code::Hit* hit = index_.hit_in(*file->content, symbol_.name);
            return hit != nullptr && hit->role >= (symbol_.is_said_defined ? Role::binding : Role::text);
        });
        if (is_there || seen.mismatch != MismatchReason::none) return seen;
        const bool is_of_tests = !files.empty() && code::is_test_path(files.front()->path);
        if (seen.proof == ReferenceProof::definition &&
            (is_of_tests || files.empty() || !code::is_test_path(seen.targets.front().path))) {
            seen.mismatch = MismatchReason::other_file;
            seen.suggestion = seen.targets.front().path;
        } else {
            seen.proof = std::min(seen.proof, ReferenceProof::text);
        }
        return seen;
    }

private:
    using FileTest = std::function<bool(const FileVersion&)>;

    /// Those of the tests count only if there are no others.
    [[nodiscard]] Definitions definitions(const std::string& name, const FileTest& may_hold = {}) const {
        Definitions found;
        std::size_t parsed_files = 0;
        for (const auto& [file, hit, is_test, path_size] : index_.files_with(name)) {
            if (!hit.may_define || (may_hold && !may_hold(*file)) || !index_.shows(*file, state_)) continue;
            const bool is_passed_over = is_test && !found.all.empty() && !may_hold;
            if (is_passed_over) continue;
            if (++parsed_files > (symbol_.is_tentative ? 2 : most_parsed_for_a_name)) {
                found.may_be_more = true;
                break;
            }
            const code::ParsedSource& parsed = index_.parse(*file->content);
            const std::size_t before = found.all.size();
            for (const code::Definition& each : parsed.definitions) {
                if (each.name == name && (!each.is_local || each.kind != DefinitionKind::value))
                    found.all.push_back({file, &each});
            }
            if (found.all.size() > before || !parsed.is_broken_at(hit.line)) continue;
            found.may_be_more = true;
            index_.note_skipped(*file->content,
                                "parts of it could not be parsed, so they were only searched for words");
        }
        return found;
    }

    [[nodiscard]] FileTest naming(const std::string& word) const {
        std::vector<const FileVersion*> files;
        for (const Posting& each : index_.files_with(word)) files.push_back(each.file);
        std::ranges::sort(files);
        return [files = std::move(files)](const FileVersion& file) { return std::ranges::binary_search(files, &file); };
    }

    void keep_members(Definitions& found) const {
        const std::string owner = folded_name(symbol_.owner);
        std::erase_if(found.all, [&](const Defined& each) { return folded_name(each.definition->owner) != owner; });
    }

    [[nodiscard]] std::string_view source_of(const Defined& defined) const {
        const auto& text = index_.text_of(*defined.file->content);
        return text ? defined.definition->place.of(*text) : "";
    }

    [[nodiscard]] Sighting sighting_of(Definitions found) const {
        Sighting seen{ReferenceProof::definition};
        const auto is_extension = [](const Defined& each) {
            return each.definition->kind == DefinitionKind::extension;
        };
        if (!std::ranges::all_of(found.all, is_extension)) std::erase_if(found.all, is_extension);
        if (state_ == working_tree && !found.may_be_more && !fits_any(found)) {
            seen.mismatch = MismatchReason::other_parameters;
            seen.suggestion = signature_of(*found.all.front().definition);
        }
        found.all.resize(std::min(found.all.size(), most_targets));
        for (const auto& [file, definition] : found.all) seen.targets.push_back(target_of(index_, *file, *definition));
        return seen;
    }

    [[nodiscard]] bool fits_any(const Definitions& found) const {
        const auto fits_with = [&](std::span<const std::string> passed) {
            return std::ranges::any_of(found.all, [&](const Defined& each) {
                const auto& parameters = each.definition->parameters;
                // A test's stand-in takes only what that test needs.
                return !parameters || found.is_only_in_tests() ||
                       fits_parameters(symbol_.arguments, *parameters, passed);
            });
        };
        // `logger.info` in one language may be a library's, though another has its own.
        const auto is_foreign = [&](const Posting& use) {
            const code::Language* language = use.file->content->language;
            return use.hit.role >= Role::use && language->grammar != nullptr && index_.shows(*use.file, state_) &&
                   language->style != found.all.front().file->content->language->style;
        };
        return fits_with({}) || fits_with(names_passed()) ||
               std::ranges::any_of(index_.files_with(symbol_.owner + '.' + symbol_.name), is_foreign);
    }

    /// The words in the code's own calls, which a document may well be quoting.
    [[nodiscard]] std::vector<std::string> names_passed() const {
        std::vector<std::string> names;
        std::size_t read = 0;
        for (const Posting& each : index_.files_with(symbol_.name)) {
            if (!index_.shows(*each.file, state_)) continue;
            if (++read > most_callers_read) break;
            const auto& whole = index_.text_of(*each.file->content);
            const std::string_view text = whole ? std::string_view(*whole) : "";
            const std::string call = symbol_.name + '(';
            for (std::size_t at = text.find(call); at != text.npos; at = text.find(call, at + 1)) {
                constexpr std::size_t longest_call = 400;
                const auto list = inside_brackets(text.substr(at + symbol_.name.size(), longest_call));
                for (const std::string_view name : names_in(list.value_or(""))) names.emplace_back(name);
            }
        }
        return names;
    }

    [[nodiscard]] Sighting as_member() const {
        Definitions members = definitions(symbol_.name, naming(symbol_.owner));
        keep_members(members);
        if (!members.all.empty()) return sighting_of(members);
        // In PHP, what stands before a backslash is a namespace, though a class may have the same name.
        const bool is_no_type = is_ascii_lower(symbol_.owner.front()) || symbol_.text.contains('\\' + symbol_.name);
        Definitions types = is_no_type ? Definitions() : definitions(symbol_.owner);
        std::erase_if(types.all, [](const Defined& each) {
            return each.definition->kind != DefinitionKind::type || each.definition->is_local;
        });
        return types.all.empty() ? as_member_of_unknown() : as_member_of(types);
    }

    [[nodiscard]] Sighting as_written() const {
        Sighting dotted = look_for_phrase(index_, state_, symbol_.owner + '.' + symbol_.name);
        Sighting scoped = look_for_phrase(index_, state_, symbol_.owner + "::" + symbol_.name);
        return dotted.proof >= scoped.proof ? dotted : scoped;
    }

    /// The owner is a module, a variable, a key or a library.
    [[nodiscard]] Sighting as_member_of_unknown() const {
        const auto modules = index_.files_named(symbol_.owner);
        const std::string key = name_key(symbol_.owner);
        Definitions found = definitions(symbol_.name, [&](const FileVersion& file) {
            return name_key(file.path) == key || name_key(folder_part(file.path)) == key;
        });
        if (!found.all.empty()) return sighting_of(found);
        if (Sighting written = as_written(); written.proof == ReferenceProof::exact) return written;
        const bool is_module =
            std::ranges::any_of(modules, [&](const FileVersion* file) { return index_.shows(*file, state_); });
        const ReferenceProof owner =
            is_module ? ReferenceProof::exact : look_for_phrase(index_, state_, symbol_.owner).proof;
        if (owner == ReferenceProof::none) return {};
        Sighting seen = look_for_phrase(index_, state_, symbol_.name);
        seen.proof = std::min(seen.proof, owner);
        return seen;
    }

    [[nodiscard]] Sighting as_member_of(const Definitions& types) const {
        Sighting best;
        for (const Defined& type : types.all) {
            if (Sighting field = in_body(type); field.proof > best.proof) best = std::move(field);
        }
        if (best.proof == ReferenceProof::exact) return best;
        if (const Definitions bases = inherited(types); !bases.all.empty()) return sighting_of(bases);
        if (best.proof != ReferenceProof::none) return best;
        const bool is_open =
            types.may_be_more || std::ranges::any_of(types.all, [&](const Defined& type) {
                return !names_in(type.definition->heading).empty() || code::is_test_path(type.file->path);
            });
        best = as_written();
        if (best.proof == ReferenceProof::exact) return {ReferenceProof::likely, best.targets};
        const Defined& type = types.all.front();
        const code::Language& language = *type.file->content->language;
        if (is_given_by_language(symbol_.name, language))
            return at_line(ReferenceProof::likely, *type.file, type.definition->line);
        for (const auto& [file, hit, is_test, path_size] : index_.files_with(symbol_.name)) {
            const auto may_inherit = [&](const Defined& each) {
                return are_akin(*each.file->content->language, *file->content->language);
            };
            if (is_open && hit.role >= Role::use && std::ranges::any_of(types.all, may_inherit) &&
                index_.shows(*file, state_))
                return at_line(ReferenceProof::likely, *file, hit.line);
        }

        NearestName nearest(symbol_.name);
        for (const std::string_view word : names_in(source_of(type))) nearest.consider(word);
        return {ReferenceProof::none,
                {target_of(index_, *type.file, *type.definition)},
                MismatchReason::no_such_member,
                nearest.best()};
    }

    /// A field, a case or an attribute, which the tag queries leave out.
    [[nodiscard]] Sighting in_body(const Defined& type) const {
        const std::string_view body = source_of(type);
        const code::Language& language = *type.file->content->language;
        code::Lexer lexer(body, language);
        Sighting seen;
        for (std::size_t at = 0; (at = find_name(body, symbol_.name, at + 1)) != body.npos;) {
            const Passage word{at, at + symbol_.name.size()};
            const std::string_view before = body.substr(0, at);
            const bool is_own = before.ends_with("self.") || before.ends_with("this.") || before.ends_with("this->");
            const bool is_qualified = before.ends_with('.') || before.ends_with("->");
            const Role role = lexer.role_of(word);
            if (role == Role::comment || (is_qualified && !is_own)) continue;
            const bool is_called =
                body.substr(word.end).starts_with('(') && code::shape_of(body, word, language) != Role::declaration;
            if (role == Role::text && language.name != "go") continue;
            const bool is_field = is_own ? code::shape_of(body, word, language) == Role::binding : !is_called;
            const auto line = type.definition->end_line - count_line_breaks(trim(body.substr(at)));
            if (is_field) return at_line(ReferenceProof::exact, *type.file, line);
            if (seen.targets.empty()) seen = at_line(ReferenceProof::likely, *type.file, line);
        }
        return seen;
    }

    [[nodiscard]] Definitions inherited(const Definitions& types) const {
        Definitions found = definitions(symbol_.name);
        std::erase_if(found.all, [&](const Defined& member) {
            const std::string& base = member.definition->owner;
            return base.empty() || std::ranges::none_of(types.all, [&](const Defined& type) {
                       return find_name(type.definition->heading, base) != std::string::npos ||
                              (type.file->content->language->mixes_in && is_mixed_in(base, source_of(type)));
                   });
        });
        return found;
    }

    /// Go's embedded field, Ruby's `include` and PHP's `use`.
    [[nodiscard]] static bool is_mixed_in(std::string_view base, std::string_view body) {
        return std::ranges::any_of(split_lines(body), [&](std::string_view line) {
            line = trim(line);
            skip_prefix(line, {"include ", "extend ", "prepend ", "use ", "*"});
            if (line.ends_with(';')) line.remove_suffix(1);
            return !line.contains(' ') && trailing_name(line) == base;
        });
    }

    const CodeIndex& index_;
    State state_;
    const Reference& symbol_;
};

}  // namespace

void want_symbol(Wanted& wanted, const Reference& reference) {
    if (reference.kind != ReferenceKind::symbol) return;
    const auto& [owner, name] = std::tie(reference.owner, reference.name);
    wanted.phrases.insert(name);
    if (!reference.is_tentative) wanted.near.push_back(name);
    if (owner.empty()) return;
    wanted.phrases.insert({owner, owner + '.' + name, owner + "::" + name});
    wanted.file_names.insert(name_key(owner));
}

Sighting look_for_symbol(const CodeIndex& index, State state, const Reference& reference, std::string_view folder) {
    const SymbolLookup lookup(index, state, reference);
    return reference.path.empty() ? lookup.anywhere() : lookup.in_files(files_meant(index, state, reference, folder));
}

Sighting look_for_phrase(const CodeIndex& index, State state, const std::string& phrase) {
    for (const Posting& each : index.files_with(phrase)) {
        if (index.shows(*each.file, state)) return at_line(proof_of(each.hit.role), *each.file, each.hit.line);
    }
    return {};
}

std::string suggest_name(const CodeIndex& index, const Reference& reference) {
    // Then it is the owner that is missing.
    if (look_for_phrase(index, working_tree, reference.name).proof >= ReferenceProof::exact) return "";
    NearestName nearest(reference.name);
    for (const auto& [name, file] : index.names_like(reference.name)) {
        if (nearest.would_take(name) && index.shows(*file, working_tree)) nearest.consider(name);
    }
    return nearest.best();
}

ReferenceTarget target_of(const CodeIndex& index, const FileVersion& file, const code::Definition& definition) {
    const auto& text = index.text_of(*file.content);
    return {file.path, definition.line, definition.end_line, text ? hash_of(definition.place.of(*text)) : ""};
}

}  // namespace stemma::references

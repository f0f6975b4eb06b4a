#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "references/code_index.hpp"
#include "references/status.hpp"

// What one state of a project holds for one reference. `folder` is that of the reference's document.
namespace stemma::references {

inline constexpr std::size_t most_targets = 8;

/// Adds what an index needs in order to answer for this reference.
void want_path(Wanted& wanted, const Reference& reference, std::string_view folder);
void want_symbol(Wanted& wanted, const Reference& reference);

[[nodiscard]] Sighting look_for_path(const CodeIndex& index, State state, const Reference& reference,
                                     std::string_view folder);
[[nodiscard]] Sighting look_for_symbol(const CodeIndex& index, State state, const Reference& reference,
                                       std::string_view folder);

/// The files that the reference's path may mean.
[[nodiscard]] std::vector<const FileVersion*> files_meant(const CodeIndex& index, State state,
                                                          const Reference& reference, std::string_view folder);

/// What may have been meant by something that the working tree lacks. Empty if nothing is near.
[[nodiscard]] std::string suggest_path(const CodeIndex& index, const Reference& reference, std::string_view folder);
[[nodiscard]] std::string suggest_name(const CodeIndex& index, const Reference& reference);

/// A path from the root, as the reference would have to write it.
[[nodiscard]] std::string spelt_for(const Reference& reference, const std::string& path, std::string_view folder);

/// The best place at which the code merely has a phrase.
[[nodiscard]] Sighting look_for_phrase(const CodeIndex& index, State state, const std::string& phrase);

[[nodiscard]] ReferenceTarget target_of(const CodeIndex& index, const FileVersion& file,
                                        const code::Definition& definition);

/// Lines `first` to `last` of a text, as far as it has them.
[[nodiscard]] std::string_view lines_of(std::string_view text, std::size_t first, std::size_t last);

[[nodiscard]] std::string hash_of(std::string_view source);

}  // namespace stemma::references

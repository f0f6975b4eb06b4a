#pragma once

#include <set>
#include <string>
#include <vector>

#include "import/import_session.hpp"

namespace stemma {

/// Adds checked events from elsewhere to a log, and makes them this relay's own: nothing in them runs on here, and
/// their documents get places in the project.
class SessionImporter {
public:
    SessionImporter(SessionLog& log, PictureReader pictures, const ImportTarget& target, Timestamp at);

    void add(Event event);
    /// An event of the importer's own.
    void append(EventPayload payload) { append(std::move(payload), at_); }
    /// Stores what has been added as a whole import, after which more can be added. No work may be running.
    void commit_so_far() { commit({}, state_.updated_at); }
    void finish(ImportEntry& entry);
    /// The added documents for which the project has a file. Each takes it only if it has the same text when it is
    /// stored.
    [[nodiscard]] std::vector<ArtifactId> documents_with_files() const;

private:
    /// What the session has of its own before the events join it.
    struct ExistingContent {
        std::vector<SessionImported::Place> documents;
        std::string feature_path;
        std::size_t handoffs = 0;
        std::size_t messages = 0;
        std::size_t ideas = 0;
        std::string author;
        bool is_private = false;
    };

    void append(EventPayload payload, Timestamp at);
    void commit(std::vector<std::string> warnings, Timestamp at);
    void add_picture(const std::string& file);
    void end_unfinished_work();
    [[nodiscard]] std::string wanted_path(const Document& document) const;
    [[nodiscard]] std::vector<SessionImported::Place> place_documents() const;
    [[nodiscard]] SessionImported::Place place_for(const Document& document,
                                                   const std::vector<SessionImported::Place>& placed) const;

    SessionLog& log_;
    const SessionState& state_;
    Project& project_;
    ExistingContent existing_;
    Timestamp at_;  ///< The log's own last time, so that an old conversation stays old in the list.
    PictureReader read_picture_;
    std::set<std::string> pictures_seen_;
    std::size_t missing_pictures_ = 0;
    LiveReply reply_;
};

}  // namespace stemma

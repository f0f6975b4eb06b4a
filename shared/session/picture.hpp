#pragma once

#include <string>
#include <string_view>

#include "pictures/pasted.hpp"
#include "session/sender.hpp"
#include "session/traits.hpp"

namespace stemma {

/// Gives the session a picture for its documents, which show it by a link to its address.
struct AddPicture : ByPerson {
    static constexpr std::string_view type = "add_picture";
    static constexpr CommandTraits traits{Offline::applied, Restored::no};
    PastedPicture picture;

    void fields(this auto& self, auto& field) { self.picture.fields(field); }
};

/// Its bytes lie beside the log, as do those of a message's pictures.
struct PictureAdded {
    static constexpr std::string_view type = "brainstorm_picture_added";
    static constexpr EventTraits traits{Searched::no,  Forked::yes,   Checked::no, Restored::no,
                                        Published::no, Projected::no, Billed::no};
    std::string file;

    void fields(this auto& self, auto& field) { field("file", self.file); }
};

}  // namespace stemma

#include "json_mutator.hpp"

#include <vector>

namespace stemma::fuzz {
namespace {

struct Place {
    Json* value;
    std::string key;
};

std::vector<Place> places_in(Json& document) {
    std::vector<Place> places{{&document, ""}};
    for (std::size_t next = 0; next < places.size(); ++next) {
        if (!places[next].value->is_structured()) continue;
        for (const auto& item : places[next].value->items()) places.push_back({&item.value(), item.key()});
    }
    return places;
}

const Json& awkward_values() {
    static const Json values = Json::parse(R"([null, true, false, 0, 1, 2, -1, 0.5, 9999, 2147483648,
        9223372036854775807, -9223372036854775808, 18446744073709551615, 1e308, -1e308, "", " ", "\u0000", "潮🌊",
        [], [null], [[]], {}, [{}]])");
    return values;
}

}  // namespace

void mutate(Json& document, std::minstd_rand& random) {
    const auto any = [&](auto& all) -> auto& { return all[random() % all.size()]; };
    std::vector<Place> places = places_in(document);
    const auto [chosen, key] = any(places);
    Json& value = *chosen;
    const auto any_child = [&] {
        return std::next(value.begin(), static_cast<std::ptrdiff_t>(random() % value.size()));
    };

    const auto way = random() % 6;
    if (way < 2 && value.is_structured() && !value.empty()) {
        if (way == 0 || value.is_object()) {
            value.erase(any_child());
        } else {
            Json repeated = *any_child();
            value.insert(any_child(), std::move(repeated));
        }
    } else if (way == 2) {
        value = any(awkward_values());
    } else {
        // A value from under the same key is most often an id that exists, in a place where it does not belong.
        if (way > 3) std::erase_if(places, [&](const Place& other) { return other.key != key; });
        value = Json(*any(places).value);
    }
}

}  // namespace stemma::fuzz

// Takes the place of md4c's table of named characters, which would be 20 KB of the download. It is HTML's table, so
// the browser has it.
#include <emscripten.h>

extern "C" {
#include <entity.h>
}

// In an attribute, a name counts only as a whole: `&notit;` is not read as `&not;` and `it;`.
// clang-format off
EM_JS_DEPS(entities, "$UTF8ToString");
EM_JS(bool, read_entity, (const char* name, size_t size, unsigned* code_points), {
    const entity = UTF8ToString(name, size);
    const known = read_entity.known || (read_entity.known = new Map());
    let title = known.get(entity);
    if (!title) {
        const reader = document.createElement('template');
        reader.innerHTML = `<a title="${entity}">`;
        title = reader.content.firstChild.title;
        if (title !== entity) known.set(entity, title);
    }
    const [first, second] = Array.from(title, (character) => character.codePointAt(0));
    HEAPU32.set([first, second ?? 0], code_points >> 2);
    return title !== entity;
});
// clang-format on

/// md4c passes only an ampersand, letters and digits, and a semicolon.
const ENTITY* entity_lookup(const char* name, size_t name_size) {
    static ENTITY found;
    return read_entity(name, name_size, found.codepoints) ? &found : nullptr;
}

(enum_declaration name: (name) @name) @definition.class
(const_element . (name) @name) @definition.constant

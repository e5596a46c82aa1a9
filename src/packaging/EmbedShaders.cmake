# Script: writes each file in FOLDER to the header OUTPUT, so that quad.vert becomes the string s2d_shader_quad_vert.

file(GLOB names RELATIVE "${FOLDER}" "${FOLDER}/*")
set(header "")
foreach(name IN LISTS names)
    # Comments and indentation would only be downloaded. Each line keeps its number.
    file(READ "${FOLDER}/${name}" text)
    string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
    string(REGEX REPLACE "\n +" "\n" text "${text}")
    # So would spaces beside punctuation, where they part no two operators, and no macro's name from its body.
    string(REGEX REPLACE " ?([,;{}=?:*/<>]) ?" "\\1" text "${text}")
    string(REGEX REPLACE "([A-Za-z0-9_)]) ([-+&|^]+) " "\\1\\2" text "${text}")
    string(HEX "${text}" bytes)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    string(MAKE_C_IDENTIFIER "${name}" identifier)
    string(APPEND header "static const char s2d_shader_${identifier}[] = {${bytes}0};\n")
endforeach()
file(WRITE "${OUTPUT}" "${header}")

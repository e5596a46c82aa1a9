# Script: reads the public headers under ROOT, and writes into the folder OUTPUT:
#   s2d_impl_names.h  renames each public function to NAME_impl inside the library.
#   HEADER_entries.c  defines each such NAME as a call of that. See src/assets/calls.h. One file for each header lets a
#                     static link leave out what a program does not use.
# The files in INLINED define some entries themselves. If HAS_WINDOW is 0, those that need a window are left out.
cmake_minimum_required(VERSION 3.25)

set(inlined "")
foreach(file IN LISTS INLINED)
    file(STRINGS "${ROOT}/${file}" lines REGEX "^S2D_(HOT_)?SETTER_ENTRY")
    list(TRANSFORM lines REPLACE "^[^(]*\\(([a-z0-9_]+).*" "\\1")
    list(APPEND inlined ${lines})
endforeach()

# These cannot fail, or fail the draw that they are a part of.
set(unchecked "^s2d_(version|has_component|last_error|clear_error|rgba?|node_is_valid|node_equal|action_is_running|\
(rect|geometry)_.*|affine_(identity|multiply|apply.*))$")
set(handles "node|action_id|binding|scene|camera|assets|texture|frame|atlas|animation|keyframes|font|material|tileset|armature|\
loader|prefab|scene_desc")
set(scalar "(bool|int|u?int32_t|float|s2d_color|s2d_blend|s2d_pick_mode) [a-z_]+")

# An expression for the store of the first argument that has one.
function(find_store parameters result)
    set(store NULL)
    list(REVERSE parameters)
    foreach(parameter IN LISTS parameters)
        if(parameter MATCHES "^(const s2d_(node) \\*|s2d_([a-z]+) \\*const \\*)([a-z]+)$")
            set(first "store_of_${CMAKE_MATCH_2}${CMAKE_MATCH_3}(${CMAKE_MATCH_4}[0])")
            set(store "either(${CMAKE_MATCH_4} && count ? ${first} : NULL, ${store})")
        elseif(NOT parameter MATCHES "^s2d_(node|binding) \\*" AND parameter MATCHES "^(const )?s2d_(${handles}) \\*?([a-z_]+)$")
            set(store "either(store_of_${CMAKE_MATCH_2}(${CMAKE_MATCH_3}), ${store})")
        endif()
    endforeach()
    set(${result} "${store}" PARENT_SCOPE)
endfunction()

function(write_checked_body type name parameters arguments result)
    find_store("${parameters}" store)
    set(fields ".name = \"${name}\", .store = ${store}")
    if(name MATCHES "_load$|_save" AND arguments MATCHES "path")
        string(APPEND fields ", .path = path")
    elseif(name MATCHES "^s2d_(renderer|window)_(draw|frame)$")
        string(APPEND fields ", .target = ${CMAKE_MATCH_1}, .scene = scene")
    elseif(name STREQUAL "s2d_assets_create")
        string(APPEND fields ", .logger = desc ? &desc->logger : NULL")
    endif()

    if(type MATCHES "s2d_([a-z]+)( \\*|_id)$|^s2d_(node|atlas_entry|atlas_slice)$")
        string(REPLACE assets store returns "${CMAKE_MATCH_1}${CMAKE_MATCH_3}")
        string(REGEX REPLACE "atlas_.*" frame returns "${returns}")
        string(APPEND fields ", .returns = \"${returns}\"")
    endif()

    set(zero "{0}")
    set(succeeded false)
    if(type STREQUAL "const char *")
        set(zero "\"\"")
    elseif(type MATCHES "^bool$|\\*$")
        set(succeeded returned)
    elseif(type MATCHES "^s2d_(node|action_id)$")
        set(succeeded returned.scene)
    endif()

    set(body "    s2d_public_call this_call = {${fields}};\n")
    set(end "    s2d_end_call(&this_call, ${succeeded});\n")
    if(type STREQUAL "void")
        string(APPEND body "    if (s2d_begin_call(&this_call)) {\n        ${name}(${arguments});\n    }\n${end}")
    else()
        string(APPEND body "    ${type} returned = ${zero};\n"
            "    if (s2d_begin_call(&this_call)) {\n        returned = ${name}(${arguments});\n    }\n"
            "${end}    return returned;\n")
    endif()
    set(${result} "${body}" PARENT_SCOPE)
endfunction()

function(write_entry type name list result)
    string(REPLACE ", " ";" parameters "${list}")
    list(TRANSFORM parameters REPLACE "^void$|^.*[ *]|\\[.*" "" OUTPUT_VARIABLE arguments)
    list(JOIN arguments ", " arguments)
    if(name MATCHES "^s2d_(node|camera)_set_" AND type STREQUAL "bool"
       AND list MATCHES "^s2d_(node node|camera \\*camera)(, ${scalar})+$")
        set(scene "camera ? camera->scene : NULL")
        if(name MATCHES "^s2d_node_")
            set(scene node.scene)
        endif()
        set(${result} "S2D_SETTER_ENTRY(${name}, ${scene}, (${list}), (${arguments}))\n" PARENT_SCOPE)
        return()
    endif()
    if(name MATCHES "${unchecked}" OR type STREQUAL "s2d_action")
        set(body "    return ${name}(${arguments});\n")
        if(type STREQUAL "void")
            set(body "    ${name}(${arguments});\n")
        endif()
    else()
        write_checked_body("${type}" "${name}" "${parameters}" "${arguments}" body)
        if(name MATCHES "^s2d_node_get_" AND list STREQUAL "s2d_node node")
            # All that such a getter can fail by is its node.
            string(PREPEND body "    if (S2D_LIKELY(s2d_is_alive(node))) {\n        return ${name}(node);\n    }\n")
        endif()
    endif()
    set(${result} "S2D_ENTRY(${type}, ${name}, (${list})) {\n${body}}\n" PARENT_SCOPE)
endfunction()

set(names "")
file(GLOB headers "${ROOT}/include/scene2d/*.h")
foreach(header IN LISTS headers)
    set(entries "#include \"entry/stores.h\"\n\n")
    file(READ "${header}" text)
    string(REGEX MATCHALL "\nS2D_API [^);]*\\)" declarations "${text}")
    foreach(declaration IN LISTS declarations)
        string(REGEX REPLACE "[ \n]+" " " declaration "${declaration}")
        if(NOT declaration MATCHES "^ S2D_API (S2D_NODISCARD )?([^(]*[ *])(s2d_[a-z0-9_]+)\\( ?([^(]*)\\)$")
            message(FATAL_ERROR "${header}: cannot read${declaration}. Give a function pointer's type a name")
        endif()
        string(STRIP "${CMAKE_MATCH_2}" type)
        set(name "${CMAKE_MATCH_3}")
        set(list "${CMAKE_MATCH_4}")

        if(HAS_WINDOW STREQUAL "0" AND name MATCHES "^s2d_(window_|program_path$|test_draw$|test_send_)")
            continue()
        endif()
        string(APPEND names "#define ${name}(...) ${name}_impl(__VA_ARGS__)\n")
        # C cannot pass on variable arguments, so a function that takes them writes its own entry.
        if(NOT name IN_LIST inlined AND NOT list MATCHES "\\.\\.\\.$")
            write_entry("${type}" "${name}" "${list}" entry)
            string(APPEND entries "${entry}\n")
        endif()
    endforeach()
    # Each is left alone if it is the same, so that an edited comment does not rebuild the whole library.
    cmake_path(GET header STEM stem)
    file(CONFIGURE OUTPUT "${OUTPUT}/${stem}_entries.c" CONTENT "${entries}" @ONLY)
endforeach()

file(CONFIGURE OUTPUT "${OUTPUT}/s2d_impl_names.h" CONTENT "${names}" @ONLY)


# Takes from the list `unused` the decoders that any of these files may need. A particle file may hold any image.
function(scene2d_find_decoders)
    foreach(file IN LISTS ARGN)
        file(READ "${file}" start LIMIT 12 HEX)
        string(TOLOWER "${file}" file)
        if(file MATCHES "\\.(plist|pex)$")
            list(REMOVE_ITEM unused tiff image upright_image)
        elseif(start MATCHES "^........e0a5")
            list(REMOVE_ITEM unused aseprite)
        elseif(start MATCHES "^(4949|4d4d)")
            list(REMOVE_ITEM unused tiff)
        elseif(start MATCHES "^52494646........57454250")
            list(REMOVE_ITEM unused webp)
        elseif(start MATCHES "^(ffd8|474946|424d)" OR file MATCHES "\\.tga$") # JPEG, GIF and BMP
            list(REMOVE_ITEM unused image upright_image)
        endif()
    endforeach()
    set(unused "${unused}" PARENT_SCOPE)
endfunction()

# Shortens the names in a small build's JavaScript, with the Terser that Emscripten brings. A page of the game's own
# might use them, so this is only for ours, which knows of `Module` alone.
function(scene2d_shorten_script target)
    set(terser "${EMSCRIPTEN_ROOT_PATH}/node_modules/terser/bin/terser")
    find_program(SCENE2D_NODE node HINTS "${EMSCRIPTEN_ROOT_PATH}/../../bin")
    if(CMAKE_BUILD_TYPE STREQUAL "MinSizeRel" AND SCENE2D_NODE AND EXISTS "${terser}")
        add_custom_command(TARGET ${target} POST_BUILD VERBATIM COMMAND "${SCENE2D_NODE}" "${terser}"
            "$<TARGET_FILE:${target}>" --compress toplevel,top_retain=[Module] --mangle toplevel,reserved=[Module]
            --output "$<TARGET_FILE:${target}>")
    endif()
endfunction()

# scene2d_add_page(TARGET [TITLE text] [FILES path[@name]...] [HTML file] [ALL_DECODERS])
# In a build for the web, writes TARGET.html beside the program. In any other build it does nothing.
#   TITLE  Shown while it loads. Default: the target's name.
#   FILES  Files and folders, from the current source folder, that the program opens by the same path, or by `name`.
#   HTML   A page of your own, in place of page.html, which is the one to start from.
#   ALL_DECODERS  Reads every image format. Default: PNG, and the formats that are among the FILES.
function(scene2d_add_page target)
    cmake_parse_arguments(PARSE_ARGV 1 page "ALL_DECODERS" "TITLE;HTML" "FILES")
    if(page_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "scene2d_add_page does not know \"${page_UNPARSED_ARGUMENTS}\". It takes TITLE, FILES, HTML and ALL_DECODERS.")
    endif()
    if(NOT EMSCRIPTEN)
        return()
    endif()
    if(NOT page_TITLE)
        set(page_TITLE ${target})
    endif()
    if(NOT page_HTML)
        scene2d_shorten_script(${target})
        set(page_HTML "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/page.html")
    endif()
    cmake_path(ABSOLUTE_PATH page_HTML)
    set(writer "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/WritePage.cmake")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${page_HTML}" "${writer}")
    target_link_options(${target} PRIVATE -sENVIRONMENT=web -sEXIT_RUNTIME 
        "$<$<CONFIG:MinSizeRel>:-Oz;-sMALLOC=emmalloc;-sTEXTDECODER=2>")

    set(unused aseprite tiff webp image upright_image) # see src/formats/web
    foreach(entry IN LISTS page_FILES)
        set(path "${entry}")
        set(name "${entry}")
        cmake_path(ABSOLUTE_PATH path)
        if(NOT EXISTS "${path}" AND entry MATCHES "^(.+)@([^@]+)$")
            set(path "${CMAKE_MATCH_1}")
            set(name "${CMAKE_MATCH_2}")
            cmake_path(ABSOLUTE_PATH path)
        endif()
        if(IS_DIRECTORY "${path}")
            file(GLOB_RECURSE files CONFIGURE_DEPENDS "${path}/*")
        elseif(EXISTS "${path}")
            set(files "${path}")
        else()
            message(FATAL_ERROR "scene2d_add_page: there is no file or folder \"${path}\".")
        endif()
        set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${files})
        scene2d_find_decoders(${files})
        string(REPLACE "@" "@@" path "${path}")
        string(REPLACE "@" "@@" name "${name}")
        target_link_options(${target} PRIVATE "--preload-file=${path}@/${name}")
    endforeach()

    if(NOT page_ALL_DECODERS)
        list(TRANSFORM unused PREPEND "-Wl,--wrap=s2d_decode_")
        target_link_options(${target} PRIVATE ${unused})
    endif()

    add_custom_command(TARGET ${target} POST_BUILD VERBATIM
        COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${target}>" "-DTITLE=${page_TITLE}" "-DHTML=${page_HTML}"
            "-DHAS_FILES=$<BOOL:${page_FILES}>" "-DDICTIONARIES=${EMSCRIPTEN_SYSROOT}/share/scene2d/dictionaries" -P "${writer}")
endfunction()

if(MSVC)
    add_compile_options(/utf-8)
elseif(SCENE2D_STRICT)
    add_compile_options(-Wall -Wextra -Wshadow -Werror $<$<C_COMPILER_ID:Clang>:-Wno-missing-field-initializers>)
endif()

if(NOT EMSCRIPTEN)
    add_subdirectory(glfw)
endif()
if(NOT SCENE2D_SDL_VERSION)
    return() # the rest use the window helper
endif()

if(EMSCRIPTEN)
    add_library(scene2d_example_harness INTERFACE) # a page has a display, and no use for a screenshot
    set(assets /examples/sidescroller/assets/)
else()
    add_library(scene2d_example_harness OBJECT harness/harness.c)
    target_link_libraries(scene2d_example_harness PUBLIC scene2d::scene2d)
    target_compile_options(scene2d_example_harness INTERFACE
        "$<IF:$<BOOL:${MSVC}>,/FI,-include>${CMAKE_CURRENT_SOURCE_DIR}/harness/harness.h")
    set(assets "${CMAKE_CURRENT_SOURCE_DIR}/sidescroller/assets/")
endif()

# A page carries the side-scroller's assets if its source names ASSETS. It also carries each other folder of examples/
# that is named from there, and each file that is named by a full path, such as a font of the system's.
function(add_topic_page name source)
    file(READ "${source}" code)
    set(files "")
    if(code MATCHES "ASSETS")
        set(files "sidescroller/assets@${assets}")
    endif()
    string(REGEX MATCHALL "(ASSETS \"\\.\\./|\"/[a-z])[^\";]*" paths "${code}")
    foreach(path IN LISTS paths)
        if(path MATCHES "^ASSETS \"(.*/)")
            cmake_path(SET folder NORMALIZE "${assets}${CMAKE_MATCH_1}")
            list(APPEND files "${PROJECT_SOURCE_DIR}${folder}@${folder}")
        elseif(path MATCHES "^\"(.*)" AND EXISTS "${CMAKE_MATCH_1}" AND NOT IS_DIRECTORY "${CMAKE_MATCH_1}")
            list(APPEND files "${CMAKE_MATCH_1}")
        endif()
    endforeach()
    list(REMOVE_DUPLICATES files)
    scene2d_add_page(example-${name} TITLE ${name} FILES ${files})
endfunction()

# Each topics/NAME.c is the program example-NAME. One that reads no arguments gets the usual ones from the harness.
# They borrow the side-scroller's art, from the folder that ASSETS names.
file(GLOB topics CONFIGURE_DEPENDS topics/*.c)
foreach(source IN LISTS topics)
    cmake_path(GET source STEM name)
    file(STRINGS "${source}" plain_main REGEX "^int main\\(void\\)")
    file(STRINGS "${source}" needs_formats REGEX "s2d_(armature|atlas|map|prefab)_load")
    if(needs_formats AND NOT SCENE2D_HAS_FORMATS)
        continue()
    endif()
    add_executable(example-${name} "${source}")
    target_link_libraries(example-${name} PRIVATE scene2d::scene2d $<$<BOOL:${UNIX}>:m>)
    target_compile_definitions(example-${name} PRIVATE ASSETS="${assets}")
    if(EMSCRIPTEN)
        add_topic_page(${name} "${source}")
    endif()
    set_property(GLOBAL APPEND PROPERTY SCENE2D_TOPICS example-${name})
    if(plain_main)
        target_link_libraries(example-${name} PRIVATE scene2d_example_harness)
    else()
        set_property(GLOBAL APPEND PROPERTY SCENE2D_OWN_MAINS example-${name})
    endif()
endforeach()

target_link_libraries(example-own_window PRIVATE ${SCENE2D_SDL_MAIN} ${SCENE2D_SDL})
target_compile_definitions(example-own_window PRIVATE SDL_DISABLE_IMMINTRIN_H)

# Gives the program scene2d-NAME its page and its folder `assets`. ASSETS is the way there from the program, which is
# the same in the build tree, in an install and on the web, so each of those can be moved.
function(ship_game name title)
    set(game scene2d-${name})
    set(folder share/scene2d/${name})
    target_compile_definitions(${game} PRIVATE ASSETS="../${folder}/")
    scene2d_add_page(${game} TITLE "${title}" FILES assets@${folder})

    file(GLOB_RECURSE files CONFIGURE_DEPENDS assets/*)
    add_custom_command(OUTPUT assets.stamp DEPENDS ${files} COMMENT "Copying the assets of ${title}" VERBATIM
        COMMAND "${CMAKE_COMMAND}" -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/assets"
            "$<TARGET_FILE_DIR:${game}>/../${folder}"
        COMMAND "${CMAKE_COMMAND}" -E touch assets.stamp)
    target_sources(${game} PRIVATE assets.stamp)

    if(SCENE2D_INSTALL AND NOT EMSCRIPTEN)
        cmake_path(SET installed NORMALIZE "${CMAKE_INSTALL_BINDIR}/../${folder}")
        install(TARGETS ${game})
        install(DIRECTORY assets/ DESTINATION "${installed}")
    endif()
endfunction()

add_subdirectory(tutorial)
add_subdirectory(sidescroller)
add_subdirectory(survivor)

# SDL2, cglm, stb and GLAD: the system's, or else downloaded at the versions that Debian 12 has.

include(FetchContent)

set(SCENE2D_OLDEST_SDL2 2.0.22)

# Downloads what the system lacks, and sets `fetched` to its folder. Only with BUILD is its CMakeLists.txt used.
function(scene2d_fetch name package repository tag)
    set(advice "${name} was not found. On Debian or Ubuntu:\n  apt-get install ${package}\n")
    if(NOT SCENE2D_FETCH)
        message(FATAL_ERROR "${advice}")
    endif()
    message(NOTICE "scene2d: ${advice}Using ${repository} at ${tag} instead.")
    if(NOT "BUILD" IN_LIST ARGN)
        set(only_files SOURCE_SUBDIR no-such-folder)
    endif()
    # The prefix keeps these apart from a game's own downloads of the same projects.
    string(TOLOWER scene2d_${name} content)
    FetchContent_Declare(${content} GIT_REPOSITORY ${repository} GIT_TAG ${tag} SYSTEM ${only_files})
    FetchContent_MakeAvailable(${content})
    set(fetched "${${content}_SOURCE_DIR}" PARENT_SCOPE)
endfunction()

# A game that builds SDL2 itself has the target already.
if(NOT TARGET SDL2::SDL2)
    find_package(SDL2 ${SCENE2D_OLDEST_SDL2} CONFIG QUIET)
endif()
if(NOT TARGET SDL2::SDL2)
    scene2d_fetch(SDL2 libsdl2-dev https://github.com/libsdl-org/SDL.git release-2.26.5 BUILD)
endif()

find_path(SCENE2D_CGLM_INCLUDE_DIR cglm/cglm.h)
if(NOT SCENE2D_CGLM_INCLUDE_DIR)
    scene2d_fetch(cglm libcglm-dev https://github.com/recp/cglm.git v0.8.8)
    set(SCENE2D_CGLM_INCLUDE_DIR "${fetched}/include")
endif()

find_path(SCENE2D_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
if(NOT SCENE2D_STB_INCLUDE_DIR)
    scene2d_fetch(stb libstb-dev https://github.com/nothings/stb.git 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55)
    set(SCENE2D_STB_INCLUDE_DIR "${fetched}")
endif()

# GLAD 1 has the same name, and so has a Python version manager's stub for a GLAD that it cannot run.
function(scene2d_check_glad result)
    execute_process(COMMAND ${ARGN} --help OUTPUT_VARIABLE help ERROR_QUIET TIMEOUT 60)
    if(NOT help MATCHES "--merge")
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()

find_program(SCENE2D_GLAD NAMES glad glad2 VALIDATOR scene2d_check_glad)
if(NOT SCENE2D_GLAD)
    scene2d_fetch(GLAD2 python3-glad https://github.com/Dav1dde/glad.git v2.0.2)
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
    set(SCENE2D_GLAD "${CMAKE_COMMAND}" -E env "PYTHONPATH=${fetched}" "${Python3_EXECUTABLE}" -m glad)
    set(glad_runs TRUE)
    scene2d_check_glad(glad_runs ${SCENE2D_GLAD})
    if(NOT glad_runs)
        message(FATAL_ERROR "${Python3_EXECUTABLE} cannot run GLAD 2, which needs the Python package Jinja2.")
    endif()
endif()

cmake_minimum_required(VERSION 3.25)

file(STRINGS include/scene2d/api.h version_line REGEX "^#define S2D_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(scene2d VERSION ${version} LANGUAGES C DESCRIPTION "A retained-mode 2D scene graph")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/scene2d/api.h)

set(SCENE2D_PLATFORM SDL2 CACHE STRING "The window library: SDL2, SDL3, or NONE, which leaves out the window helper")
set_property(CACHE SCENE2D_PLATFORM PROPERTY STRINGS SDL2 SDL3 NONE)
option(SCENE2D_FORMATS "Read XML, JSON, compressed data, TIFF and WebP, and pack atlases" ON)
option(SCENE2D_UNICODE "Shape text in any language, with HarfBuzz and ICU" ON)
option(SCENE2D_BUILD_EXAMPLES "Build the side-scroller and the topic examples" ${PROJECT_IS_TOP_LEVEL})
option(SCENE2D_BUILD_TOOL "Build the scene2d command" ${PROJECT_IS_TOP_LEVEL})
option(SCENE2D_INSTALL "Make the rules for installing" ${PROJECT_IS_TOP_LEVEL})
option(SCENE2D_FETCH "Download a core dependency that the system lacks" ON)
option(SCENE2D_STRICT "Build the library with every warning as an error" OFF)

if(PROJECT_IS_TOP_LEVEL)
    set(SCENE2D_BUILD_TESTS AUTO CACHE STRING "Build the tests and the benchmark: AUTO, ON or OFF")
    option(BUILD_SHARED_LIBS "Build a shared library instead of a static one" OFF)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
    endif()
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

# From the bottom up: a folder of src/ uses only those before it.
set(SCENE2D_FOLDERS base platform formats assets scene camera visibility batch frame text motion nodes picking ui
    reflection importers engine scene_file debug render inspector window testing entry)

include(GNUInstallDirs)
include(src/packaging/Dependencies.cmake)
include(src/packaging/web/Page.cmake)

if(EMSCRIPTEN)
    # The stack is a desktop's, in place of 64 kB. conda-forge has no Binaryen of the very version that emcc expects.
    set(SCENE2D_WEB_LINK_OPTIONS -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB
        -Wno-version-check)
    set(SCENE2D_BUILD_TOOL OFF)
    if(PROJECT_IS_TOP_LEVEL)
        include(src/packaging/web/FastCompile.cmake)
        if(NOT SCENE2D_HAS_UNICODE)
            add_link_options(-sDEFAULT_TO_CXX=0) # or Emscripten would first compile a C++ library for nothing
        endif()
    endif()
endif()

add_subdirectory(src)

if(SCENE2D_INSTALL)
    include(src/packaging/Install.cmake)
endif()

if(SCENE2D_BUILD_TOOL AND SCENE2D_SDL_VERSION AND EXISTS "${PROJECT_SOURCE_DIR}/src/tool/CMakeLists.txt")
    add_subdirectory(src/tool)
endif()

if(SCENE2D_BUILD_EXAMPLES AND EXISTS "${PROJECT_SOURCE_DIR}/examples/CMakeLists.txt")
    add_subdirectory(examples)
endif()

if(SCENE2D_HAS_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(src/packaging/Reference.cmake)
endif()

if(SCENE2D_INSTALL AND PROJECT_IS_TOP_LEVEL)
    include(src/packaging/Packages.cmake)
endif()

scene2d_print_summary()

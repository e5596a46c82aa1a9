cmake_minimum_required(VERSION 3.25)

file(STRINGS include/scene2d/api.h version_line REGEX "^#define S2D_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(scene2d VERSION ${version} LANGUAGES C DESCRIPTION "A retained-mode 2D scene graph")

option(SCENE2D_BUILD_EXAMPLES "Build the side-scroller and the topic examples" ${PROJECT_IS_TOP_LEVEL})
option(SCENE2D_BUILD_TOOL "Build the scene2d command" ${PROJECT_IS_TOP_LEVEL})
option(SCENE2D_BUILD_TESTS "Build the tests and the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(SCENE2D_STRICT "Build the library with every warning as an error" OFF)

if(PROJECT_IS_TOP_LEVEL)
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

include(GNUInstallDirs)
include(src/packaging/Dependencies.cmake)

add_subdirectory(src)

if(SCENE2D_BUILD_TOOL AND EXISTS "${PROJECT_SOURCE_DIR}/src/tool/CMakeLists.txt")
    add_subdirectory(src/tool)
endif()

if(SCENE2D_BUILD_EXAMPLES AND EXISTS "${PROJECT_SOURCE_DIR}/examples/CMakeLists.txt")
    add_subdirectory(examples)
endif()

if(SCENE2D_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

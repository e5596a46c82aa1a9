set(SCENE2D_CORPUS "" CACHE PATH "A folder of real files with their right answers. Tests of it are skipped without one")
set(SCENE2D_SKIPPED_TESTS "" CACHE STRING "Folders of tests/ to leave out")

if(SCENE2D_STRICT AND NOT MSVC)
    add_compile_options(-Wall -Wextra -Werror $<$<C_COMPILER_ID:Clang>:-Wno-missing-field-initializers>)
endif()
if(MINGW)
    add_compile_options(-Wno-format) # cmocka declares its printing as Microsoft's old kind, which has no %zu
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(scene2d_test_support STATIC ${support_sources})
target_include_directories(scene2d_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(scene2d_test_support PUBLIC PkgConfig::SCENE2D_TESTS_PACKAGES ${SCENE2D_SDL} $<$<BOOL:${UNIX}>:m>)
target_compile_definitions(scene2d_test_support PUBLIC
    S2D_SDL_VERSION=${SCENE2D_SDL_VERSION} SDL_MAIN_HANDLED SDL_DISABLE_IMMINTRIN_H)

# The library with its private headers and names, whether or not the real one is shared.
add_library(scene2d_insides STATIC)
target_link_libraries(scene2d_insides PUBLIC scene2d_objects)

# With the default linker, linking the tests takes longer than compiling them.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    include(CheckLinkerFlag)
    check_linker_flag(C -fuse-ld=gold SCENE2D_HAS_GOLD)
    target_link_options(scene2d_test_support INTERFACE $<$<BOOL:${SCENE2D_HAS_GOLD}>:-fuse-ld=gold>)
endif()

if(EMSCRIPTEN)
    include(web/InBrowser.cmake)
endif()

# SDL's offscreen driver needs EGL.
if(WIN32)
    set(test_video_driver windows)
elseif(APPLE)
    set(test_video_driver cocoa)
else()
    set(test_video_driver offscreen)
endif()

# scene2d_add_test(NAME [INTERNAL] [GL] [SOURCES more.c...] [LIBRARIES more...] [LAUNCHER command...])
# builds test_NAME.c.
#   INTERNAL  It may include the library's private headers.
#   GL        It draws. It gets the label "gl", and SCENE2D_TEST_GLES=1 in the environment makes it use OpenGL ES.
#   LAUNCHER  The command that starts it.
# TEST_SOURCE_DIR names the folder that it is in.
function(scene2d_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "INTERNAL;GL" "" "SOURCES;LIBRARIES;LAUNCHER")
    add_executable(test-${name} test_${name}.c ${test_SOURCES})
    set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    target_compile_definitions(test-${name} PRIVATE TEST_SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(test-${name} PRIVATE ${test_LIBRARIES} scene2d_test_support
        $<IF:$<BOOL:${test_INTERNAL}>,scene2d_insides,scene2d>)
    add_test(NAME ${name} COMMAND ${test_LAUNCHER} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:test-${name}>)
    if(test_GL)
        # Mesa is held to the versions that we promise, so that a later feature cannot slip in. Most of a test's
        # time would go on optimising shaders.
        set_tests_properties(${name} PROPERTIES LABELS gl ENVIRONMENT
            "SDL_VIDEODRIVER=${test_video_driver};MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLSL_VERSION_OVERRIDE=330;MESA_GLES_VERSION_OVERRIDE=3.0;GALLIVM_PERF=nopt")
    endif()
    if(EMSCRIPTEN)
        scene2d_run_in_browser(${name} ${test_GL})
    endif()
endfunction()

file(GLOB topics RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS */CMakeLists.txt)
list(TRANSFORM topics REPLACE "/CMakeLists.txt$" "")
list(REMOVE_ITEM topics ${SCENE2D_SKIPPED_TESTS})
foreach(topic IN LISTS topics)
    add_subdirectory("${topic}")
endforeach()

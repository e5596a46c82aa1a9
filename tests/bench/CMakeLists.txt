if(NOT SCENE2D_SDL_VERSION EQUAL 2)
    return() # SDL2's own renderer is one of the contestants
endif()

# A file that needs a missing package or component is taken out of its list here, with list(FILTER).
file(GLOB workloads CONFIGURE_DEPENDS workloads/*.c)
file(GLOB contestants CONFIGURE_DEPENDS contestants/*.c)

if(NOT SCENE2D_HAS_FORMATS)
    list(FILTER workloads EXCLUDE REGEX "/prefabs\\.c$")
endif()

find_path(SCENE2D_CSFML_INCLUDE_DIR SFML/Graphics.h)
find_library(SCENE2D_CSFML_LIBRARY csfml-graphics)
find_program(SCENE2D_XVFB_RUN xvfb-run)
if(SCENE2D_CSFML_INCLUDE_DIR AND SCENE2D_CSFML_LIBRARY)
    set(has_sfml TRUE)
else()
    message(STATUS "scene2d: the benchmark leaves SFML out (install libcsfml-dev)")
    list(FILTER contestants EXCLUDE REGEX "/sfml\\.c$")
endif()

# Writes bench_<type>s[], which gathers the array NAME_<type>s[] of each file NAME.c.
function(scene2d_list_bench_files target type)
    list(TRANSFORM ARGN REPLACE "^.*/([^/]+)\\.c$" "\\1_${type}s" OUTPUT_VARIABLE arrays)
    list(JOIN arrays "[], " declared)
    list(JOIN arrays ", " listed)
    file(CONFIGURE OUTPUT ${type}s.c CONTENT [[
#include "bench/${type}.h"
extern const bench_${type} ${declared}[];
const bench_${type} *const bench_${type}s[] = {${listed}, NULL};
]])
    target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${type}s.c")
endfunction()

# The games, and all else that calls the library in a timed frame. A baseline runs the same objects.
add_library(scene2d-bench-games OBJECT contestants/scene2d.c sheet.c workload.c ${workloads})
scene2d_list_bench_files(scene2d-bench-games workload ${workloads})

add_executable(scene2d-bench main.c baseline.c hand_feed.c heap.c match.c pictures.c report.c sheet_feed.c targets.c
    y_sort.c ../support/gl_spy.c)
scene2d_list_bench_files(scene2d-bench contestant ${contestants})
list(FILTER contestants EXCLUDE REGEX "/scene2d\\.c$")
target_sources(scene2d-bench PRIVATE ${contestants})
target_link_libraries(scene2d-bench-games PUBLIC scene2d)
target_link_libraries(scene2d-bench PRIVATE scene2d-bench-games $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2
    $<$<BOOL:${UNIX}>:m>)
target_include_directories(scene2d-bench-games PUBLIC ..)
set_source_files_properties(workloads/prefabs.c PROPERTIES
    COMPILE_DEFINITIONS BENCH_SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(scene2d-bench PRIVATE SDL_DISABLE_IMMINTRIN_H)
if(NOT MSVC)
    # So that the games' loops vectorise, and a peer's sine and cosine are one call.
    target_compile_options(scene2d-bench-games PUBLIC -fno-math-errno -fno-trapping-math)
endif()
if(has_sfml)
    target_include_directories(scene2d-bench SYSTEM PRIVATE "${SCENE2D_CSFML_INCLUDE_DIR}")
    target_link_libraries(scene2d-bench PRIVATE "${SCENE2D_CSFML_LIBRARY}")
endif()

# See baseline.c. The sanitizers refuse RTLD_DEEPBIND.
include(CheckSymbolExists)
check_symbol_exists(RTLD_DEEPBIND dlfcn.h SCENE2D_HAS_DEEPBIND)
if(SCENE2D_HAS_DEEPBIND AND BUILD_SHARED_LIBS AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
    set_target_properties(scene2d-bench-games PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(scene2d-bench-games PRIVATE -fno-semantic-interposition)

    # An empty library, which only gives the module the name that it asks for.
    file(CONFIGURE OUTPUT empty.c CONTENT "typedef int nothing;\n")
    add_library(scene2d-baseline SHARED "${CMAKE_CURRENT_BINARY_DIR}/empty.c")
    add_library(scene2d-bench-module MODULE $<TARGET_OBJECTS:scene2d-bench-games>)
    target_link_libraries(scene2d-bench-module PRIVATE scene2d-baseline m)
    target_link_options(scene2d-bench-module PRIVATE LINKER:--no-as-needed,-Bsymbolic)
    set_target_properties(scene2d-bench-module PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN")

    add_dependencies(scene2d-bench scene2d-bench-module)
    set_target_properties(scene2d-bench PROPERTIES ENABLE_EXPORTS ON) # the module uses its heap
    target_link_libraries(scene2d-bench PRIVATE ${CMAKE_DL_LIBS})
    target_compile_definitions(scene2d-bench PRIVATE BENCH_BASELINE_MODULE="$<TARGET_FILE:scene2d-bench-module>"
        BENCH_BASELINE_NAME="$<TARGET_SONAME_FILE_NAME:scene2d-baseline>")
endif()

# The tests keep SFML off the desktop.
if(has_sfml)
    set(launcher "${CMAKE_COMMAND}" -E env --unset=DISPLAY)
endif()
if(has_sfml AND SCENE2D_XVFB_RUN)
    set(launcher "${SCENE2D_XVFB_RUN}" --auto-servernum --server-num 300 "--server-args=-screen 0 1280x720x24 -noreset"
        "${CMAKE_COMMAND}" -E env LIBGL_ALWAYS_SOFTWARE=1)
endif()
add_test(NAME bench_check COMMAND ${launcher} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:scene2d-bench> --check)
scene2d_add_test(bench_pictures SOURCES pictures.c heap.c)
scene2d_add_test(gl_spy GL)

find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(Python3_FOUND AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME bench_chart COMMAND "${CMAKE_COMMAND}" -E env --unset=DISPLAY
        "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_chart.py" $<TARGET_FILE:scene2d-bench>)
    if(TARGET scene2d-bench-module)
        add_library(scene2d-marked MODULE marked_library.c)
        target_link_libraries(scene2d-marked PRIVATE scene2d)
        target_link_options(scene2d-marked PRIVATE LINKER:--no-as-needed)
        add_test(NAME bench_baseline COMMAND "${CMAKE_COMMAND}" -E env --unset=DISPLAY
            "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_baseline.py" $<TARGET_FILE:scene2d-bench>
            $<TARGET_FILE:scene2d-marked> $<TARGET_FILE:scene2d-baseline>)
    endif()
endif()

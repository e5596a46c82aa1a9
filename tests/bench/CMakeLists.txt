# A file that needs a missing package or component is taken out of its list here, with list(FILTER).
file(GLOB workloads CONFIGURE_DEPENDS workloads/*.c)
file(GLOB contestants CONFIGURE_DEPENDS contestants/*.c)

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
function(scene2d_list_bench_files type)
    list(TRANSFORM ARGN REPLACE "^.*/([^/]+)\\.c$" "\\1_${type}s" OUTPUT_VARIABLE arrays)
    list(JOIN arrays "[], " declared)
    list(JOIN arrays ", " listed)
    file(CONFIGURE OUTPUT ${type}s.c CONTENT [[
#include "bench/${type}.h"
extern const bench_${type} ${declared}[];
const bench_${type} *const bench_${type}s[] = {${listed}, NULL};
]])
    target_sources(scene2d-bench PRIVATE ${ARGN} "${CMAKE_CURRENT_BINARY_DIR}/${type}s.c")
endfunction()

add_executable(scene2d-bench main.c hand_feed.c heap.c match.c pictures.c report.c sheet.c sheet_feed.c targets.c
    workload.c y_sort.c ../support/gl_spy.c)
scene2d_list_bench_files(workload ${workloads})
scene2d_list_bench_files(contestant ${contestants})
target_link_libraries(scene2d-bench PRIVATE scene2d $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2 $<$<BOOL:${UNIX}>:m>)
target_include_directories(scene2d-bench PRIVATE ..)
target_compile_definitions(scene2d-bench PRIVATE SDL_DISABLE_IMMINTRIN_H)
if(NOT MSVC)
    # So that the games' loops vectorise, and a peer's sine and cosine are one call.
    target_compile_options(scene2d-bench PRIVATE -fno-math-errno -fno-trapping-math)
endif()
if(has_sfml)
    target_include_directories(scene2d-bench SYSTEM PRIVATE "${SCENE2D_CSFML_INCLUDE_DIR}")
    target_link_libraries(scene2d-bench PRIVATE "${SCENE2D_CSFML_LIBRARY}")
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
endif()

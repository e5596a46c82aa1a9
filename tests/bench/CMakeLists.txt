# A file that needs a missing package or component is taken out of its list here, with list(FILTER).
file(GLOB workloads CONFIGURE_DEPENDS workloads/*.c)
file(GLOB contestants CONFIGURE_DEPENDS contestants/*.c)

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

add_executable(scene2d-bench main.c hand_feed.c heap.c match.c pictures.c report.c workload.c)
scene2d_list_bench_files(workload ${workloads})
scene2d_list_bench_files(contestant ${contestants})
target_link_libraries(scene2d-bench PRIVATE scene2d SDL2::SDL2 $<$<BOOL:${UNIX}>:m>)
target_include_directories(scene2d-bench PRIVATE ..)
target_compile_definitions(scene2d-bench PRIVATE SDL_DISABLE_IMMINTRIN_H)
if(NOT MSVC)
    # So that the games' loops vectorise, and a peer's sine and cosine are one call.
    target_compile_options(scene2d-bench PRIVATE -fno-math-errno -fno-trapping-math)
endif()

add_test(NAME bench_check COMMAND scene2d-bench --check)
scene2d_add_test(bench_pictures SOURCES pictures.c heap.c)

if(NOT EMSCRIPTEN)
    return()
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
set(game "${PROJECT_SOURCE_DIR}/examples/sidescroller")

# It is linked as a release is, but with the one file that SCENE2D_PLATFORM=NONE would swap, and so with no SDL.
add_executable(page-sprites sprites.c "${PROJECT_SOURCE_DIR}/src/platform/without_sdl/services.c")
target_include_directories(page-sprites PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(page-sprites PRIVATE scene2d)
scene2d_add_page(page-sprites FILES "${game}/assets/props/oak.png@oak.png")

add_executable(page-game game_probe.c "${game}/main.c")
target_link_libraries(page-game PRIVATE scene2d_sidescroller_game)
scene2d_add_page(page-game TITLE "Fox Hill" FILES "${game}/assets@share/scene2d/sidescroller")
target_compile_definitions(page-game PRIVATE ASSETS="../share/scene2d/sidescroller/")
target_link_options(page-game PRIVATE -O1 -Wl,--wrap=game_advance)

add_executable(page-cases cases.c)
target_link_libraries(page-cases PRIVATE scene2d)
scene2d_add_page(page-cases)
target_link_options(page-cases PRIVATE -O1)

add_custom_target(test-in_pages DEPENDS page-sprites page-game page-cases)
add_dependencies(web-tests test-in_pages)
add_test(NAME in_pages COMMAND node "${CMAKE_CURRENT_SOURCE_DIR}/test_pages.js" "${CMAKE_CURRENT_BINARY_DIR}")
set_tests_properties(in_pages PROPERTIES LABELS web COST 100 ENVIRONMENT HAS_UNICODE=$<BOOL:${SCENE2D_HAS_UNICODE}>)

set(bench "${PROJECT_SOURCE_DIR}/tests/bench")
add_executable(web-bench bench/players.c "${bench}/contestants/scene2d.c" "${bench}/heap.c" "${bench}/sheet.c"
    "${bench}/workload.c" "${bench}/workloads/crowds.c" "${bench}/workloads/game_crowds.c" "${bench}/workloads/scroll.c")
target_include_directories(web-bench PRIVATE ..)
target_link_libraries(web-bench PRIVATE scene2d ${SCENE2D_SDL})
target_compile_options(web-bench PRIVATE -msimd128 -fno-math-errno -fno-trapping-math)
target_link_options(web-bench PRIVATE -Oz -sENVIRONMENT=web -sEXPORTED_RUNTIME_METHODS=ccall,HEAPU8)

add_library(scene2d_test_game STATIC game/art.c game/files.c game/game.c game/level.c game/steps.c ../images/samples.c)
target_link_libraries(scene2d_test_game PUBLIC scene2d_test_fonts)
target_include_directories(scene2d_test_game SYSTEM PRIVATE "${SCENE2D_STB_INCLUDE_DIR}")
set_source_files_properties(../images/samples.c PROPERTIES
    COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:-fno-sanitize=shift-base>)

scene2d_add_test(failed_allocations GL LIBRARIES scene2d_test_game)
scene2d_add_test(unused_memory GL SOURCES gl_census.c)
scene2d_add_test(soak GL SOURCES gl_census.c LIBRARIES scene2d_test_game)

file(GLOB calls CONFIGURE_DEPENDS calls/*.c)
scene2d_add_test(random_calls GL SOURCES ${calls} LIBRARIES scene2d_test_game)
set_tests_properties(random_calls PROPERTIES COST 40) # long, so it starts early
add_test(NAME hardening_covers_the_api
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/CheckCoverage.cmake")

add_subdirectory(limits)

add_library(scene2d_tutorial_game OBJECT game.c)
target_link_libraries(scene2d_tutorial_game PUBLIC scene2d::scene2d $<$<BOOL:${UNIX}>:m>)
if(NOT EMSCRIPTEN)
    target_compile_definitions(scene2d_tutorial_game PUBLIC ART="${CMAKE_CURRENT_SOURCE_DIR}/art/")
endif()

add_executable(example-tutorial main.c)
target_link_libraries(example-tutorial PRIVATE scene2d_tutorial_game scene2d_example_harness)
scene2d_add_page(example-tutorial TITLE Coins FILES art)

add_executable(example-tutorial-test test.c)
target_link_libraries(example-tutorial-test PRIVATE scene2d_tutorial_game)

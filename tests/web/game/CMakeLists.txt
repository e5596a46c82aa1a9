# A game's own project, as docs/web.md has it, on the installed library.
cmake_minimum_required(VERSION 3.25)
project(game C)

find_package(scene2d REQUIRED)
add_executable(game ../../../examples/topics/textures.c)
target_link_libraries(game PRIVATE scene2d::scene2d)
target_compile_definitions(game PRIVATE ASSETS="art/")
scene2d_add_page(game TITLE "My <game>" FILES ../../../examples/sidescroller/assets@art)

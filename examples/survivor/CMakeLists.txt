if(NOT SCENE2D_HAS_FORMATS)
    return()
endif()

# All but main.c is a library, so that a test can play the game.
add_library(scene2d_survivor_game STATIC autopilot.c game.c horde.c input.c king.c loading.c powers.c screens.c)
target_link_libraries(scene2d_survivor_game PUBLIC scene2d::scene2d $<$<BOOL:${UNIX}>:m>)

add_executable(scene2d-survivor main.c)
target_link_libraries(scene2d-survivor PRIVATE scene2d_survivor_game)
ship_game(survivor "Last Light")

find_path(SCENE2D_CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h)
find_library(SCENE2D_CHIPMUNK_LIBRARY chipmunk)
if(NOT SCENE2D_CHIPMUNK_INCLUDE_DIR OR NOT SCENE2D_CHIPMUNK_LIBRARY)
    message(STATUS "The side-scroller is left out: it needs Chipmunk2D (libchipmunk-dev)")
    return()
endif()
if(NOT SCENE2D_HAS_FORMATS)
    message(STATUS "The side-scroller is left out: its map and atlas need the formats component")
    return()
endif()

# All but main.c is a library, so that tests can play the game with no window.
file(GLOB sources CONFIGURE_DEPENDS *.c kinds/*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(scene2d_sidescroller_game STATIC ${sources})
target_include_directories(scene2d_sidescroller_game PUBLIC .)
target_include_directories(scene2d_sidescroller_game SYSTEM PUBLIC "${SCENE2D_CHIPMUNK_INCLUDE_DIR}")
target_link_libraries(scene2d_sidescroller_game PUBLIC
    scene2d::scene2d ${SCENE2D_SDL} "${SCENE2D_CHIPMUNK_LIBRARY}" $<$<BOOL:${UNIX}>:m>)
target_compile_definitions(scene2d_sidescroller_game PUBLIC SDL_DISABLE_IMMINTRIN_H)

add_executable(scene2d-sidescroller main.c)
target_link_libraries(scene2d-sidescroller PRIVATE ${SCENE2D_SDL_MAIN} scene2d_sidescroller_game)

set_source_files_properties(system.c PROPERTIES COMPILE_DEFINITIONS _XOPEN_SOURCE=700)
ship_game(sidescroller "Fox Hill")

if(MSVC)
    add_compile_options(/utf-8)
elseif(SCENE2D_STRICT)
    add_compile_options(-Wall -Wextra -Wshadow -Werror)
endif()

add_subdirectory(glfw)
if(NOT SCENE2D_SDL_VERSION)
    return() # the rest use the window helper
endif()

add_library(scene2d_example_harness OBJECT harness/harness.c)
target_link_libraries(scene2d_example_harness PUBLIC scene2d::scene2d)
target_compile_options(scene2d_example_harness INTERFACE
    "$<IF:$<BOOL:${MSVC}>,/FI,-include>${CMAKE_CURRENT_SOURCE_DIR}/harness/harness.h")

# Each topics/NAME.c is the program example-NAME. One that reads no arguments gets the usual ones from the harness.
# They borrow the side-scroller's art, from the folder that ASSETS names.
file(GLOB topics CONFIGURE_DEPENDS topics/*.c)
foreach(source IN LISTS topics)
    cmake_path(GET source STEM name)
    file(STRINGS "${source}" plain_main REGEX "^int main\\(void\\)")
    file(STRINGS "${source}" needs_formats REGEX "s2d_(atlas|map)_load")
    if(needs_formats AND NOT SCENE2D_HAS_FORMATS)
        continue()
    endif()
    add_executable(example-${name} "${source}")
    target_link_libraries(example-${name} PRIVATE scene2d::scene2d $<$<BOOL:${UNIX}>:m>)
    target_compile_definitions(example-${name} PRIVATE ASSETS="${CMAKE_CURRENT_SOURCE_DIR}/sidescroller/assets/")
    set_property(GLOBAL APPEND PROPERTY SCENE2D_TOPICS example-${name})
    if(plain_main)
        target_link_libraries(example-${name} PRIVATE scene2d_example_harness)
    else()
        set_property(GLOBAL APPEND PROPERTY SCENE2D_OWN_MAINS example-${name})
    endif()
endforeach()

target_link_libraries(example-own_window PRIVATE ${SCENE2D_SDL_MAIN} ${SCENE2D_SDL})
target_compile_definitions(example-own_window PRIVATE SDL_DISABLE_IMMINTRIN_H)

add_subdirectory(tutorial)
add_subdirectory(sidescroller)

if(MSVC)
    add_compile_options(/utf-8)
elseif(SCENE2D_STRICT)
    add_compile_options(-Wall -Wextra -Wshadow -Werror)
endif()

add_library(scene2d_example_harness OBJECT harness/harness.c)
target_link_libraries(scene2d_example_harness PUBLIC scene2d::scene2d)
target_compile_options(scene2d_example_harness INTERFACE
    "$<IF:$<BOOL:${MSVC}>,/FI,-include>${CMAKE_CURRENT_SOURCE_DIR}/harness/harness.h")

# Each topics/NAME.c is the program example-NAME. One that reads no arguments gets the usual ones from the harness.
file(GLOB topics CONFIGURE_DEPENDS topics/*.c)
foreach(source IN LISTS topics)
    cmake_path(GET source STEM name)
    file(STRINGS "${source}" plain_main REGEX "^int main\\(void\\)")
    add_executable(example-${name} "${source}")
    target_link_libraries(example-${name} PRIVATE scene2d::scene2d $<$<BOOL:${UNIX}>:m>)
    if(plain_main)
        target_link_libraries(example-${name} PRIVATE scene2d_example_harness)
    endif()
endforeach()

add_subdirectory(sidescroller)

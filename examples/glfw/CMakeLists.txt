find_package(glfw3 3.3 QUIET)
if(NOT TARGET glfw)
    message(STATUS "The GLFW example is left out: it needs GLFW (libglfw3-dev)")
    return()
endif()

add_executable(example-glfw main.c)
target_link_libraries(example-glfw PRIVATE scene2d::scene2d glfw)
target_compile_definitions(example-glfw PRIVATE ASSETS="${CMAKE_CURRENT_SOURCE_DIR}/../sidescroller/assets/")

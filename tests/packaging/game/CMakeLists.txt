# A game's own project, in the one LANGUAGE (C or CXX). It gets the library from the git URL REPOSITORY, or else from
# where it is installed, with the COMPONENTS named.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES ${LANGUAGE})

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(scene2d GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
    FetchContent_MakeAvailable(scene2d)
else()
    find_package(scene2d REQUIRED COMPONENTS ${COMPONENTS})
endif()

foreach(extra scene2d_test_support scene2d-sidescroller example-hello scene2d-tool)
    if(TARGET ${extra})
        message(FATAL_ERROR "The game did not ask for ${extra}")
    endif()
endforeach()
if(CMAKE_BUILD_TYPE)
    message(FATAL_ERROR "The game did not ask for a ${CMAKE_BUILD_TYPE} build")
endif()

set_source_files_properties(game.c PROPERTIES LANGUAGE ${LANGUAGE})
add_executable(game game.c)
target_link_libraries(game PRIVATE scene2d::scene2d)

# A game that calls every function needs every dependency.
get_target_property(type scene2d::scene2d TYPE)
if(type STREQUAL "STATIC_LIBRARY")
    add_executable(large-game game.c)
    target_link_libraries(large-game PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,scene2d::scene2d>")
endif()

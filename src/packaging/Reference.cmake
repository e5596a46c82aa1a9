# The target `reference` makes the API reference from the headers' comments, in reference/html of the build folder.
# As a script, this does the same with no build: cmake -DOUTPUT=FOLDER -P src/packaging/Reference.cmake

if(NOT CMAKE_SCRIPT_MODE_FILE)
    add_custom_target(reference VERBATIM
        COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${PROJECT_BINARY_DIR}/reference" -P "${CMAKE_CURRENT_LIST_FILE}")
    return()
endif()

cmake_minimum_required(VERSION 3.25)

if(NOT OUTPUT)
    message(FATAL_ERROR "Name a folder for the reference, with -DOUTPUT=FOLDER.")
endif()
cmake_path(ABSOLUTE_PATH OUTPUT NORMALIZE)
cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../..")

find_program(doxygen doxygen)
find_program(sed sed)
if(NOT doxygen OR NOT sed)
    message(FATAL_ERROR "The reference needs Doxygen and sed. On Debian, install doxygen and doxygen-awesome-css.")
endif()

find_file(theme doxygen-awesome.css PATHS /usr/share /usr/local/share PATH_SUFFIXES doxygen-awesome-css)
if(NOT theme)
    set(theme "")
endif()

file(STRINGS "${root}/include/scene2d/api.h" version_line REGEX "^#define S2D_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")

configure_file("${CMAKE_CURRENT_LIST_DIR}/reference/Doxyfile.in" "${OUTPUT}/Doxyfile" @ONLY)
file(REMOVE_RECURSE "${OUTPUT}/html" "${OUTPUT}/xml")
execute_process(COMMAND "${doxygen}" "${OUTPUT}/Doxyfile" WORKING_DIRECTORY "${root}" COMMAND_ERROR_IS_FATAL ANY)
message(STATUS "The reference is at ${OUTPUT}/html/index.html")

# Script: writes to the header OUTPUT a line FUNCTION(Name) for each GL function that the SOURCES call or name.
# A page that loaded all of WebGL's would carry the JavaScript for all of them.
cmake_minimum_required(VERSION 3.25)

set(names "")
foreach(source IN LISTS SOURCES)
    file(READ "${source}" code)
    string(REGEX MATCHALL "(gl->|gl\\.|\"gl)[A-Z][a-z][A-Za-z0-9]*" found "${code}")
    list(APPEND names ${found})
endforeach()
list(TRANSFORM names REPLACE "^[^A-Z]+(.+)$" "FUNCTION(\\1)\n")
list(REMOVE_DUPLICATES names)
list(SORT names)
list(FILTER names EXCLUDE REGEX "PolygonMode") # not in ES
list(JOIN names "" lines)
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT "${lines}" @ONLY)

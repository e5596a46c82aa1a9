# Script: writes the page of PROGRAM from the template HTML. See Page.cmake.
cmake_minimum_required(VERSION 3.25)

cmake_path(GET PROGRAM PARENT_PATH folder)
cmake_path(GET PROGRAM STEM LAST_ONLY NAME)
set(kinds js wasm)
if(HAS_FILES)
    list(APPEND kinds data)
endif()

# The sizes are for the progress bar. The hashes keep a browser from mixing its cached files with a new upload's.
set(FILES "")
foreach(kind IN LISTS kinds)
    file(SIZE "${folder}/${NAME}.${kind}" size)
    file(MD5 "${folder}/${NAME}.${kind}" hash)
    string(SUBSTRING ${hash} 0 8 hash)
    string(APPEND FILES "${kind}: {url: '${NAME}.${kind}?${hash}', size: ${size}}, ")
endforeach()
string(REPLACE "&" "&amp;" TITLE "${TITLE}")
string(REPLACE "<" "&lt;" TITLE "${TITLE}")
configure_file("${HTML}" "${folder}/${NAME}.html" @ONLY)

file(STRINGS "${PROGRAM}" uses_unicode REGEX "dictionaries/" LIMIT_COUNT 1)
if(uses_unicode)
    file(COPY "${DICTIONARIES}" DESTINATION "${folder}")
endif()

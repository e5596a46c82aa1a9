# Script: checks the names that LIBRARY gives to a game's link. A static library's must all start with s2d_. A SHARED
# one's must be exactly those that the headers under ROOT declare.
cmake_minimum_required(VERSION 3.25)

set(table --extern-only)
if(SHARED)
    set(table --dynamic)
endif()
execute_process(COMMAND "${NM}" ${table} --defined-only "${LIBRARY}" OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[0-9a-f]+ [A-Za-z] [^\n]+" exported "${listing}")
list(TRANSFORM exported REPLACE "^.* " "")
# The compiler's own: AddressSanitizer's twin of each global, and 32-bit x86's helpers.
list(FILTER exported EXCLUDE REGEX "^__(odr_asan|x86\\.get_pc_thunk)")
if(NOT "s2d_version" IN_LIST exported)
    message(FATAL_ERROR "${NM} does not find s2d_version in ${LIBRARY}")
endif()

function(expect_none names complaint)
    if(names)
        list(JOIN names " " names)
        message(SEND_ERROR "${complaint}: ${names}")
    endif()
endfunction()

set(foreign ${exported})
list(FILTER foreign EXCLUDE REGEX "^s2d_")
expect_none("${foreign}" "These are exported without the prefix s2d_")

if(SHARED)
    file(GLOB headers "${ROOT}/include/scene2d/*.h")
    foreach(header IN LISTS headers)
        file(READ "${header}" text)
        string(REGEX MATCHALL "\nS2D_API [^(;]*" declarations "${text}")
        list(TRANSFORM declarations REPLACE "^.*[ *\n]" "")
        list(APPEND declared ${declarations})
    endforeach()

    set(private ${exported})
    list(REMOVE_ITEM private ${declared})
    expect_none("${private}" "These are exported, but in no public header")
    list(REMOVE_ITEM declared ${exported})
    expect_none("${declared}" "These are in a public header, but not exported")
endif()

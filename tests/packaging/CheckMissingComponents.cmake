# Script: configures ROOT into BUILD where pkg-config finds nothing.
cmake_minimum_required(VERSION 3.25)

set(ENV{PKG_CONFIG_LIBDIR} "${BUILD}")
unset(ENV{PKG_CONFIG_PATH})
file(REMOVE_RECURSE "${BUILD}")

# `package` is what the failure must name, or "" if configuring must succeed.
function(check package)
    execute_process(COMMAND "${CMAKE_COMMAND}" -S "${ROOT}" -B "${BUILD}" -DSCENE2D_FETCH=OFF ${ARGN}
        RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE said)
    if(package AND NOT (failed AND said MATCHES "${package}"))
        message(FATAL_ERROR "With \"${ARGN}\", configuring should fail and name ${package}:\n${said}")
    elseif(NOT package AND failed)
        message(FATAL_ERROR "With \"${ARGN}\", configuring should succeed:\n${said}")
    endif()
endfunction()

check(libtiff-dev)
check(libharfbuzz-dev -DSCENE2D_FORMATS=OFF)
check("" -DSCENE2D_FORMATS=OFF -DSCENE2D_UNICODE=OFF)

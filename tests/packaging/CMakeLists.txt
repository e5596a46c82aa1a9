# check-consumers, which builds games outside the checkout, is too slow for here: .ci/run calls it.

set(root "-DROOT=${PROJECT_SOURCE_DIR}")

add_test(NAME layering COMMAND "${CMAKE_COMMAND}" "${root}" "-DFOLDERS=${SCENE2D_FOLDERS}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/CheckLayering.cmake")

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    add_test(NAME exports COMMAND "${CMAKE_COMMAND}" "${root}" "-DNM=${CMAKE_NM}" "-DSHARED=${BUILD_SHARED_LIBS}"
        "-DLIBRARY=$<TARGET_FILE:scene2d>" -P "${CMAKE_CURRENT_SOURCE_DIR}/CheckExports.cmake")
endif()

# Each header is compiled as a source file of its own.
if(NOT MSVC)
    file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/scene2d/*.h")
    set(check "${CMAKE_C_COMPILER}" -fsyntax-only -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wundef -Werror
        "-I${PROJECT_SOURCE_DIR}/include")
    add_test(NAME headers_c11 COMMAND ${check} -std=c11 -Wstrict-prototypes -x c ${headers})
    add_test(NAME headers_cpp17 COMMAND ${check} -std=c++17 -x c++ ${headers})
endif()

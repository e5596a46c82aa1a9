# Takes from ICU's 30 MB of data what labels need. The rules go into unicode_data.c. The dictionaries, which only Thai,
# Lao, Khmer and Burmese need, are installed as files for a page to fetch.
find_program(ICUPKG icupkg PATHS /usr/sbin REQUIRED)

set(name icudt${major}l)
set(whole "${source}/source/data/in/${name}.dat")
execute_process(COMMAND "${ICUPKG}" --list "${whole}" OUTPUT_VARIABLE items COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" items "${items}")
set(rules ${items})
list(FILTER rules INCLUDE REGEX "^(nfkc\\.nrm|uemoji\\.icu|brkitr/(.*\\.res|(char|line|line_cj|line_normal|line_normal_cj)\\.brk))$")
set(dictionaries ${items})
list(FILTER dictionaries INCLUDE REGEX "^brkitr/(thai|lao|khmer|burmese)dict\\.dict$")
list(JOIN rules "\n" rule_lines)
list(JOIN dictionaries "\n" dictionary_lines)
file(WRITE "${PROJECT_BINARY_DIR}/rules.txt" "${rule_lines}\n")
file(WRITE "${PROJECT_BINARY_DIR}/wanted.txt" "${rule_lines}\n${dictionary_lines}\n")

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/items")
execute_process(COMMAND "${ICUPKG}" --extract wanted.txt --destdir items "${whole}"
    WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${ICUPKG}" --ignore-deps --add rules.txt --sourcedir items new "${PROJECT_BINARY_DIR}/${name}.dat"
    WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" COMMAND_ERROR_IS_FATAL ANY)

set_source_files_properties(unicode_data.c PROPERTIES
    COMPILE_DEFINITIONS "DATA_SYMBOL=icudt${major}_dat;DATA_NAME=\"${name}\";DATA_FILE=\"${PROJECT_BINARY_DIR}/${name}.dat\"")
list(TRANSFORM dictionaries PREPEND "${PROJECT_BINARY_DIR}/items/")
install(FILES ${dictionaries} DESTINATION share/scene2d/dictionaries)

# Doxygen gives the comment after `float x, y;` to y alone. This repeats it after each comma of the line.
:again
s|^([^(/]*), ([^/]*(/\*\*<[^*]*\*/))|\1,\3 \2|
t again

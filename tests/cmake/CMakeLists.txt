# A user's project. `.ci/cmake` builds a copy of it outside the repository, whose place is PIVOT_PLANNER.
cmake_minimum_required(VERSION 3.20)
project(vacuum C)

set(PIVOT_MAP_ROWS 60)
set(PIVOT_MAP_COLS 70)
set(PIVOT_KEYFRAMES 40 CACHE STRING "")
add_subdirectory("${PIVOT_PLANNER}/examples/c" pivot)

add_executable(vacuum vacuum.c world.c "${BOARD}")
target_compile_options(vacuum PRIVATE -Os -Wall -Wextra -Werror)
target_link_libraries(vacuum PRIVATE pivot ${RUNTIME})

# pivot-planner as a CMake library. It needs Rust on the computer that builds it.
#
#   set(PIVOT_MAP_ROWS 120)  # and any other size that pivot.h has at its top
#   add_subdirectory(pivot-planner/examples/c pivot)
#   target_link_libraries(firmware PRIVATE pivot)
#
# The Rust target follows from your compiler and its flags. If those are not in CMAKE_C_FLAGS or
# add_compile_options, set PIVOT_RUST_TARGET.
cmake_minimum_required(VERSION 3.20)

find_program(PIVOT_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
find_program(PIVOT_RUSTC rustc HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT PIVOT_CARGO OR NOT PIVOT_RUSTC)
  message(FATAL_ERROR "pivot needs Rust: install it from https://rustup.rs")
endif()

set(language CXX)
if(CMAKE_C_COMPILER_LOADED)
  set(language C)
endif()
if(CMAKE_CROSSCOMPILING AND NOT PIVOT_RUST_TARGET)
  include(rust_target.cmake)
endif()

set(sizes)
foreach(name IN ITEMS MAP_ROWS MAP_COLS KEYFRAMES ROWS COLS RUNS LEGS)
  if(DEFINED PIVOT_${name})
    list(APPEND sizes "PIVOT_${name}=${PIVOT_${name}}")
  endif()
endforeach()

function(ask_rustc answer)
  execute_process(COMMAND "${PIVOT_RUSTC}" ${ARGN} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    OUTPUT_VARIABLE text OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${answer} "${text}" PARENT_SCOPE)
endfunction()

set(for_target)
if(PIVOT_RUST_TARGET)
  set(for_target --target ${PIVOT_RUST_TARGET})
  ask_rustc(core --print target-libdir ${for_target})
  if(NOT EXISTS "${core}" AND NOT DEFINED ENV{CARGO_UNSTABLE_BUILD_STD})
    message(FATAL_ERROR "pivot needs a Rust target: rustup target add ${PIVOT_RUST_TARGET}")
  endif()
endif()

set(out "${CMAKE_CURRENT_BINARY_DIR}/cargo")
set(archive "${out}/${PIVOT_RUST_TARGET}/release/libunsealed.a")
cmake_path(NORMAL_PATH archive)
add_custom_target(pivot_cargo
  COMMAND "${CMAKE_COMMAND}" -E env ${sizes}
    "${PIVOT_CARGO}" build --quiet --release --locked ${for_target} --target-dir "${out}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" BYPRODUCTS "${archive}" VERBATIM)

if(PIVOT_RUST_TARGET MATCHES "-none-")
  # That archive has its own memcpy and division, which would replace those of the C libraries. So what
  # the library uses is linked into one object, in which only pivot_* stays global.
  ask_rustc(tools --print target-libdir)
  cmake_path(REPLACE_FILENAME tools bin)
  add_custom_command(OUTPUT pivot.o
    COMMAND "${tools}/rust-lld" -flavor gnu -r --unique --force-group-allocation -u pivot_init "${archive}" -o pivot.o
    COMMAND "${CMAKE_OBJCOPY}" --wildcard --keep-global-symbol=pivot_* -R .llvmbc -R .llvmcmd pivot.o
    DEPENDS pivot_cargo "${archive}" VERBATIM)
  add_library(pivot STATIC "${CMAKE_CURRENT_BINARY_DIR}/pivot.o")
  set_target_properties(pivot PROPERTIES LINKER_LANGUAGE ${language})
  target_link_options(pivot INTERFACE LINKER:--gc-sections)
else()
  add_library(pivot INTERFACE)
  add_dependencies(pivot pivot_cargo)
  find_package(Threads REQUIRED)
  target_link_libraries(pivot INTERFACE "${archive}" Threads::Threads ${CMAKE_DL_LIBS} m)
endif()
# The other headers here belong to the examples, and could hide a board.h of yours.
configure_file(pivot.h include/pivot.h COPYONLY)
target_include_directories(pivot INTERFACE "${CMAKE_CURRENT_BINARY_DIR}/include")
target_compile_definitions(pivot INTERFACE ${sizes})

# Language, warnings and sanitizers, for every target.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
# Enumerators are C's named integers, so scaling one is no mistake. Newer clangs warn as in C++.
add_compile_options($<$<C_COMPILER_ID:Clang>:-Wno-enum-float-conversion>)
# A fused multiply-add rounds differently, and the generator must match Python on arm64 too.
add_compile_options(-ffp-contract=off)
if(GRIDMILL_WERROR)
  add_compile_options(-Werror)
endif()

if(GRIDMILL_SANITIZE)
  add_compile_options(-fsanitize=${GRIDMILL_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -O1 -g)
  add_link_options(-fsanitize=${GRIDMILL_SANITIZE})
endif()

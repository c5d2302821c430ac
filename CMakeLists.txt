cmake_minimum_required(VERSION 4.4)

include(cmake/architectures.cmake)
project(Warplight VERSION 0.1.0 LANGUAGES CXX CUDA)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "Warplight needs GCC 16 or later; ./run sets it up")
endif()
# nvcc has an older GCC of its own, whose runtime must not be linked. Targets name the CUDA libraries that they need.
unset(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES)
set(CMAKE_CUDA_RUNTIME_LIBRARY None)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CUDA_STANDARD 20)  # The newest that nvcc 13.0 has.
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Designated initializers leave members at their defaults on purpose. Contraction is off so that the CPU rounds as
# written, and agrees with the GPU.
add_compile_options(
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow=local;-Wno-missing-field-initializers;-ffp-contract=off>"
    "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;--extended-lambda;-Xcompiler=-Wall>")
add_link_options(LINKER:--as-needed)

include(cmake/quick_builds.cmake)
add_subdirectory(gpu)
add_subdirectory(app)
add_subdirectory(ui)
add_subdirectory(packaging)

option(BUILD_TESTING "Build the tests and benchmarks" ON)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()

find_package(CUDAToolkit 13.0 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.cu)
add_library(warplight-gpu STATIC ${sources})
target_include_directories(warplight-gpu PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(warplight-gpu PRIVATE CUDA::cudart_static CUDA::nvjpeg CUDA::nvtx3)

# Without fused multiply-adds these filters round as they do on the CPU, and a threshold falls on the same side.
set_source_files_properties(kernels/window_filters.cu PROPERTIES COMPILE_OPTIONS --fmad=false)

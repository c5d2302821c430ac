find_package(CUDAToolkit REQUIRED)

# A program for each folder that has sources.
function(add_benchmark program folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(sources)
        add_executable(${program} ${sources})
        target_link_libraries(${program} PRIVATE warplight-test-support ${ARGN})
        target_precompile_headers(${program} PRIVATE ${common_headers})
        optimize_lightly(${program})
    endif()
endfunction()

add_benchmark(warplight-bench kernels warplight-window CUDA::cudart_static
    CUDA::nppial CUDA::nppicc CUDA::nppidei CUDA::nppif CUDA::nppig CUDA::nppim CUDA::nppist CUDA::nppitc)
add_benchmark(warplight-bench-window window warplight-window CUDA::cudart_static)
find_package(OpenCV REQUIRED COMPONENTS imgcodecs)
add_benchmark(warplight-bench-batch batch opencv_imgcodecs)

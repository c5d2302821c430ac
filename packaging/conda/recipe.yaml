context:
  version: 0.1.0
  # Turing, Ampere and Ada, Hopper, both Blackwells, and PTX for later cards.
  architectures: ${{ env.get("CUDAARCHS", default="75-real;80-real;90-real;100-real;120") }}

package:
  name: warplight
  version: ${{ version }}

source:
  path: ../..

build:
  script:
    - >-
      cmake $CMAKE_ARGS -B build -G Ninja -DCMAKE_BUILD_TYPE=Release -DBUILD_TESTING=OFF
      -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_PREFIX_PATH="$PREFIX;$PREFIX/targets/x86_64-linux"
      -DCMAKE_CUDA_COMPILER="$PREFIX/bin/nvcc" -DCMAKE_CUDA_HOST_COMPILER="$PREFIX/bin/x86_64-conda-linux-gnu-g++"
      -DCMAKE_CUDA_ARCHITECTURES="${{ architectures }}"
    - cmake --build build --parallel "$CPU_COUNT"
    - cmake --install build

requirements:
  build:
    - cmake >=4.4
    - ninja
    - pkg-config
    - gxx_linux-64 16.*
    - sysroot_linux-64 2.34.*
  host:
    # nvcc is here because it cannot share an environment with GCC 16.
    - cuda-nvcc-impl
    - gxx_impl_linux-64 15.*
    - sysroot_linux-64 2.34.*
    - cuda-version 13.0.*
    - cuda-cudart-dev
    - cuda-cudart-static
    - cuda-nvtx-dev
    - libnvjpeg-dev
    - qt6-main 6.12.*
    - libgl-devel
    - libegl-devel
    - libopengl-devel
    - libopencv 4.13.*
    - libvips 8.18.*
    - glib
    - libjpeg-turbo
    - isa-l
    - libtiff
    - libwebp-base
    - cli11
    - nlohmann_json
  run:
    - libblas * *netlib  # OpenCV links BLAS; this one is small and starts no threads.
  ignore_run_exports:
    from_package:
      - cuda-cudart-dev  # Linked statically.

tests:
  - script:
      - warplight --version
      - warplight devices
  - package_contents:
      files:
        - share/applications/warplight.desktop
        - share/doc/warplight/THIRD-PARTY-NOTICES.md

about:
  summary: Filters images on the GPU, beside the CPU's result and timing, and over whole folders
  license: MIT
  license_file: [LICENSE, packaging/THIRD-PARTY-NOTICES.md]

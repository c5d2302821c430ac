#pragma once

/// Marks arithmetic that both back ends compile, so that it is written once and they cannot drift apart.
#ifdef __CUDACC__
#define WARPLIGHT_PORTABLE __host__ __device__ __forceinline__
#else
#define WARPLIGHT_PORTABLE inline
#endif

#pragma once

/// Compiles a function, with all that it calls, once for each vector width; the loader picks the processor's widest.
/// OpenCV does the same for its own loops. With the attributes in the other order, GCC 16.2 clones only one instance
/// of each template. ThreadSanitizer has not started yet when the loader picks, and would crash.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define WARPLIGHT_WIDE_VECTORS [[gnu::flatten, gnu::target_clones("arch=x86-64-v4", "avx2", "default")]]
#else
#define WARPLIGHT_WIDE_VECTORS
#endif

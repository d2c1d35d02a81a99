# The kernels are written as plain arithmetic, and the compiler fuses it where the target can.
set(kernel_options -ffp-contract=fast)
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "^arm" AND
   CMAKE_SIZEOF_VOID_P EQUAL 4)
  # 32-bit NEON flushes denormals to zero, so GCC keeps floats off it unless told not to mind.
  list(APPEND kernel_options -funsafe-math-optimizations -fno-associative-math)
endif()
if(FSK_SANITIZE)
  # Optimising the unrolled kernels with a check on each access takes minutes.
  list(APPEND kernel_options -O0)
endif()
set_property(SOURCE anim/kernels_128.c anim/kernels_avx2.c
             APPEND PROPERTY COMPILE_OPTIONS ${kernel_options})

set(description "The minimal engine in 64-bit fixed point: the same bits on every platform")
if(CMAKE_SIZEOF_VOID_P LESS 8)
  physbench_add_engine(minimal-fixed OURS ORDER 11 ROLE Optional DESCRIPTION "${description}"
    MISSING "needs a 64-bit target, for its 128-bit products")
  return()
endif()
physbench_add_engine(minimal-fixed OURS ORDER 11 ROLE Optional DESCRIPTION "${description}"
  LINK physbench_minimal_adapter)

physbench_add_engine(cloth OURS ORDER 102 ROLE Dedicated LINK physbench_linkage
  DESCRIPTION "For cloth only: a net of point masses, joined by damped springs")

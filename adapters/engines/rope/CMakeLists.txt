physbench_add_engine(rope OURS ORDER 101 ROLE Dedicated LINK physbench_linkage
  DESCRIPTION "For ropes only: point masses in a line, joined by damped springs")

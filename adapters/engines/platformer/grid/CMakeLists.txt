physbench_add_engine(grid OURS ORDER 122 ROLE Dedicated LINK physbench_platformer_adapter
  DESCRIPTION "A box-pushing puzzle on whole cells")

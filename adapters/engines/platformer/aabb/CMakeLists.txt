physbench_add_engine(aabb OURS ORDER 120 ROLE Dedicated LINK physbench_platformer_adapter
  DESCRIPTION "One box among upright boxes, by overlap tests")

physbench_add_engine(raycast OURS ORDER 121 ROLE Dedicated LINK physbench_platformer_adapter
  DESCRIPTION "A character controller that casts rays and walks slopes")

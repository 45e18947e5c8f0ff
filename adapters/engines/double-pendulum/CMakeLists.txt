physbench_add_engine(double-pendulum OURS ORDER 100 ROLE Dedicated LINK physbench_linkage
  DESCRIPTION "For a double pendulum only: its Lagrangian equations in two angles")

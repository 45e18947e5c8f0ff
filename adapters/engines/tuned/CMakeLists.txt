physbench_add_engine(tuned OURS ORDER 40 ROLE General LINK physbench_adapter_common physbench_tuned
  DESCRIPTION "Our own full engine: soft substeps in SIMD batches, with exact snapshots")
target_compile_definitions(worker_tuned PRIVATE PHYSBENCH_VERSION="${PROJECT_VERSION}")

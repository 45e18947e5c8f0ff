physbench_add_tool(faulty_worker SOURCES workers/faulty_worker.cpp LINK physbench_worker)
physbench_add_tests(adapters_tests FOLDER . LINK physbench_adapters NEEDS faulty_worker)

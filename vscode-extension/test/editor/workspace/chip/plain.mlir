func.func private @nothing_for_a_gpu()

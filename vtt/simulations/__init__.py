"""Testing an encounter: the simulator as a job, and its pages. A test is kept as long as its job is."""

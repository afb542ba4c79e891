"""AI players. They see views and nothing else."""

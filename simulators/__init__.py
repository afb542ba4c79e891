"""Stand-ins for Discord, voice and model providers, for tests and benchmarks. Not shipped."""

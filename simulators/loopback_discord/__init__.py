"""A Discord on 127.0.0.1 for the real bot process: sockets, rate limits, latency and faults."""

"""What people may do with their own data, and deleting what is no longer needed."""

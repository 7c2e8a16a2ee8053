"""Running flows over many rows, here or on a cluster, with a record of each."""

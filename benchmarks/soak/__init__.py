"""Random actions under faults, checked against what the applications recorded."""

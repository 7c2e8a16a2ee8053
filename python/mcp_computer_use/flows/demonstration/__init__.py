"""A person's work as the steps that an agent would have taken."""

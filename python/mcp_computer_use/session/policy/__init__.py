"""What the user allows: approvals, secrets and the audit log."""

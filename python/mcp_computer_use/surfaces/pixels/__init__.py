"""Pictures: taking and keeping them, and finding, aiming at and waiting for what they show."""

"""The providers that find things in pictures."""

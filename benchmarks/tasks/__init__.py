"""Tasks for a model in real applications, each checked in what the application has stored."""

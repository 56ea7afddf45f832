"""General tests of what a table means. They find things, and `data.questions` words the doubts."""

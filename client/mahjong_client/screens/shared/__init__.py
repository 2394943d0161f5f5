"""Base classes and parts that screens in several folders use."""

"""The Processing provider: thin algorithms that hand jobs to the worker."""

"""The simulated sample survey."""

"""The parts that networks are composed of."""

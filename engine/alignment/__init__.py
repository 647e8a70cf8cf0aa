"""Finding how one flight lies against another."""

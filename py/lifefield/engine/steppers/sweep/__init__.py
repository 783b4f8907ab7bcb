"""Sweep: step every tile that is awake, one generation at a time. The stepper for chaos."""

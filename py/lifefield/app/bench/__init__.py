"""Tools for pattern builders: moving things in time, measuring, and History's marks."""

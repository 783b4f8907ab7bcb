"""The console's tab."""

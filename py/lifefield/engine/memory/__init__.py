"""The one memory that holds all patterns: its layout, allocator, hash table and collector."""

def pytest_collection_modifyitems(items):
    """A memory limit is tight only until other tests have left the engine's pages full of holes."""
    items.sort(key=lambda item: "tight_memory" not in item.fixturenames)

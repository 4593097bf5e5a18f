"""Writers of the parameter formats other than JSON. Each works from the record alone."""

"""The kinds that muster knows, one module for each operator. Each reduces its objects to pod sets."""

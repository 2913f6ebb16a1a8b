"""HTTP: thin routes over the use cases, and what every request passes through."""

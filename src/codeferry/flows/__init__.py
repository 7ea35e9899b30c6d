"""Prefect flows that walk a repository. Import their modules only inside `server.conductor()`."""

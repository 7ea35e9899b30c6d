"""Alembic's entry point. The caller passes an open connection."""

from alembic import context

from codeferry.store.schema import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
with context.begin_transaction():
    context.run_migrations()

"""Alembic's entry point. The server hands it a connection, inside a locked transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
context.run_migrations()

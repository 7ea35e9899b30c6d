"""The store's tables. A change here needs a revision under `migrations`."""

from sqlalchemy import Column, Index, Integer, LargeBinary, MetaData, String, Table, UniqueConstraint

metadata = MetaData()

# Records are kept whole, as compressed JSON: they are found by key or by subject, never by content.
records = Table(
    "records",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=True),
    Column("shelf", String, nullable=False),
    Column("key", String, nullable=False),
    Column("subject", String, nullable=False),
    Column("body", LargeBinary, nullable=False),
    UniqueConstraint("shelf", "key", name="one_record_a_key"),
    Index("records_by_subject", "shelf", "subject"),
)

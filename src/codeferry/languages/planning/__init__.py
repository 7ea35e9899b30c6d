"""What every writer decides before it writes: names, and what of the prelude to bring."""

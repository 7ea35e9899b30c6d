"""Training the decompiler on code in any of the languages. It needs no pairs."""

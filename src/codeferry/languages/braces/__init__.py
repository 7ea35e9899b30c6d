"""What the writers of languages with C's syntax share: precedence, templates, scopes and statements."""

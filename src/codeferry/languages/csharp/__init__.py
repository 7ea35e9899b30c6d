"""C# on .NET 10."""

public static partial class Support
{
    /// <summary>Without doubled separators, or one at its end. One that FileInfo would refuse names no file.</summary>
    public static FileInfo PathOf(string text)
    {
        text = Regex.Replace(text, "(?<=/)/+|(?<=[^/])/+$", "");
        var path = new FileInfo(text == "" ? "\uFFFD" : text.Replace('\0', '\uFFFD'));
        OriginalPathOf(path) = text;
        return path;
    }

    public static FileInfo JoinedPath(string first, string[] more) => Path.Join([first, .. more]) is var text
        && text.Contains('\0')
        ? throw new InvalidPathException("Nul character not allowed: " + text)
        : PathOf(text);

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "OriginalPath")]
    static extern ref string OriginalPathOf(FileSystemInfo path);

    public static FileInfo? ParentOf(FileInfo path) =>
        Path.GetDirectoryName(path.ToString()) is [_, ..] parent ? new(parent) : null;

    public static Stream OpenInput(FileInfo path) =>
        File.Exists(path.FullName) ? path.OpenRead()
            : throw new FileNotFoundException(path + " (No such file or directory)");

    public static Stream OpenOutput(FileInfo path, bool append) => path.Directory
        is { Exists: true } && !Directory.Exists(path.FullName)
        ? new FileStream(path.FullName, append ? FileMode.Append : FileMode.Create)
        : throw new FileNotFoundException(path + " (No such file or directory)");

    public static FileInfo WriteFile(FileInfo path, sbyte[] content, bool append)
    {
        using var stream = OpenOutput(path, append);
        stream.Write(Unsigned(content));
        return path;
    }

    public static bool TryDelete(FileInfo path)
    {
        FileSystemInfo entry = Directory.Exists(path.FullName) ? new DirectoryInfo(path.FullName)
            : new FileInfo(path.FullName);
        if (!entry.Exists || (entry is DirectoryInfo folder && folder.EnumerateFileSystemInfos().Any()))
            return false;
        entry.Delete();
        return true;
    }

    public static FileInfo TemporaryFile(string? prefix, string? suffix) =>
        WriteFile(new(Path.Join(Path.GetTempPath(), prefix + Guid.NewGuid().ToString("N") + (suffix ?? ".tmp"))), [],
            false);

    /// <summary>
    /// A file among the projects' resources. A relative name starts in the package of a class, if one is given.
    /// </summary>
    public static FileInfo? FindResource(string name, Type? beside = null)
    {
        string package = beside is null || name.StartsWith('/') ? ""
            : string.Join('/', NameOf(beside).Split('.')[..^1]);
        string[] projects = ["tests", "src"];
        return projects.Where(Directory.Exists).SelectMany(Directory.GetDirectories).Prepend(AppContext.BaseDirectory)
            .Select(root => new FileInfo(Path.GetFullPath(Path.Join(root, "Resources", package, name))))
            .FirstOrDefault(file => Path.Exists(file.FullName));
    }
}

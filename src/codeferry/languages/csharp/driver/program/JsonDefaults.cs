using System.Text.Json;

namespace Codeferry;

/// <summary>A key that is left out reads as its type's empty value, as it does in Python.</summary>
static class JsonDefaults
{
    public static JsonElement Get(this JsonElement node, string key) =>
        node.TryGetProperty(key, out var value) ? value : default;
    public static string Text(this JsonElement node, string key) =>
        node.TryGetProperty(key, out var value) ? value.GetString()! : "";
    public static long Number(this JsonElement node, string key) =>
        node.TryGetProperty(key, out var value) ? value.GetInt64() : 0;
    public static bool Flag(this JsonElement node, string key) =>
        node.TryGetProperty(key, out var value) && value.GetBoolean();
    public static List<JsonElement> List(this JsonElement node, string key) =>
        node.TryGetProperty(key, out var value) ? [.. value.EnumerateArray()] : [];
    public static List<JsonProperty> Map(this JsonElement node, string key) =>
        node.TryGetProperty(key, out var value) ? [.. value.EnumerateObject()] : [];
}

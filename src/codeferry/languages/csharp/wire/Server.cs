using System.Text;
using System.Text.Json;
using System.Threading;

namespace Codeferry.Wire;

/// <summary>Reads one JSON object a line until the input ends. It leaves Console.In and Console.Out alone.</summary>
public static class Server
{
    const int StackBytes = 256 << 20;
    const int Depth = 2000;

    /// <summary>Records and anonymous objects get the field names that Python's structs have.</summary>
    public static readonly JsonSerializerOptions Options = new()
    {
        PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower,
        MaxDepth = Depth,
    };

    static readonly Stream Output = Console.OpenStandardOutput();

    /// <summary>Serves on a deep stack. The handler returns the reply, or null when it has sent its own.</summary>
    public static void Serve(Func<JsonElement, object?> handler) =>
        new Thread(() => AnswerAll(handler), StackBytes).Start();

    public static void Send(object reply) => SendLine(JsonSerializer.SerializeToUtf8Bytes(reply, Options));

    static void AnswerAll(Func<JsonElement, object?> handler)
    {
        using var lines = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8, false, 1 << 16);
        while (lines.ReadLine() is { } line)
        {
            try
            {
                if (handler(JsonDocument.Parse(line, new() { MaxDepth = Depth }).RootElement) is { } reply)
                    Send(reply);
            }
            catch (Exception fault)
            {
                SendLine([(byte)'!', .. JsonSerializer.SerializeToUtf8Bytes(fault.ToString())]);
            }
        }
        Environment.Exit(0);
    }

    static void SendLine(byte[] line)
    {
        lock (Output)
            Output.Write([.. line, (byte)'\n']);
    }
}

namespace Xunit.Sdk;

public class XunitException(string message) : System.Exception(message);

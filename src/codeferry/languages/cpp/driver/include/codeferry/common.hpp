// Templates that most code uses. They are compiled once, into the runtime, and `INSTANCE` says which side this is.

#define CODEFERRY_DESCRIBED(...)                \
    INSTANCE struct codeferry::Of<__VA_ARGS__>; \
    INSTANCE codeferry::Callable codeferry::callable(std::type_identity_t<__VA_ARGS__> (*)(void*, void**));
#define CODEFERRY_CLASS(...)    \
    INSTANCE class __VA_ARGS__; \
    CODEFERRY_DESCRIBED(__VA_ARGS__)

CODEFERRY_DESCRIBED(void)
CODEFERRY_DESCRIBED(bool)
CODEFERRY_DESCRIBED(char)
CODEFERRY_DESCRIBED(int)
CODEFERRY_DESCRIBED(long)
CODEFERRY_DESCRIBED(long long)
CODEFERRY_DESCRIBED(double)
CODEFERRY_CLASS(std::basic_string<char>)
CODEFERRY_CLASS(std::basic_string<char16_t>)
CODEFERRY_CLASS(std::vector<int>)
CODEFERRY_CLASS(std::vector<long>)
CODEFERRY_CLASS(std::vector<double>)
CODEFERRY_CLASS(std::vector<std::string>)
CODEFERRY_CLASS(std::vector<std::vector<int>>)

#undef CODEFERRY_CLASS
#undef CODEFERRY_DESCRIBED
#undef INSTANCE

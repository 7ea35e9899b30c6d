// The standard streams are files in memory. The host is reached through copies of the real ones.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include "json.hpp"

namespace codeferry::console {

inline std::FILE* requests = nullptr;
inline int replies = -1;

inline void take_over() {
    requests = fdopen(dup(STDIN_FILENO), "r");
    replies = dup(STDOUT_FILENO);
    for (int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        int file = memfd_create("console", 0);
        dup2(file, stream);
        close(file);
    }
    // Or else the first script to use each would be charged for its buffer.
    for (std::FILE* stream : {stdin, stdout}) std::setvbuf(stream, new char[BUFSIZ], _IOFBF, BUFSIZ);
}

inline void write_all(int file, std::string_view bytes) {
    for (ssize_t written; !bytes.empty() && (written = write(file, bytes.data(), bytes.size())) > 0;)
        bytes.remove_prefix(written);
}

inline void send(std::string line) { write_all(replies, line += '\n'); }

inline std::optional<Json> receive() {
    char* line = nullptr;
    std::size_t room = 0;
    if (getline(&line, &room, requests) <= 0) return std::nullopt;
    const char* at = line;
    Json request = parsed(at);
    std::free(line);
    return request;
}

inline std::string content(int stream) {
    std::string bytes(std::max<off_t>(lseek(stream, 0, SEEK_END), 0), '\0');
    if (!bytes.empty()) bytes.resize(std::max<ssize_t>(pread(stream, bytes.data(), bytes.size(), 0), 0));
    return bytes;
}

inline std::string printed() {
    std::cout.flush();
    std::fflush(stdout);
    return content(STDOUT_FILENO);
}

inline void begin(std::string_view input) {
    for (int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (lseek(stream, 0, SEEK_END) > 0 && ftruncate(stream, 0) == 0) lseek(stream, 0, SEEK_SET);
    }
    if (input.empty()) return;
    write_all(STDIN_FILENO, input);
    lseek(STDIN_FILENO, 0, SEEK_SET);
}

// All that a script can leave behind in the streams, but for input that it has not read.
inline auto settings() {
    auto& out = std::cout;
    return std::tuple(out.flags(), out.precision(), out.width(), out.fill(), out.rdbuf(), out.rdstate(),
        std::cin.flags(), std::cin.rdbuf(), std::cin.rdstate(), std::feof(stdin));
}

}  // namespace codeferry::console

// Answers each line of JSON, which holds a project's files and how to compile them, with a line of facts.
// The parts are compiled as one, since clang's headers cost far more than they do.
#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Tooling/Tooling.h>

#include <iostream>

#include "symbols.cpp"
#include "trees.cpp"
#include "types.cpp"

namespace {

// An error inside the library is placed at the line of the project that led to it.
struct Problems : DiagnosticConsumer {
    Array found;
    std::string unplaced;

    void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic& problem) override {
        if (level >= DiagnosticsEngine::Error) {
            llvm::SmallString<128> message;
            problem.FormatDiagnostic(message);
            unplaced = valid(message);
        }
        if (unplaced.empty() || !problem.hasSourceManager() || problem.getLocation().isInvalid()) return;
        const SourceManager& sources = problem.getSourceManager();
        std::string file = fileOf(sources, problem.getLocation());
        if (file.empty()) return;
        found.push_back(Object{{"file", file}, {"line", sources.getPresumedLineNumber(problem.getLocation())}, {"message", unplaced}});
        unplaced.clear();
    }
};

struct Consumer : ASTConsumer {
    Catalogue& catalogue;
    explicit Consumer(Catalogue& catalogue) : catalogue(catalogue) {}
    void HandleTranslationUnit(ASTContext& unit) override { catalogue.add(unit); }
};

struct Action : ASTFrontendAction {
    Catalogue& catalogue;
    explicit Action(Catalogue& catalogue) : catalogue(catalogue) {}
    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance& compiler, llvm::StringRef) override {
        compiler.getDiagnostics().setFatalsAsError(true);  // a missing header costs only the code that needs it
        return std::make_unique<Consumer>(catalogue);
    }
};

Array listed(std::deque<Object>& facts) {
    Array all;
    for (Object& each : facts) all.push_back(std::move(each));
    return all;
}

Object answer(const Object& request) {
    auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    auto disk = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
    disk->pushOverlay(memory);
    for (auto& [path, text] : *request.getObject("files"))
        memory->addFile(path.str(), 0, llvm::MemoryBuffer::getMemBufferCopy(*text.getAsString()));
    Catalogue catalogue;
    Problems problems;
    for (auto& each : *request.getArray("units")) {
        std::string unit = each.getAsString()->str();
        if (catalogue.files.count(unit)) continue;  // another unit includes it
        std::vector<std::string> command;
        for (auto& word : *request.getArray("command")) command.push_back(word.getAsString()->str());
        command.push_back(PROJECT.str() + unit);
        auto files = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), disk);
        tooling::ToolInvocation invocation(command, std::make_unique<Action>(catalogue), files.get());
        invocation.setDiagnosticConsumer(&problems);
        invocation.run();
        if (!problems.unplaced.empty())
            problems.found.push_back(Object{{"file", unit}, {"line", 1}, {"message", std::exchange(problems.unplaced, "")}});
    }
    return Object{{"types", listed(catalogue.types)}, {"symbols", listed(catalogue.symbols)}, {"problems", std::move(problems.found)}};
}

}  // namespace

int main() {
    std::ios::sync_with_stdio(false);
    for (std::string line; std::getline(std::cin, line);) {
        llvm::json::Value request = llvm::cantFail(llvm::json::parse(line));
        llvm::outs() << llvm::json::Value(answer(*request.getAsObject())) << "\n";
        llvm::outs().flush();
    }
}

#include "drivers/local/runner.hpp"

#include <fstream>
#include <future>

#include <fmt/format.h>

#include "drivers/local/gpu.hpp"
#include "drivers/local/runtime_log.hpp"
#include "drivers/provider_errors.hpp"
#include "system/log.hpp"
#include "system/machine.hpp"
#include "text/plain.hpp"

namespace stemma::local {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Stage = Readiness::Stage;

Result<> check_is_gguf(const fs::path& file) {
    std::string start(4, '\0');
    std::ifstream bytes(file, std::ios::binary);
    if (!bytes)
        return with_status(HttpStatus::bad_request,
                           {ErrorCode::unknown_model, file.string() + " cannot be opened. Check the path."});
    if (bytes.read(start.data(), std::ssize(start)) && start == "GGUF") return {};
    return refuse(ErrorCode::not_gguf,
                  file.string() + " is not a GGUF file, which is the only kind that Stemma runs. Choose another.");
}

Result<> check_disk(const fs::path& folder, std::uint64_t needed) {
    std::error_code unknown;
    const std::uint64_t free = fs::space(folder, unknown).available;
    if (unknown || needed <= free) return {};
    return refuse(ErrorCode::not_enough_disk,
                  fmt::format("This needs {} in {}, which has {} free. Make room, or choose a smaller model.",
                              spell_bytes(needed), folder.string(), spell_bytes(free)));
}

std::unexpected<Error> died(const Package& package, std::string_view how) {
    return refuse(ErrorCode::llama_died,
                  fmt::format("{} stopped; it may have run out of memory, or not know this model. Retry, or choose "
                              "another. It said: {}",
                              package.title, how));
}

std::unexpected<Error> not_fetched(std::string_view what) {
    return refuse(ErrorCode::not_fetched, fmt::format("Stemma fetches {} when it starts.", what));
}

/// A reviewer's model may be on its way at the same time, and need the same files.
std::timed_mutex fetching;

Environment runtime_environment() {
    Environment environment = current_environment();
    std::erase_if(environment, [](const auto& entry) { return entry.first.starts_with("STEMMA_"); });
    // As variables, so that a person's own values win. On a processor, thinking would be minutes of silence.
    environment.insert(
        {{"LLAMA_ARG_CTX_SIZE", "32768"}, {"LLAMA_ARG_N_PREDICT", "8192"}, {"LLAMA_ARG_REASONING", "off"}});
    return environment;
}

/// Its whole process group is killed when its standard input closes, as that does however the relay ends. A signal on
/// the parent's death exists on Linux alone, and would miss the processes in which Ollama runs its models.
std::vector<std::string> tied_to_input(std::vector<std::string> command) {
    constexpr const char* script =
        R"(exec 3<&0; (read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&- 2>&1)";
    command.insert(command.begin(), {"/bin/sh", "-c", script, "stemma"});
    return command;
}

}  // namespace

Runner::Runner(ModelSource source, const DriverHost& host, Missing missing)
    : source_(std::move(source)),
      llama_cpp_(Package::llama_cpp(host)),
      ollama_(Package::ollama(host)),
      data_folder_(host.data_folder),
      missing_(missing) {}

Result<std::optional<HubFile>> Runner::check(const std::stop_token& stop) const {
    std::optional<HubFile> wanted;
    if (source_.route.empty() || fs::exists(source_.file)) {
        if (const auto usable = check_is_gguf(source_.file); !usable) return propagate(usable);
    } else {
        const Result<HubFile> found = look_up(source_, stop);
        if (!found) return propagate(found);
        wanted = *found;
    }
    const std::uint64_t to_fetch =
        wanted ? wanted->bytes - std::min(wanted->bytes, bytes_fetched(source_, *wanted)) : 0;
    const Package& likely = llama_cpp_.is_installed() || may_have_gpu() ? llama_cpp_ : ollama_;
    return check_memory(wanted ? wanted->bytes : fs::file_size(source_.file), memory_bytes())
        .and_then([&] { return check_disk(data_folder_, to_fetch + likely.bytes_to_install()); })
        .and_then([&] { return likely.check(); })
        .transform([&] { return wanted; });
}

void Runner::start() {
    std::jthread failed;  // Joined after the lock is released.
    const std::scoped_lock lock(mutex_);
    if (worker_.joinable() && readiness_.stage != Stage::failed) return;
    readiness_ = {Stage::loading};
    outcome_.reset();
    failed = std::exchange(worker_, std::jthread([this](const std::stop_token& stop) { work(stop); }));
}

Result<Endpoint> Runner::await(const std::stop_token& stop) {
    start();
    std::unique_lock lock(mutex_);
    if (!changed_.wait(lock, stop, [this] { return outcome_.has_value(); })) return failure::stopped();
    return *outcome_;
}

Readiness Runner::readiness() const {
    const std::scoped_lock lock(mutex_);
    return readiness_;
}

std::uint64_t Runner::context_tokens() const {
    const std::scoped_lock lock(mutex_);
    if (outcome_ && *outcome_ && (*outcome_)->context_tokens != 0) return (*outcome_)->context_tokens;
    return std::strtoull(runtime_environment().at("LLAMA_ARG_CTX_SIZE").c_str(), nullptr, 10);
}

std::string Runner::description() const {
    const std::scoped_lock lock(mutex_);
    return description_;
}

Error Runner::explain(Error failure) {
    if (failure.code != ErrorCode::connection_lost && failure.code != ErrorCode::unreachable) return failure;
    std::unique_lock lock(mutex_);
    // Its sockets close a moment before its end is seen.
    const bool has_ended = changed_.wait_for(lock, 2s, [this] { return outcome_ && !outcome_->has_value(); });
    return has_ended ? outcome_->error() : failure;
}

void Runner::report(Readiness readiness, std::optional<Result<Endpoint>> outcome) {
    const std::scoped_lock lock(mutex_);
    readiness_ = std::move(readiness);
    outcome_ = std::move(outcome);
    if (outcome_) changed_.notify_all();
}

void Runner::work(const std::stop_token& stop) {
    Result<> ended;
    try {
        ended = fetch_model(stop).and_then([&] { return choose_and_serve(stop); });
    } catch (const std::exception& failure) {
        ended = refuse(ErrorCode::internal, fmt::format("The model could not be set up: {}", failure.what()));
    }
    if (!ended) report({.stage = Stage::failed, .problem = ended.error().message}, propagate(ended));
}

Result<> Runner::fetch_model(const std::stop_token& stop) {
    const auto held = lock_or_stop(fetching, stop);
    if (!held) return failure::stopped();
    const auto wanted = check(stop);
    if (!wanted) return propagate(wanted);
    if (!*wanted) return {};
    if (missing_ == Missing::refuse) return not_fetched("the model");
    const auto on_progress = [&](std::uint64_t done) { report({Stage::downloading, done, (*wanted)->bytes}); };
    return download(source_, **wanted, on_progress, stop).and_then([&] { return check_is_gguf(source_.file); });
}

Result<> Runner::install(const Package& package, const std::stop_token& stop) {
    const auto held = lock_or_stop(fetching, stop);
    if (!held) return failure::stopped();
    if (package.is_installed()) return {};
    if (missing_ == Missing::refuse) return not_fetched("the runtime");
    report({Stage::installing});
    return check_disk(data_folder_, package.bytes_to_install()).and_then([&] { return package.check(); }).and_then([&] {
        return package.install(stop);
    });
}

bool Runner::has_usable_gpu(const std::stop_token& stop) {
    if ((!llama_cpp_.is_installed() && !may_have_gpu()) || !install(llama_cpp_, stop)) return false;
    ChildProcess child;
    if (child.start({llama_cpp_.program, "--list-devices"}, runtime_environment(), data_folder_)) return false;
    // Metal compiles its shaders the first time.
    const auto deadline = std::chrono::steady_clock::now() + 2min;
    std::string devices;
    while (child.has_output() && !stop.stop_requested() && std::chrono::steady_clock::now() < deadline)
        devices += child.read(100ms);
    return !gpu_among(devices).empty();
}

Result<> Runner::choose_and_serve(const std::stop_token& stop) {
    std::ifstream file(source_.file, std::ios::binary);
    const Family* family = family_of(read_model_facts(file));
    file.close();

    if (family != nullptr && !llama_cpp_.is_own() && !has_usable_gpu(stop)) {
        Result<> ended = install(ollama_, stop);
        if (!ended && (!llama_cpp_.is_installed() || missing_ == Missing::refuse)) return ended;
        if (ended) ended = serve(ollama_, *ollama_runtime(ollama_, source_.file, *family), stop);
        if (ended || stop.stop_requested() || readiness().stage == Stage::ready) return ended;
        write_log(LogLevel::warning, "Ollama cannot run the model, so llama.cpp is tried, which is slower",
                  {{"cause", ended.error().message}});
    }
    return install(llama_cpp_, stop).and_then([&] {
        return serve(llama_cpp_, *llama_cpp_runtime(llama_cpp_, source_.file, family), stop);
    });
}

Result<> Runner::serve(const Package& package, Runtime& runtime, const std::stop_token& stop) {
    report({Stage::loading});
    const std::string port = std::to_string(free_port());
    Environment environment = runtime_environment();
    const std::vector<std::string> command = tied_to_input(runtime.prepare(port, environment));
    ChildProcess child;
    // The doctor makes no data folder.
    const fs::path folder = fs::exists(data_folder_) ? data_folder_ : fs::temp_directory_path();
    if (const std::error_code error = child.start(command, environment, folder)) return died(package, error.message());

    // On a thread of its own, since the runtime would halt if its output were not read meanwhile.
    std::packaged_task<Result<Endpoint>(std::stop_token)> waiting(
        [&](const std::stop_token& until) { return runtime.await("http://127.0.0.1:" + port, until); });
    std::future<Result<Endpoint>> loaded = waiting.get_future();
    const std::jthread waiter(std::move(waiting));

    RuntimeLog log;
    while (child.has_output()) {
        if (stop.stop_requested()) return {};
        log.add(child.read(50ms));
        if (!loaded.valid() || loaded.wait_for(0s) != std::future_status::ready) continue;
        Result<Endpoint> endpoint = loaded.get();
        if (!endpoint) return died(package, endpoint.error().message);
        log.add(child.read(0ms));
        {
            const std::scoped_lock lock(mutex_);
            description_ = fmt::format("{} on {}", package.title, log.kernels());
        }
        report({Stage::ready}, std::move(endpoint));
    }
    log.add("\n");
    const int status = child.finish(1s);
    return died(package, is_blank(log.last_errors())
                             ? fmt::format("nothing (status {}).", status)
                             : failure::quote(log.last_errors(), {&environment["LLAMA_API_KEY"], 1}));
}

}  // namespace stemma::local

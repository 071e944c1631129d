#include "engine/run/Runtime.h"

#include "engine/Environment.h"
#include "platform/Fibers.h"
#include "platform/Guard.h"
#include "platform/Process.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstring>
#include <map>
#include <set>

namespace mlird::engine::run {
namespace {

using llvm::formatv;

constexpr size_t maxOutputBytes = 16 << 20;
/// So much junk lies beside a buffer, where a vector that runs past its end finds it.
constexpr size_t marginBytes = 4096;
/// How many values of one op are kept, and how many elements of each.
constexpr size_t maxScalars = 64, maxArrays = 4;
constexpr uint64_t maxElements = 4096, maxElementsOfLane = 16, maxElementsOfOutcome = 1 << 24;

struct Thread {
  enum State : uint8_t { Ready, Waiting, Done } state = Ready;
  /// Where it waits.
  unsigned site = 0;
  uint64_t given = 0, old = 0, received = 0;
  std::array<int64_t, 2> numbers{};
  bool isValid = false;
};

/// The state of the run that is under way. The program calls plain functions, which find it here.
struct Machine {
  [[noreturn]] void stop(std::optional<unsigned> site, std::string message,
                         bool isRefusal = false) {
    if (workgroup.waveSize > 0 && fibers && !isRefusal && isInFiber)
      message += formatv(", in thread {0}", thread);
    result.stop = {site ? std::optional(sites[*site].location) : std::nullopt, std::move(message),
                   isRefusal};
    // The guard takes it from here.
    std::abort();
  }

  uint64_t junkBits() const { return junk.memory * 0x0101010101010101; }

  /// Makes room for a value if it is wanted, and says how many of its elements are.
  uint64_t begin(unsigned site, uint64_t size) {
    Trace &trace = result.traces[site];
    Array fresh{sites[site].element};
    bool isOutcome = sites[site].kind == Site::Outcome;
    targets = {};
    if (trace.count == 0)
      trace.sampledThread = thread;
    if (isInFiber) {
      trace.threads.resize(threads.size());
      if (!trace.threads[thread])
        targets[0] = &trace.threads[thread].emplace(fresh);
    }
    if (thread == trace.sampledThread && ++trace.count <= (size == 1 ? maxScalars : maxArrays))
      targets[1] = &trace.samples.emplace_back(fresh);
    return std::min(size, isOutcome    ? maxElementsOfOutcome
                          : targets[1] ? maxElements
                          : targets[0] ? maxElementsOfLane
                                       : 0);
  }

  void wait(unsigned site) {
    threads[thread].state = Thread::Waiting;
    threads[thread].site = site;
    fibers->yield();
  }

  static bool waitTogether(llvm::ArrayRef<Thread> some) {
    return llvm::all_of(some, [&](const Thread &each) {
      return each.state == Thread::Waiting && each.site == some.front().site;
    });
  }

  void exchange(llvm::MutableArrayRef<Thread> wave) {
    for (auto [lane, each] : llvm::enumerate(wave)) {
      auto [known, isNew] = laneMaps.try_emplace({each.site, wave.size(), each.numbers});
      if (isNew)
        known->second = sites[each.site].sources(wave.size(), each.numbers);
      int source = known->second[lane];
      each.isValid = source >= 0 && source < std::ssize(wave);
      each.received = each.isValid         ? wave[source].given
                      : source == OldValue ? each.old
                      : source == Zero     ? 0
                                           : junkBits();
      each.state = Thread::Ready;
    }
  }

  /// Lets go on the waves that have all come to a lane op; or else everyone, from a barrier.
  void release() {
    bool hasMoved = false;
    for (size_t first = 0; first < threads.size(); first += workgroup.waveSize)
      if (auto wave =
              llvm::MutableArrayRef(threads).drop_front(first).take_front(workgroup.waveSize);
          waitTogether(wave) && sites[wave.front().site].kind == Site::LaneOp) {
        exchange(wave);
        hasMoved = true;
      }
    if (hasMoved)
      return;
    for (const Thread &each : threads)
      if (each.state == Thread::Waiting && sites[each.site].kind == Site::LaneOp)
        stop(each.site,
             "only some lanes of a wave reach this op, and a lane op under divergence is not "
             "simulated",
             true);
    auto waiting =
        llvm::find_if(threads, [](const Thread &each) { return each.state == Thread::Waiting; });
    if (!waitTogether(threads))
      stop(waiting->site, "only some threads of the workgroup reach this barrier");
    for (Thread &each : threads)
      each.state = Thread::Ready;
  }

  void runWorkgroup() {
    for (auto isDone = [](const Thread &each) { return each.state == Thread::Done; };; release()) {
      isInFiber = true;
      for (thread = 0; thread < threads.size(); ++thread)
        if (threads[thread].state == Thread::Ready && !fibers->resume(thread))
          threads[thread].state = Thread::Done;
      isInFiber = false;
      thread = 0;
      if (llvm::all_of(threads, isDone))
        return;
    }
  }

  llvm::ArrayRef<Site> sites;
  Workgroup workgroup;
  Junk junk;
  /// The arguments that are still to be read, and how much of the first has been.
  llvm::ArrayRef<Array> inputs;
  size_t elementsRead = 0;
  Execution result;
  /// The op that started last.
  std::optional<unsigned> current;
  /// Where the value that is being handed over goes.
  std::array<Array *, 2> targets{};

  std::map<const void *, void *> globals;
  /// The starts of the buffers that were freed, until their memory is given out again.
  std::set<uintptr_t> freed;

  std::optional<platform::Fibers> fibers;
  std::vector<Thread> threads;
  unsigned thread = 0;
  bool isInFiber = false;
  std::map<std::tuple<unsigned, size_t, std::array<int64_t, 2>>, std::vector<int>> laneMaps;
};

Machine *machine = nullptr;

// Each takes and gives 64-bit integers.

uint64_t hit(uint64_t site) {
  return machine->current = site, ++machine->result.traces[site].count;
}
uint64_t begin(uint64_t site, uint64_t size) { return machine->begin(site, size); }
uint64_t junk() { return machine->junkBits(); }
uint64_t poison() { return machine->junk.poison * 0x0101010101010101; }

uint64_t dimension(int64_t size) {
  for (Array *target : machine->targets)
    if (target)
      target->shape.push_back(size);
  return 0;
}

uint64_t element(uint64_t bits) {
  for (Array *target : machine->targets)
    if (target)
      target->bits.push_back(bits);
  return 0;
}

uint64_t scalar(uint64_t site, uint64_t bits) { return begin(site, 1), element(bits); }

uint64_t input() {
  while (machine->elementsRead == machine->inputs.front().bits.size()) {
    machine->inputs.consume_front();
    machine->elementsRead = 0;
  }
  return machine->inputs.front().bits[machine->elementsRead++];
}

uint64_t check(uint64_t site, uint64_t holds) {
  if (!holds)
    machine->stop(site, machine->sites[site].text);
  return 0;
}

uint64_t bound(uint64_t site, int64_t first, int64_t count, int64_t stride, int64_t size) {
  int64_t last = first + (count - 1) * stride;
  if (count > 0 && (std::min(first, last) < 0 || std::max(first, last) >= size))
    machine->stop(site, formatv("{0}: {1}; the size is {2}", machine->sites[site].text,
                                first == last ? formatv("index {0}", first).str()
                                              : formatv("indices {0} to {1}", first, last).str(),
                                size));
  return 0;
}

uint64_t touch(uint64_t site, uint64_t buffer, uint64_t frees) {
  check(site, !machine->freed.contains(buffer));
  return frees && machine->freed.insert(buffer).second;
}

uint64_t id(uint64_t query) {
  auto [x, y, z] = machine->workgroup.size;
  unsigned thread = machine->thread, waveSize = machine->workgroup.waveSize;
  return std::array{thread % x, thread / x % y, thread / x / y, thread % waveSize,
                    thread / waveSize}[query];
}

uint64_t barrier(uint64_t site) { return machine->wait(site), 0; }

uint64_t exchange(uint64_t site, uint64_t given, uint64_t old, int64_t first, int64_t second) {
  Thread &self = machine->threads[machine->thread];
  std::tie(self.given, self.old, self.numbers) = std::tuple(given, old, std::array{first, second});
  machine->wait(site);
  return self.received;
}

uint64_t valid() { return machine->threads[machine->thread].isValid; }

void *allocateAligned(size_t alignment, size_t bytes) {
  void *memory = nullptr;
  size_t all = llvm::SaturatingAdd(bytes, marginBytes);
  if (posix_memalign(&memory, std::max(alignment, alignof(std::max_align_t)), all) != 0)
    machine->stop(machine->current, formatv("there is no memory for {0:N} more bytes", bytes),
                  true);
  auto start = reinterpret_cast<uintptr_t>(memory);
  machine->freed.erase(machine->freed.lower_bound(start), machine->freed.upper_bound(start + all));
  return std::memset(memory, machine->junk.memory, all);
}

void *allocate(size_t bytes) { return allocateAligned(1, bytes); }

void *copyOf(const void *global, size_t bytes, uint64_t isInitialized) {
  void *&copy = machine->globals[global];
  if (copy)
    return copy;
  copy = static_cast<char *>(allocateAligned(marginBytes, marginBytes + bytes)) + marginBytes;
  return isInitialized ? std::memcpy(copy, global, bytes) : copy;
}

[[noreturn]] void exitProgram(int status) {
  machine->stop(machine->current, formatv("the program exits with status {0}", status));
}

/// When outcomes are compared, the time is undefined as junk is.
double readClock() {
  std::chrono::duration<double> now = std::chrono::steady_clock::now().time_since_epoch();
  static unsigned calls = 0;
  ++calls;
  return machine->junk.memory == 0 ? now.count() : double(calls) * calls * machine->junk.memory;
}

Execution::Stop stopFor(const platform::Fault &fault, unsigned seconds) {
  std::optional<mlir::Location> place;
  if (machine->current)
    place = machine->sites[*machine->current].location;
  if (fault.kind == platform::Fault::Crash || fault.kind == platform::Fault::OwnBug)
    return {place, (fault.kind == platform::Fault::Crash ? "the program" : fault.culprit()) +
                       " crashes here (" + fault.cause + ")"};
  return {place,
          fault.kind == platform::Fault::Hang
              ? formatv("the program is still running here after the limit of {0} s", seconds).str()
              : "the program runs out of memory here",
          true};
}

} // namespace

Execution execute(const Entries &entries, llvm::ArrayRef<Site> sites, Workgroup workgroup,
                  llvm::ArrayRef<Array> inputs, Junk junk, unsigned seconds) {
  Machine own{sites, workgroup, junk, inputs};
  machine = &own;
  own.result.traces.resize(sites.size());
  if (workgroup.waveSize > 0) {
    own.threads.resize(workgroup.threads());
    own.fibers.emplace(workgroup.threads(), [&] { entries.call(nullptr); });
  }
  own.result.output = platform::captureOutput(maxOutputBytes, [&] {
    auto run = [&] {
      for (Entries::Function *constructor : entries.constructors)
        constructor(nullptr);
      entries.setUp(nullptr);
      own.fibers ? own.runWorkgroup() : entries.call(nullptr);
      entries.finish(nullptr);
      for (Entries::Function *destructor : entries.destructors)
        destructor(nullptr);
    };
    if (auto fault = platform::runGuardedByClock(run, std::chrono::seconds(seconds));
        fault && !own.result.stop)
      own.result.stop = stopFor(*fault, seconds);
  });
  if (own.result.output.size() >= maxOutputBytes - BUFSIZ && !own.result.stop)
    own.result.stop = {std::nullopt, "the program prints more than the limit of 16 MiB", true};
  machine = nullptr;
  return std::move(own.result);
}

std::vector<std::pair<std::string, void *>> runtimeSymbols() {
  std::vector<std::pair<std::string, void *>> symbols;
  auto add = [&](const std::string &name, auto *function) {
    symbols.emplace_back(name, reinterpret_cast<void *>(function));
  };
#define MLIRD_ADD(function) add(runtimePrefix + std::string(#function), function)
  MLIRD_ADD(hit), MLIRD_ADD(begin), MLIRD_ADD(dimension), MLIRD_ADD(element), MLIRD_ADD(scalar);
  MLIRD_ADD(input), MLIRD_ADD(junk), MLIRD_ADD(poison), MLIRD_ADD(check), MLIRD_ADD(bound),
      MLIRD_ADD(copyOf), MLIRD_ADD(touch);
  MLIRD_ADD(id), MLIRD_ADD(barrier), MLIRD_ADD(exchange), MLIRD_ADD(valid);
#undef MLIRD_ADD
  add("malloc", allocate);
  add("aligned_alloc", allocateAligned);
  add("exit", exitProgram);
  add("rtclock", readClock);
  return symbols;
}

} // namespace mlird::engine::run

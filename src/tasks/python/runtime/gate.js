// WebAssembly reaches the world only through its imports. Once Python has started, every import that is not listed
// here ends the attempt, so no trick within Python can reach JavaScript, a socket, a process or a host's file.
/** @import { JobEnding } from '../../../sandbox/protocol.ts' */
/** @import { Emscripten, Imports } from './emscripten.ts' */

/** @type {(names: string) => Set<string>} */
const setOf = (names) => new Set(names.trim().split(/\s+/));

/** They read the clock, or files that exist only in this worker's memory. */
const READING = setOf(`
  clock_res_get clock_time_get emscripten_date_now emscripten_get_now _tzset_js _timegm_js _mktime_js _localtime_js
  _gmtime_js environ_get environ_sizes_get emscripten_get_heap_max fd_close fd_fdstat_get fd_pread fd_pwrite fd_read
  fd_seek fd_sync fd_write _try_fcntl64 __syscall_faccessat __syscall_fcntl64 __syscall_fstat64 __syscall_getcwd
  __syscall_getdents64 __syscall_ioctl __syscall_lstat64 __syscall_newfstatat __syscall_openat __syscall_poll
  __syscall_readlinkat __syscall_stat64`);
/** They change those files. */
const WRITING = setOf(`
  __syscall_chdir __syscall_chmod __syscall_fchmod __syscall_mkdirat __syscall_renameat __syscall_rmdir
  __syscall_symlinkat __syscall_unlinkat __syscall_utimensat`);
/** Calls a function of Python's own. It is far too hot to wrap. */
const TRAMPOLINE = '_PyEM_TrampolineCall_JS';
const NETWORK = /socket|addrinfo|nameinfo|lookup_name|getproto/;

/** O_WRONLY, O_RDWR, O_CREAT and O_TRUNC. */
const WRITE_FLAGS = 0o1103;
const BYTES_AN_ENTRY = 1024;
const SIGINT = 2;
/** After the interrupt, the harness has this long to say how far the tests got. */
const WIND_UP_MS = 300;

export class Gate {
  /** Why the attempt failed, whatever it goes on to return. @type {JobEnding | undefined} */
  fault;
  /** The files are no longer as every attempt must find them. */
  changedFiles = false;
  #sealed = false;
  #deadline = Infinity;
  #fileBytes = 0;
  #seed = 0;

  /** @type {(seconds: number, fileBytes: number) => void} */
  begin(seconds, fileBytes) {
    this.#sealed = true;
    this.#deadline = performance.now() + 1000 * seconds;
    this.#fileBytes = fileBytes;
    this.#seed = 1;
    this.fault = undefined;
  }

  /**
   * Python cannot catch what an import throws.
   * @type {(fault: JobEnding) => never}
   */
  #stop(fault) {
    this.fault ??= fault;
    throw new Error('The attempt was stopped.');
  }

  /** @type {(bytes: number) => void} */
  #chargeFiles(bytes) {
    this.changedFiles = true;
    if ((this.#fileBytes -= bytes) < 0) this.#stop({ type: 'fault', kind: 'memory' });
  }

  #pollSignal() {
    const late = performance.now() - this.#deadline;
    if (late < 0) return 0;
    if (late > WIND_UP_MS) this.#stop({ type: 'fault', kind: 'time' });
    if (this.fault) return 0;
    this.fault = { type: 'fault', kind: 'time' };
    return SIGINT;
  }

  /** @type {(name: string, original: Imports[string], heap: () => Uint8Array) => Imports[string]} */
  #sealedForm(name, original, heap) {
    /** @type {Imports} */
    const special = {
      _Py_CheckEmscriptenSignals_Helper: () => this.#pollSignal(),
      _maybe_poll_async: () => null,
      _maybe_connect_async: () => null,
      __syscall_getuid32_js: () => 0,
      __syscall_umask_js: () => 0,
      exit: () => this.#stop({ type: 'fault', kind: 'error', thrown: 'It ended the process.' }),
      proc_exit: () => special.exit?.(),
      _abort_js: () => special.exit?.(),
      emscripten_resize_heap: () => {
        this.fault ??= { type: 'fault', kind: 'memory' };
        return 0;
      },
      // Seeded, so that a check gives the same result every time.
      random_get: (address = 0, size = 0) => {
        const bytes = heap().subarray(address, address + size);
        for (const at of bytes.keys()) bytes[at] = (this.#seed = (this.#seed * 48271) % 0x7fffffff) >> 8;
        return 0;
      },
      __syscall_ftruncate64: (descriptor = 0, length = 0) => {
        this.#chargeFiles(Math.abs(Number(length)));
        return original(descriptor, length);
      },
    };
    if (Object.hasOwn(special, name)) return special[name] ?? original;
    if (!READING.has(name) && !WRITING.has(name)) {
      const lacking = NETWORK.test(name) ? 'the network' : 'the world outside Python';
      return () => this.#stop({ type: 'fault', kind: 'withheld', lacking });
    }
    return (...values) => {
      if (performance.now() > this.#deadline + WIND_UP_MS) this.#stop({ type: 'fault', kind: 'time' });
      const opensToWrite = name === '__syscall_openat' && (values[2] ?? 0) & WRITE_FLAGS;
      if (opensToWrite || WRITING.has(name)) this.#chargeFiles(BYTES_AN_ENTRY);
      return original(...values);
    };
  }

  /**
   * In place, because Emscripten fills the function table from the same object.
   * @type {(imports: Imports, heap: () => Uint8Array) => void}
   */
  guardImports(imports, heap) {
    for (const [name, original] of Object.entries(imports)) {
      if (typeof original !== 'function' || name === TRAMPOLINE) continue;
      const sealed = this.#sealedForm(name, original, heap);
      /** @type {Imports[string]} */
      const guarded = (...values) => (this.#sealed ? sealed : original)(...values);
      imports[name] = Object.assign(guarded, original);
    }
  }

  /** @type {(FS: Emscripten['FS']) => void} */
  guardFiles(FS) {
    // These lead to the host's terminal and its source of randomness.
    for (const device of ['tty', 'tty1', 'random', 'urandom']) FS.unlink(`/dev/${device}`);
    const { write } = FS;
    FS.write = (stream, buffer, offset, length, position) => {
      const { usedBytes } = stream.node;
      // Only a device has no size.
      if (usedBytes === undefined) return length;
      this.#chargeFiles(length + Math.max(0, (position ?? stream.position) - usedBytes));
      return write(stream, buffer, offset, length, position);
    };
  }
}

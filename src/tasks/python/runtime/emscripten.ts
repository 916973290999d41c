// The parts of Pyodide's Emscripten build that the runner uses.

interface Stream {
  fd: number;
  position: number;
  node: { usedBytes?: number };
}

export interface Emscripten {
  API: { version: string };
  ENV: Record<string, string>;
  FS: {
    streams: (Stream | null)[];
    mkdirTree(path: string): void;
    writeFile(path: string, bytes: Uint8Array): void;
    unlink(path: string): void;
    close(stream: Stream): void;
    write: (stream: Stream, buffer: unknown, offset: number, length: number, position?: number) => number;
  };
  stringToNewUTF8(text: string): number;
  UTF8ToString(address: number): string;
}

/** Pointers are numbers. */
export interface Exports {
  memory: WebAssembly.Memory;
  Py_EMSCRIPTEN_SIGNAL_HANDLING: { value: number };
  sbrk(increment: 0): number;
  emscripten_stack_get_current(): number;
  _emscripten_stack_restore(pointer: number): void;
  PyDict_New(): number;
  PyRun_StringFlags(source: number, mode: number, globals: number, locals: number, flags: 0): number;
  PyErr_GetRaisedException(): number;
  PyObject_Repr(object: number): number;
  PyUnicode_AsUTF8(object: number): number;
}

export type Imports = Record<string, (...values: number[]) => unknown>;

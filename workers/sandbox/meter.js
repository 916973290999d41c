// Makes a WebAssembly module count its work. QuickJS's interrupt handler would be simpler, but it misses all that
// happens inside a built-in: by its count, `list.indexOf(x)` costs no more than `x + 1`.
// The format is that of https://webassembly.github.io/spec/core/binary/.

const SECTION = { globals: 6, exports: 7, code: 10 };
const [LOOP, IF, END, UNREACHABLE, BR_TABLE, PREFIX] = [0x03, 0x04, 0x0b, 0x00, 0x0e, 0xfc];
const [GET, SET, I32, I64, NO_RESULT, MUTABLE, GLOBAL] = [0x23, 0x24, 0x7f, 0x7e, 0x40, 1, 3];
const [I32_CONST, I64_CONST, F32_CONST, F64_CONST] = [0x41, 0x42, 0x43, 0x44];
const [I64_LT, I64_SUB, I32_SHR, I64_EXTEND] = [0x53, 0x7d, 0x76, 0xad];
const [MEMORY_COPY, MEMORY_FILL] = [10, 11];
/** Moving 2 ** 4 bytes takes about as long as one turn of a loop. */
const BYTES_SHIFT = 4;

/** The first and last opcode of each range, and how many LEB128 integers follow one. */
const RANGES = /** @type {const} */ ([
  [0x00, 0x01, 0], // unreachable, nop
  [0x02, 0x04, 1], // block, loop, if
  [0x05, 0x05, 0], // else
  [0x0b, 0x0b, 0], // end
  [0x0c, 0x0d, 1], // br, br_if
  [0x0f, 0x0f, 0], // return
  [0x10, 0x10, 1], // call
  [0x11, 0x11, 2], // call_indirect
  [0x1a, 0x1b, 0], // drop, select
  [0x20, 0x24, 1], // locals and globals
  [0x28, 0x3e, 2], // loads and stores
  [0x3f, 0x42, 1], // memory.size, memory.grow, integer constants
  [0x45, 0xc4, 0], // arithmetic
]);
/** @type {(number | undefined)[]} */
const OPERANDS = Array.from(
  { length: 256 },
  (_, opcode) => RANGES.find(([first, last]) => first <= opcode && opcode <= last)?.[2],
);

class Reader {
  at = 0;
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }
  get done() {
    return this.at >= this.bytes.length;
  }
  byte() {
    return this.bytes[this.at++] ?? 0;
  }
  integer() {
    for (let value = 0, unit = 1; ; unit *= 128) {
      const byte = this.byte();
      value += (byte & 127) * unit;
      if (byte < 128) return value;
    }
  }
  /** The bytes that follow their own count. */
  sized() {
    const size = this.integer();
    return this.bytes.subarray(this.at, (this.at += size));
  }
  /** Passes one instruction, and returns its opcode, or for a prefixed one `PREFIX` × 256 plus its number. */
  instruction() {
    let opcode = this.byte();
    let operands = OPERANDS[opcode];
    if (opcode === BR_TABLE) operands = this.integer() + 1;
    else if (opcode === F32_CONST || opcode === F64_CONST) {
      this.at += opcode === F32_CONST ? 4 : 8;
      operands = 0;
    } else if (opcode === PREFIX) {
      const number = this.integer();
      operands = number < 8 ? 0 : { [MEMORY_COPY]: 2, [MEMORY_FILL]: 1 }[number];
      opcode = PREFIX * 256 + number;
    }
    if (operands === undefined) throw new Error(`the instruction 0x${opcode.toString(16)} cannot be metered`);
    while (operands-- > 0) this.integer();
    return opcode;
  }
}

/** @type {(value: number) => number[]} */
const integer = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...integer(value >>> 7)]);

/** @type {(parts: ArrayLike<number>[]) => Uint8Array<ArrayBuffer>} */
function joined(parts) {
  const bytes = new Uint8Array(parts.reduce((size, { length }) => size + length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

/** @type {(bytes: Uint8Array) => ArrayLike<number>[]} */
const sized = (bytes) => [integer(bytes.length), bytes];

/** @type {(list: Uint8Array, ...entries: number[][]) => Uint8Array} */
function appended(list, ...entries) {
  const reader = new Reader(list);
  return joined([integer(reader.integer() + entries.length), list.subarray(reader.at), ...entries]);
}

/** @type {(code: Uint8Array, firstGlobal: number) => Uint8Array} */
function meteredCode(code, firstGlobal) {
  const [fuel, size] = [integer(firstGlobal), integer(firstGlobal + 1)];
  /** @type {(...amount: number[]) => number[]} */
  const burn = (...amount) => [GET, ...fuel, ...amount, I64_SUB, SET, ...fuel];
  const onCall = burn(I64_CONST, 1);
  const onTurn = [...onCall, GET, ...fuel, I64_CONST, 0, I64_LT, IF, NO_RESULT, UNREACHABLE, END];
  // The count of bytes is on top of the stack, and is put back there.
  const burnSize = burn(GET, ...size, I32_CONST, BYTES_SHIFT, I32_SHR, I64_EXTEND);
  const onMove = [SET, ...size, ...burnSize, GET, ...size];

  /** @type {(body: Uint8Array) => Uint8Array} */
  function meteredBody(body) {
    const reader = new Reader(body);
    /** @type {ArrayLike<number>[]} */
    const parts = [];
    let copied = 0;
    /** @type {(at: number, added: number[]) => void} */
    const insert = (at, added) => void parts.push(body.subarray(copied, (copied = at)), added);
    // Each group of locals is a count and a type.
    for (let left = 2 * reader.integer(); left > 0; left--) reader.integer();
    insert(reader.at, onCall);
    while (!reader.done) {
      const start = reader.at;
      const opcode = reader.instruction();
      if (opcode === LOOP) insert(reader.at, onTurn);
      else if (opcode >= PREFIX * 256 + MEMORY_COPY) insert(start, onMove);
    }
    return joined([...parts, body.subarray(copied)]);
  }

  const reader = new Reader(code);
  const bodies = Array.from({ length: reader.integer() }, () => meteredBody(reader.sized()));
  return joined([integer(bodies.length), ...bodies.flatMap(sized)]);
}

/**
 * The module, with an exported i64 global `fuel` that each call and each turn of a loop takes one from. A loop traps
 * once it is below zero. The module must have globals and exports of its own, and import no global.
 * @type {(module: Uint8Array) => Uint8Array<ArrayBuffer>}
 */
export function metered(module) {
  const reader = new Reader(module);
  // The magic number and the version.
  /** @type {ArrayLike<number>[]} */
  const parts = [module.subarray(0, (reader.at = 8))];
  let firstGlobal = 0;
  while (!reader.done) {
    const id = reader.byte();
    let section = reader.sized();
    if (id === SECTION.globals) {
      firstGlobal = new Reader(section).integer();
      // It starts with 2 ** 48, for the module's own start.
      const fuel = [I64, MUTABLE, I64_CONST, ...Array(6).fill(0x80), 0xc0, 0, END];
      section = appended(section, fuel, [I32, MUTABLE, I32_CONST, 0, END]);
    } else if (id === SECTION.exports) {
      section = appended(section, [4, ...new TextEncoder().encode('fuel'), GLOBAL, ...integer(firstGlobal)]);
    } else if (id === SECTION.code) section = meteredCode(section, firstGlobal);
    parts.push([id], ...sized(section));
  }
  return joined(parts);
}

// A Llama's forward pass, a token at a time. tools/train/llama.py is the same in PyTorch.
import { softmax } from '../fast/sampling.ts';

export interface Shape {
  hidden: number;
  layers: number;
  head_dim: number;
  rope_theta: number;
  norm_epsilon: number;
}

/** A token that has been through the model: each layer's key and value, and what came out of the last. */
export interface Position {
  keys: Float32Array[];
  values: Float32Array[];
  output: Float32Array;
}

/** The matrix has a row an output. Nearly all the time goes here, and four rows at once share their loads of `x`. */
function multiply(matrix: Float32Array, x: Float32Array): Float32Array {
  const { length: width } = x;
  const result = new Float32Array(matrix.length / width);
  for (let row = 0; row < result.length; row += 4) {
    let a = 0,
      b = 0,
      c = 0,
      d = 0;
    for (let column = 0, at = row * width; column < width; column++, at++) {
      const value = x[column]!;
      a += matrix[at]! * value;
      b += matrix[at + width]! * value;
      c += matrix[at + 2 * width]! * value;
      d += matrix[at + 3 * width]! * value;
    }
    result[row] = a;
    result[row + 1] = b;
    result[row + 2] = c;
    result[row + 3] = d;
  }
  return result;
}

function dot(a: Float32Array, b: Float32Array, from = 0, to = a.length): number {
  let sum = 0;
  for (let at = from; at < to; at++) sum += a[at]! * b[at]!;
  return sum;
}

function addTo(x: Float32Array, more: Float32Array): void {
  for (let at = 0; at < x.length; at++) x[at]! += more[at]!;
}

function swiglu(gateAndUp: Float32Array): Float32Array {
  const gated = gateAndUp.slice(0, gateAndUp.length / 2);
  for (let at = 0; at < gated.length; at++)
    gated[at]! *= gateAndUp[gated.length + at]! / (1 + Math.exp(-gated[at]!));
  return gated;
}

/** Rotary position embedding, in place, of heads that lie side by side. */
function rotate(heads: Float32Array, cosines: number[], sines: number[]): void {
  const half = cosines.length;
  for (let from = 0; from < heads.length; from += 2 * half) {
    for (let pair = 0; pair < half; pair++) {
      const first = heads[from + pair]!;
      const second = heads[from + half + pair]!;
      heads[from + pair] = first * cosines[pair]! - second * sines[pair]!;
      heads[from + half + pair] = second * cosines[pair]! + first * sines[pair]!;
    }
  }
}

export class Llama {
  private readonly frequencies: number[];

  constructor(
    private readonly shape: Shape,
    private readonly tensors: ReadonlyMap<string, Float32Array>,
  ) {
    const half = shape.head_dim / 2;
    this.frequencies = Array.from({ length: half }, (_, pair) => shape.rope_theta ** (-pair / half));
  }

  next(earlier: readonly Position[], token: number): Position {
    const { hidden, layers } = this.shape;
    const x = this.row('embed', token).slice();
    const position: Position = { keys: [], values: [], output: x };
    const context = [...earlier, position];
    const turns = this.frequencies.map((frequency) => earlier.length * frequency);
    const [cosines, sines] = [turns.map(Math.cos), turns.map(Math.sin)];
    for (let layer = 0; layer < layers; layer++) {
      const through = (name: string, input: Float32Array): Float32Array =>
        multiply(this.tensors.get(`${layer}.${name}`)!, input);
      const fused = through('qkv', this.norm(x, `${layer}.attention_norm`));
      rotate(fused.subarray(0, 2 * hidden), cosines, sines);
      position.keys.push(fused.subarray(hidden, 2 * hidden));
      position.values.push(fused.subarray(2 * hidden));
      addTo(x, through('out', this.attend(fused.subarray(0, hidden), context, layer)));
      addTo(x, through('down', swiglu(through('gate_up', this.norm(x, `${layer}.mlp_norm`)))));
    }
    return position;
  }

  /** Of these tokens, or of all. */
  logits({ output }: Position, tokens?: readonly number[]): number[] {
    const x = this.norm(output, 'norm');
    return (
      tokens?.map((token) => dot(x, this.row('head', token))) ?? [...multiply(this.tensors.get('head')!, x)]
    );
  }

  private row(table: string, token: number): Float32Array {
    const { hidden } = this.shape;
    return this.tensors.get(table)!.subarray(token * hidden, (token + 1) * hidden);
  }

  private norm(x: Float32Array, name: string): Float32Array {
    const scale = 1 / Math.sqrt(dot(x, x) / x.length + this.shape.norm_epsilon);
    const normed = this.tensors.get(name)!.slice();
    for (let at = 0; at < x.length; at++) normed[at]! *= x[at]! * scale;
    return normed;
  }

  private attend(query: Float32Array, context: readonly Position[], layer: number): Float32Array {
    const { hidden, head_dim: size } = this.shape;
    const mixed = new Float32Array(hidden);
    for (let from = 0; from < hidden; from += size) {
      const scores = context.map(({ keys }) => dot(query, keys[layer]!, from, from + size));
      softmax(scores, Math.sqrt(size)).forEach((share, index) => {
        const value = context[index]!.values[layer]!;
        for (let at = from; at < from + size; at++) mixed[at]! += share * value[at]!;
      });
    }
    return mixed;
  }
}

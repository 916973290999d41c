import { hierarchy, tree } from 'd3-hierarchy';
import type { NodeId } from '../../search/events.ts';
import type { Log, TreeNode } from '../../search/log.ts';

/**
 * Up to here a tree is packed tidily. A larger one gives each leaf a row, which takes a tenth of the
 * time, and stays linear on long chains, where `hierarchy` does not.
 */
export const SMALL_TREE = 1500;
/** Rows between cousins, where siblings have 1. */
const COUSIN_GAP = 1.25;
/** Steps longer than this get wide columns. */
const LONG_STEP = 24;

/** Where each node goes: the tree grows from left to right, with a column for each depth. */
export class Layout {
  /** How many of the log's nodes it covers. */
  readonly size: number;
  /** The nodes that are not hidden, each followed by its branch. */
  readonly order: Uint32Array;
  /** By node, its place in `order`, or -1 if it is hidden. */
  readonly places: Int32Array;
  readonly rows: Float32Array;
  /** By node, the rows to its nearest neighbour in the column. */
  readonly room: Float32Array;
  readonly hasLongSteps: boolean;
  lastRow = 0;
  lastColumn = 0;

  constructor(
    private readonly log: Log,
    readonly collapsed: ReadonlySet<NodeId>,
  ) {
    const size = (this.size = log.nodes.length);
    this.places = new Int32Array(size).fill(-1);
    this.rows = new Float32Array(size);
    this.room = new Float32Array(size).fill(Infinity);
    this.hasLongSteps =
      log.nodes.slice(1, 20).filter(({ text }) => text.length > LONG_STEP).length * 2 >=
      Math.min(size, 20) - 1;
    this.order = this.walk();
    if (this.order.length <= SMALL_TREE) this.packTidily();
    else this.stackLeaves();
    this.measure();
  }

  /** The node itself or, if it is hidden, the collapsed node that holds it. */
  visibleAncestor(id: NodeId): NodeId {
    while (id > 0 && (this.places[id] ?? -1) < 0) id = this.log.node(id).parent ?? 0;
    return id;
  }

  private childrenOf(id: NodeId): NodeId[] {
    return this.collapsed.has(id) ? [] : this.log.node(id).children;
  }

  private walk(): Uint32Array {
    const order = new Uint32Array(this.size);
    let length = 0;
    for (const waiting = [0]; waiting.length > 0; length++) {
      const id = waiting.pop() as NodeId;
      order[length] = id;
      this.places[id] = length;
      const children = this.childrenOf(id);
      for (let index = children.length - 1; index >= 0; index--) waiting.push(children[index] as NodeId);
    }
    return order.subarray(0, length);
  }

  private packTidily(): void {
    const placed = tree<NodeId>()
      .nodeSize([1, 1])
      .separation((a, b) => (a.parent === b.parent ? 1 : COUSIN_GAP))(
        hierarchy(0, (id) => this.childrenOf(id)),
      )
      .descendants();
    const top = Math.min(...placed.map(({ x }) => x));
    for (const { data, x } of placed) this.rows[data] = x - top;
  }

  private stackLeaves(): void {
    const { order, rows } = this;
    let leaves = 0;
    for (const id of order) if (this.childrenOf(id).length === 0) rows[id] = leaves++;
    for (let place = order.length - 1; place >= 0; place--) {
      const id = order[place] as NodeId;
      const children = this.childrenOf(id);
      if (children.length > 0)
        rows[id] = ((rows[children[0] ?? 0] ?? 0) + (rows[children.at(-1) ?? 0] ?? 0)) / 2;
    }
  }

  private measure(): void {
    const { rows, room } = this;
    const latestInColumn: NodeId[] = [];
    for (const id of this.order) {
      const { depth } = this.log.nodes[id] as TreeNode;
      const [row = 0, above] = [rows[id], latestInColumn[depth]];
      if (above !== undefined) {
        const gap = (room[id] = row - (rows[above] ?? 0));
        room[above] = Math.min(room[above] ?? gap, gap);
      }
      latestInColumn[depth] = id;
      this.lastRow = Math.max(this.lastRow, row);
    }
    this.lastColumn = latestInColumn.length - 1;
  }
}

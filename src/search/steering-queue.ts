import { InputError } from '../errors.ts';
import type { Controls } from './controls.ts';
import type { Ending, NodeId, Steering } from './events.ts';
import type { Session } from './session.ts';

const ENDED = 'The run has ended. Continue it paused to steer it.';

interface Order {
  steering: Steering;
  /** Steps that were granted before the order go first. */
  turn: number;
  resolve: (added: NodeId[]) => void;
  reject: (error: Error) => void;
}

/** Holds a caller's steering until the run is between requests, and answers once its work is done. */
export class SteeringQueue {
  private readonly orders: Order[] = [];
  private underWay?: { order: Order; firstNode: NodeId };
  private isClosed = false;

  constructor(
    private readonly session: Session,
    private readonly controls: Controls,
  ) {}

  get isDue(): boolean {
    const [order] = this.orders;
    return order !== undefined && order.turn <= this.controls.turnsTaken + this.lapsedTurns;
  }

  add(steering: Steering): Promise<NodeId[]> {
    const { controls } = this;
    if (this.isClosed) throw new InputError(ENDED);
    if (!controls.paused) throw new InputError('Pause the run to steer it.');
    return new Promise((resolve, reject) => {
      this.orders.push({ steering, turn: controls.turnsTaken + controls.stepsGranted, resolve, reject });
      controls.wake?.();
    });
  }

  /** Returns whether the order was allowed. One that is not changes nothing. */
  startNext(): boolean {
    const order = this.orders.shift() as Order;
    // Set first, so that the order is answered even if the task or the model throws.
    this.underWay = { order, firstNode: this.session.tree.size };
    const refusal = this.session.refusalOf(order.steering);
    if (refusal !== undefined) {
      this.underWay = undefined;
      order.reject(new InputError(refusal));
      return false;
    }
    this.session.steer(order.steering);
    return true;
  }

  finish(): void {
    if (!this.underWay) return;
    const { order, firstNode } = this.underWay;
    this.underWay = undefined;
    order.resolve(this.session.log.nodes.slice(firstNode).map(({ id }) => id));
  }

  close({ error }: Ending): void {
    this.isClosed = true;
    if (error === undefined) this.finish();
    else this.underWay?.order.reject(new Error(error));
    for (const { reject } of this.orders.splice(0)) reject(new InputError(ENDED));
  }

  /** A pause or a resume takes back the steps that an order was waiting for. */
  private get lapsedTurns(): number {
    return this.controls.stepsGranted === 0 ? Infinity : 0;
  }
}

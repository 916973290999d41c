import { InputError } from '../errors.ts';
import type { Controls } from '../search/controls.ts';
import type { Ending, NodeId, Steering } from '../search/events.ts';
import type { DriverHooks } from '../search/hooks.ts';
import type { Session } from '../search/session.ts';
import { lackOfBudget, readSteering, ruleAgainst } from './choices.ts';
import { Searches } from './searches.ts';

const ENDED = 'The run has ended. Continue it paused to steer it.';

interface Action {
  steering: Steering;
  /** Steps that were granted before the action go first. */
  turn: number;
  resolve: (added: NodeId[]) => void;
  reject: (error: Error) => void;
}

/** Holds a caller's steering until the run is between requests, and answers once its work is done. */
export class Steerer implements DriverHooks {
  private readonly waiting: Action[] = [];
  private underWay?: { action: Action; firstNode: NodeId };
  /** Takes over the session at the first action. */
  private searches?: Searches;
  /** The user may be about to do more, so until this turn is taken a pause holds even with no work left. */
  private heldTurn?: number;
  private isClosed = false;

  constructor(
    private readonly session: Session,
    private readonly controls: Controls,
    isResumed: boolean,
  ) {
    if (isResumed) this.heldTurn = 0;
  }

  get keepsRunOpen(): boolean {
    return this.isDue || (this.controls.mustWait && this.heldTurn === this.controls.turnsTaken);
  }

  get isWorking(): boolean {
    return this.searches?.isActing ?? false;
  }

  async steer(given: unknown): Promise<NodeId[]> {
    const { controls } = this;
    const steering = readSteering(given);
    if (this.isClosed) throw new InputError(ENDED);
    if (!controls.paused) throw new InputError('Pause the run to steer it.');
    return new Promise((resolve, reject) => {
      this.waiting.push({ steering, turn: controls.turnsTaken + controls.stepsGranted, resolve, reject });
      controls.wake?.();
    });
  }

  applyWaiting(): boolean {
    const { session } = this;
    this.finish();
    while (this.isDue) {
      const action = this.waiting.shift() as Action;
      // Set first, so that the caller is answered even if the task or the model throws.
      this.underWay = { action, firstNode: session.tree.size };
      const refusal = ruleAgainst(session.tree, action.steering) ?? lackOfBudget(session, action.steering);
      if (refusal === undefined) {
        this.apply(action.steering);
        this.heldTurn = this.controls.turnsTaken;
        return true;
      }
      this.underWay = undefined;
      action.reject(new InputError(refusal));
    }
    return false;
  }

  replay(steering: Steering): void {
    if (ruleAgainst(this.session.tree, steering) === undefined) this.apply(steering);
  }

  close({ error }: Ending): void {
    this.isClosed = true;
    if (error === undefined) this.finish();
    else this.underWay?.action.reject(new Error(error));
    for (const { reject } of this.waiting.splice(0)) reject(new InputError(ENDED));
  }

  /** A pause or a resume takes back the steps that an action was waiting for. */
  private get isDue(): boolean {
    const [action] = this.waiting;
    const { stepsGranted, turnsTaken } = this.controls;
    return action !== undefined && (stepsGranted === 0 || action.turn <= turnsTaken);
  }

  private apply(steering: Steering): void {
    this.session.hooks = this.searches ??= new Searches(this.session);
    this.searches.apply(steering);
  }

  private finish(): void {
    const { action, firstNode } = this.underWay ?? {};
    this.underWay = undefined;
    action?.resolve(this.session.log.nodes.slice(firstNode).map(({ id }) => id));
  }
}

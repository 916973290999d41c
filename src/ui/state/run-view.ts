import type { RunHead, RunUpdate } from '../../../workers/api/runs.ts';
import { type Run, RUN_FORMAT, type RunSettings } from '../../runs/run.ts';
import { FREE } from '../../search/budget.ts';
import type { NodeId } from '../../search/events.ts';
import { Log } from '../../search/log.ts';

export interface Source {
  id?: string;
  /** When it was saved, if it comes from storage. */
  savedAt?: number;
  /** Set on the recordings that come with the page. */
  recorded?: boolean;
}

/** A run on screen: live, saved or recorded. It dispatches `change` after each alteration. */
export class RunView extends EventTarget {
  readonly id: string;
  readonly savedAt?: number;
  readonly recorded: boolean;
  /** While the run goes on, the node that it would return now. */
  leading?: NodeId;
  readonly log: Log;
  head: RunHead;
  /** Set once the user picks a node. From then on, nothing else moves the selection. */
  private chosen?: NodeId;
  /** The node that the latest event was about. */
  private latest: NodeId = 0;

  constructor({ events, ...head }: Run, { id, savedAt, recorded = false }: Source = {}) {
    super();
    // `randomUUID` is missing on plain-HTTP pages, where the blind and endpoint models still work.
    this.id = id ?? crypto.getRandomValues(new Uint32Array(3)).join('-');
    this.savedAt = savedAt;
    this.recorded = recorded;
    this.head = head;
    this.log = new Log(head.settings.budget, events);
  }

  static empty(settings: RunSettings): RunView {
    const spent = { ...FREE, computedPromptTokens: 0, seconds: 0 };
    return new RunView({ ...RUN_FORMAT, settings, status: 'running', spent, notes: [], events: [] });
  }

  get run(): Run {
    return { ...this.head, events: this.log.events };
  }

  get selected(): NodeId {
    return this.chosen ?? this.head.best ?? this.latest;
  }

  /** Whether the selection still follows the search. */
  get following(): boolean {
    return this.chosen === undefined;
  }

  select(node: NodeId): void {
    this.chosen = node;
    this.changed();
  }

  advance({ head, events, leading }: Pick<RunUpdate, 'head' | 'events' | 'leading'>): void {
    this.leading = leading;
    this.head = head;
    for (const event of events) {
      this.log.append(event);
      if (event.type === 'node') this.latest = event.node.id;
      if (event.type === 'reply') this.latest = event.work.node;
    }
    this.changed();
  }

  private changed(): void {
    this.dispatchEvent(new Event('change'));
  }
}

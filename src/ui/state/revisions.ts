import { effect } from '@preact/signals-core';
import { InputError, messageOf } from '../../errors.ts';
import type { TreeNode } from '../../search/log.ts';
import type { World } from '../../search/world.ts';
import { findTask, gradingFor } from '../../settings.ts';
import type { Grade } from '../../tasks/task.ts';
import { ifReadable } from './form/if-readable.ts';
import type { Jobs } from './jobs.ts';
import type { RunView } from './run-view.ts';
import type { Runs } from './runs.ts';
import { tracked } from './tracked.ts';
import { settingsNow } from './tryouts.ts';

/** An attempt as the user is changing it. */
export interface Edit {
  text: string;
  /** Why the text was not taken, the last time that it was checked. */
  fault?: string;
}

const worlds = new WeakMap<object, World | undefined>();

/** Nothing for an imported run whose problem cannot be read. */
function worldOf(view: RunView): World | undefined {
  const settings = settingsNow(view);
  const create = (): World =>
    findTask(settings.task).createWorld(settings.problem, gradingFor(settings).options ?? {});
  if (!worlds.has(settings)) worlds.set(settings, ifReadable(create));
  return worlds.get(settings);
}

/** Whether the node is a whole attempt at a task with no steps. A chain is steered step by step. */
export function isRevisable(view: RunView, { text, answer }: TreeNode): boolean {
  const world = text === answer ? worldOf(view) : undefined;
  return world !== undefined && !world.legal && world.stepsLeft(world.root) === 1;
}

/** Edit and Improve, which steer the run that an attempt belongs to, whatever state that run is in. */
export class Revisions {
  /** Kept here, because the views of a run are made anew whenever it is taken up. */
  @tracked edits: Record<string, Edit | undefined> = {};
  @tracked isWorking = false;

  constructor(
    private readonly jobs: Jobs,
    private readonly runs: Runs,
  ) {}

  /** A run that is under way can be steered, unless it has its answer and only seeks rivals. */
  canAct(view: RunView): boolean {
    return !this.isWorking && (view.isLive ? view.earlyAnswer === undefined : !this.jobs.busy);
  }

  setEdit(key: string, edit?: Edit): void {
    this.edits = { ...this.edits, [key]: edit };
  }

  /** An edit that fails stays in its editor, and needs no model. Any other becomes the run's answer. */
  check(view: RunView, node: TreeNode, key: string): Promise<void> {
    return this.withEdit(view, key, async (text, { correct, ungraded, reason = '' }) => {
      if (!correct && !ungraded) throw new InputError(`It fails the check. ${reason}`);
      if (view.log.original?.check?.status === 'pass')
        throw new InputError('It passes, but so does your function, which therefore stays the answer.');
      const wasLive = view.isLive;
      const isTaken = await this.type(view, node, text, view.head.answer !== undefined);
      // No check can end a search on an answer that it cannot judge.
      if (isTaken && ungraded && !wasLive) this.jobs.command('finish');
      return isTaken;
    });
  }

  /** Has the model revise the attempt, as it is edited if it is, and searches on from there. */
  async improve(view: RunView, node: TreeNode, key: string): Promise<void> {
    const { jobs } = this;
    const isSolved = view.head.status === 'verified';
    if ((this.edits[key]?.text ?? node.text) !== node.text) {
      return this.withEdit(view, key, async (text) => {
        const isTaken = await this.type(view, node, text, isSolved);
        if (isTaken) jobs.command('resume');
        return isTaken;
      });
    }
    this.setEdit(key);
    const paused = await this.pause(view, isSolved && [node.text]);
    if (!paused) return;
    const from = isSolved ? paused.log.nodes.length - 1 : (node.duplicateOf ?? node.id);
    const expansion = jobs.worker.call((api) => api.runs.steer({ action: 'expand', node: from }));
    // The expansion goes first in any case, and the run is not shown as paused while the model writes it.
    jobs.command('resume');
    await expansion.catch((error: unknown) => {
      if (paused.isLive) jobs.error = messageOf(error);
    });
  }

  /** Grades the edit, and closes it if `use` takes it. What is thrown is shown beside it. */
  private async withEdit(
    view: RunView,
    key: string,
    use: (text: string, grade: Grade) => Promise<boolean>,
  ): Promise<void> {
    const { text = '' } = this.edits[key] ?? {};
    const [settings, world] = [settingsNow(view), worldOf(view)];
    if (!world || !this.canAct(view)) return;
    this.isWorking = true;
    this.setEdit(key, { text });
    try {
      const read = world.apply(world.root, text.trim());
      if ('rejected' in read) throw new InputError('No answer can be read in this text.');
      const grade = await this.jobs.worker.call((api) =>
        api.problems.grade(settings, { text: settings.problem }, read.text),
      );
      if (await use(text, grade)) this.setEdit(key);
    } catch (error) {
      const edit = this.edits[key];
      this.setEdit(key, edit && { ...edit, fault: messageOf(error) });
    }
    this.isWorking = false;
  }

  private async type(view: RunView, node: TreeNode, text: string, isNewRun: boolean): Promise<boolean> {
    const paused = await this.pause(view, isNewRun && []);
    if (!paused) return false;
    const parent = isNewRun ? 0 : (node.duplicateOf ?? node.id);
    await this.jobs.worker.call((api) => api.runs.steer({ action: 'type', node: parent, text }));
    return true;
  }

  /**
   * Gives the run at a pause, or nothing if it did not start. A run whose answer is to be replaced cannot go
   * on, so a new one starts, with `attempts`.
   */
  private async pause(view: RunView, attempts: string[] | false): Promise<RunView | undefined> {
    const { jobs, runs } = this;
    if (view.isLive) {
      jobs.command('pause');
      return view;
    }
    const job = attempts
      ? runs.runAfresh(view, { paused: true, attempts })
      : runs.continue(view, { paused: true, addBudget: view.head.settings.budget });
    let stopWatching = (): void => undefined;
    const started = new Promise<RunView | undefined>((resolve) => {
      stopWatching = effect(() => {
        if (runs.view !== view) resolve(runs.view);
      });
    });
    return Promise.race([started, job.then(() => undefined)]).finally(stopWatching);
  }
}

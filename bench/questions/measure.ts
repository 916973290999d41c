// One problem, searched three ways on the same replies.
import { gradeAnswer } from '../../src/check.ts';
import { type Model, ModelError, type Run, solve, type SolveRequest } from '../../src/index.ts';
import { agreementIn } from '../../src/questions/agreement.ts';
import { Log } from '../../src/search/log.ts';
import { gradingFor } from '../../src/settings.ts';
import type { Case } from './cases.ts';

export const ARMS = ['first', 'rivals', 'questions'] as const;

export interface Graded {
  run: Run;
  verified: boolean;
  right: boolean;
  exact?: boolean;
}

export interface Measured extends Record<(typeof ARMS)[number], Graded> {
  task: string;
  /** How the passing answers stood to each other before any question. */
  agreement: 'alone' | 'agree' | 'differ';
}

function agreementOf({ settings, events }: Run): Measured['agreement'] {
  const { agreeing, differing } = agreementIn(new Log(settings.budget, events));
  return differing > 0 ? 'differ' : agreeing > 0 ? 'agree' : 'alone';
}

/** A search has `attempts` to find an answer that passes, and as many again to go on after a reply. */
export async function measure(given: Case, model: () => Model, attempts: number): Promise<Measured> {
  const { task, problem, user, isExact } = given;

  async function search(steps: number, request: Partial<SolveRequest> = {}): Promise<Graded> {
    const run = await solve({
      task,
      problem: problem.text,
      model: model(),
      options: { forks: 0 },
      budget: { steps },
      ...request,
    });
    const fault = run.error ?? run.notes.find((note) => /^The (search for rivals|model wrote no)/.test(note));
    if (fault !== undefined) throw new ModelError(`${problem.id}: ${fault}`);
    const { answer } = run;
    if (answer === undefined) return { run, verified: false, right: false, exact: isExact && false };
    const { correct } = await gradeAnswer(task, problem.text, answer, gradingFor({ task, problem }));
    return { run, verified: run.status === 'verified', right: correct, exact: isExact?.(answer) };
  }

  const first = await search(attempts);
  if (first.run.stopReason !== 'solved')
    return { task: task.id, first, rivals: first, questions: first, agreement: 'alone' };
  const steps = first.run.spent.steps + (task.tryout?.prober?.usualRivals ?? 0);
  const rivals = await search(steps, { rivals: true });
  const asking = { rivals: true, answerQuestion: user, answeredBy: 'reference' } as const;
  const questions = await search(steps + attempts, asking);
  return { task: task.id, first, rivals, questions, agreement: agreementOf(rivals.run) };
}

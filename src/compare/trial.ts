import type { Run } from '../runs/run.ts';
import { findTask, gradingFor, problemText } from '../settings.ts';
import type { SolveRequest } from '../solve.ts';

/** What a comparison keeps of a run. With `seed`, `solve` brings the whole of it back. */
export interface Trial extends Pick<Run, 'status' | 'spent' | 'notes'> {
  seed: number;
  /** The returned answer is right, by a grading made after the search ended. */
  solved: boolean;
  /** Some answer in the tree is right, whether or not the method returned it. */
  reached: boolean;
  /** Steps used beyond the budget. */
  overspent: number;
}

export async function gradeRun(request: SolveRequest, run: Run): Promise<Trial> {
  const { status, spent, notes, settings, events } = run;
  const [grader, text, grading] = [findTask(request.task), problemText(request.problem), gradingFor(request)];
  const isRight = async (answer: string): Promise<boolean> =>
    (await (grader.gradeAnswer?.(text, answer, grading) ?? grader.checkAnswer(text, answer, grading)))
      .correct;
  const solved = run.answer !== undefined && (await isRight(run.answer));
  const failed = new Set(
    events.flatMap((event) =>
      event.type === 'reply' && event.result.check?.status === 'fail' ? [event.work.node] : [],
    ),
  );
  const others = events.flatMap((event) =>
    event.type === 'node' && !failed.has(event.node.id) ? (event.node.answer ?? []) : [],
  );
  let reached = solved;
  for (const answer of new Set(others)) reached ||= await isRight(answer);
  const overspent = Math.max(0, spent.steps - (settings.budget.steps ?? Infinity));
  // Overspending has a figure of its own here, so its note, different in every run, is left out.
  return {
    seed: settings.seed,
    status,
    solved,
    reached,
    overspent,
    spent,
    notes: overspent > 0 ? notes.slice(0, -1) : notes,
  };
}

import { InputError } from '../errors.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { Check } from '../search/events.ts';
import { type Options, resolveOptions } from '../search/options.ts';
import type { Applied, EarlyStop, Guide, World } from '../search/world.ts';
import type { CheckContext } from './check-context.ts';
import { template, type Templates } from './prompts.ts';
import { changeFrom, type Repair } from './repair.ts';
import { withoutThinking } from './reply-text.ts';
import type { Grade, Grading, Task } from './task.ts';

/** What a definition passes on to its task as it is. */
const FACTS = [
  'id',
  'label',
  'instructions',
  'examples',
  'verified',
  'fields',
  'budget',
  'auto',
  'layout',
  'writesPrograms',
  'tryout',
  'testWriter',
] as const;
type Facts = Pick<Task, (typeof FACTS)[number]>;

export interface WholeAnswerTask
  extends
    Facts,
    Partial<Pick<Task, 'options'>>,
    Pick<World, 'loadRuntime' | 'votesByCheck' | 'followUp' | 'language'> {
  /** Replace the plain `answer`, `verdict` and `writtenVerdict` prompts that are made from the instructions. */
  prompts?: Templates;
  /** Returns the problem in one spelling, or throws an `InputError`. By default, any text that is not empty. */
  readProblem?(text: string, options: Options): string;
  /** The problem as the model is told it. By default, its text. */
  showProblem?(problem: string, options: Options): string;
  /** For a problem that comes with a function to fix. `showProblem` then leaves out its body. */
  repair?(problem: string, options: Options): Repair | undefined;
  /** The answer in a model's reply, which comes without its thinking, or nothing. By default, the whole reply. */
  readAnswer?(reply: string, problem: string, options: Options): string | undefined;
  /** Lets a reply end once its answer is whole. */
  earlyStop?(problem: string): EarlyStop;
  /** Equal for answers that count as one in a vote. By default, the answer. */
  voteKey?(answer: string): string;
  /** Lets an answer be written part by part, each picked from a list. */
  guide?(problem: string, options: Options): Guide | undefined;
  /** False where `check` can pass no answer to this problem. By default, true. */
  canPass?(problem: string, options: Options): boolean;
  check(problem: string, answer: string, context: CheckContext): Check | Promise<Check>;
  /** Grades a problem that has a reference, in place of `check`. */
  checkReference?(
    problem: string,
    answer: string,
    context: CheckContext & { reference: string },
  ): Check | Promise<Check>;
}

/** The latest answer. The root has none. */
type State = { answer?: string };

function plainPrompts(instructions: string): Templates {
  return {
    answer: template(`${instructions} Reply with the answer only.`),
    verdict: template(`${instructions} Is the answer right? Reply Yes or No.`),
    writtenVerdict: template(
      `${instructions} Judge the answer, then end with one word on its own line: sure, likely or impossible.`,
    ),
  };
}

export function gradeOf({ status, feedback }: Check): Grade {
  if (status === 'pass') return { correct: true };
  return status === 'fail'
    ? { correct: false, reason: feedback }
    : { correct: false, reason: feedback ?? 'There is nothing to check the answer against.', ungraded: true };
}

/** A task with no steps. A whole answer counts as one, and expanding a failed answer revises it. */
export function wholeAnswerTask(definition: WholeAnswerTask): Task {
  const { id, instructions, options: specs = {} } = definition;

  function readProblem(text: string, options: Options): string {
    if (text.trim() === '') throw new InputError('The problem is empty.');
    return definition.readProblem ? definition.readProblem(text, options) : text.trim();
  }

  function read(reply: string, problem: string, options: Options): Applied<State> {
    const text = withoutThinking(reply);
    const answer = definition.readAnswer ? definition.readAnswer(text, problem, options) : text.trim();
    return answer ? { state: { answer }, text: answer } : { rejected: 'The reply gives no answer.' };
  }

  function createWorld(text: string, options: Options, sandbox?: Sandbox): World<State> {
    const problem = readProblem(text, options);
    const statement = definition.showProblem?.(problem, options) ?? problem;
    const repair = definition.repair?.(problem, options);
    return {
      problem,
      statement,
      original: repair && {
        state: { answer: repair.answer },
        canRewrite: repair.isDescribed,
        changeTo: changeFrom(repair.answer),
      },
      uncheckable: definition.canPass?.(problem, options) === false,
      guide: definition.guide?.(problem, options),
      loadRuntime: definition.loadRuntime,
      votesByCheck: definition.votesByCheck,
      followUp: definition.followUp,
      language: definition.language,
      earlyStop: definition.earlyStop?.(problem),
      root: {},
      key: ({ answer = '' }) => answer,
      describe: ({ answer = problem }) => answer,
      stepsLeft: () => 1,
      apply: (_state, step) => read(step, problem, options),
      readSteps: (reply) => (reply.trim() === '' ? [] : [reply.trim()]),
      readAnswer: (reply) => read(reply, problem, options),
      statesAnswer: (lines) => 'state' in read(lines, problem, options),
      answer: ({ answer }) =>
        answer === undefined ? undefined : { text: answer, voteKey: definition.voteKey?.(answer) ?? answer },
      check: async ({ answer = '' }) => definition.check(problem, answer, { options, sandbox }),
      question: (work, { answer = '' }) =>
        work.kind === 'value'
          ? {
              template: work.written ? 'writtenVerdict' : 'verdict',
              state: `${statement}\nAnswer: ${answer}`,
            }
          : { template: 'answer', state: repair && !work.afresh ? repair.statement : statement },
    };
  }

  async function gradeAnswer(text: string, answer: string, grading: Grading = {}): Promise<Grade> {
    const { reference, sandbox, options = resolveOptions(specs, {}, id) } = grading;
    const problem = readProblem(text, options);
    return gradeOf(
      await (reference !== undefined && definition.checkReference
        ? definition.checkReference(problem, answer, { options, sandbox, reference })
        : definition.check(problem, answer, { options, sandbox })),
    );
  }

  // By name, since a definition may inherit these, and may have other members of its own.
  const facts = Object.fromEntries(FACTS.map((name) => [name, definition[name]])) as Facts;
  return {
    ...facts,
    createWorld,
    gradeAnswer,
    options: specs,
    prompts: { ...plainPrompts(instructions), ...definition.prompts },
    async checkAnswer(text, reply, grading = {}) {
      const { options = resolveOptions(specs, {}, id) } = grading;
      const applied = read(reply, readProblem(text, options), options);
      return 'rejected' in applied
        ? { correct: false, reason: applied.rejected }
        : gradeAnswer(text, applied.text, grading);
    },
  };
}

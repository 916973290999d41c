import { InputError, messageOf } from '../errors.ts';
import { allowance } from '../search/budget.ts';
import type { Check, NodeId, Question, QuestionEvent, QuestionReply } from '../search/events.ts';
import type { ReviewHooks, Waiting } from '../search/hooks.ts';
import { defined } from '../search/recorder.ts';
import type { Session } from '../search/session.ts';
import type { World } from '../search/world.ts';
import type { Task } from '../tasks/task.ts';
import { answersIn, probe, type Probing, rivalsAmong } from './probe.ts';
import { type AnswerQuestion, problemAfter, worldAfter } from './replies.ts';
import { type CreateResponder, writeInputs } from './written-inputs.ts';

export const USUAL_QUESTIONS = 3;
/** Two let the next question choose between them. */
const REPLACEMENTS = 2;

export interface Asking {
  /** Is asked where the passing answers differ, and then about inputs on which they may all be wrong. */
  answerQuestion?: AnswerQuestion;
  /** In the whole run. The default is 3. */
  maxQuestions?: number;
  /** Labels the replies as a reference solution's, where no person gave them. */
  answeredBy?: 'reference';
}

export interface ReviewSetup extends Probing, Asking {
  task: Task;
  /** The further steps to spend after a pass. */
  rivals?: number;
  /** Replies that the user gave while the run was at rest. */
  replies?: readonly QuestionReply[];
  createResponder: CreateResponder;
}

export function checkAsking({ answerQuestion, maxQuestions = USUAL_QUESTIONS }: Asking): void {
  if (answerQuestion !== undefined && typeof answerQuestion !== 'function')
    throw new InputError('answerQuestion must be a function.');
  if (!Number.isInteger(maxQuestions) || maxQuestions < 0)
    throw new InputError('maxQuestions must be a whole number, 0 or more.');
}

/** Compares the answers that a search has found, asks about them, and starts it again if none is left. */
export class Review implements ReviewHooks {
  private readonly known: Probing['known'] = new Map();

  constructor(
    private readonly session: Session,
    private readonly setup: ReviewSetup,
  ) {}

  async begin(waiting: Waiting): Promise<void> {
    for (const reply of this.setup.replies ?? []) await this.take(reply, waiting);
  }

  async atRest(waiting: Waiting): Promise<boolean> {
    const { session, setup } = this;
    const { log } = session;
    const { answerQuestion, maxQuestions = USUAL_QUESTIONS, answeredBy } = setup;
    if (setup.rivals === undefined && !answerQuestion && log.questions.length === 0) return false;
    while (rivalsAmong(answersIn(log)).length > 0) {
      if (!log.probe) await this.probe(waiting);
      const question = log.probe?.questions[0];
      if (!question || !answerQuestion || !waiting.mayAsk || log.questions.length >= maxQuestions)
        return false;
      const expected =
        (await waiting.forUser(async () => answerQuestion(structuredClone(question)))) ?? undefined;
      await this.take({ input: question.input, expected }, waiting, answeredBy);
      if (expected !== undefined && session.solution === undefined) return true;
    }
    return false;
  }

  replay(event: QuestionEvent): void {
    this.apply(event, this.worldWith(event));
  }

  private async probe(waiting: Waiting): Promise<void> {
    const { session, setup } = this;
    const { log } = session;
    const { inputWriter, countTests } = setup.prober;
    if (inputWriter && !log.writtenInputs) {
      await waiting
        .forModel((signal) => writeInputs(session, inputWriter, setup.createResponder, signal))
        .catch((error: unknown) => session.note(`The model wrote no further inputs: ${messageOf(error)}`));
    }
    const probing = { ...setup, known: this.known, world: session.tree.world };
    const found = await waiting.unlessEnded(probe(probing, answersIn(log), log));
    const tests = countTests(problemAfter(setup.task, setup.problem, log.questions));
    session.emit({ type: 'probe', probe: { tests, ...found } });
  }

  private worldWith(reply: QuestionReply): World {
    const { task, problem, context } = this.setup;
    return worldAfter(task, problem, [...this.session.log.questions, reply], context);
  }

  /** The reply and the checks that it changes are one event, so that no saved run holds half of them. */
  private async take(
    { input, expected }: QuestionReply,
    waiting: Waiting,
    by?: Asking['answeredBy'],
  ): Promise<void> {
    const { log, tree } = this.session;
    const [world, returned] = [this.worldWith({ input, expected }), this.session.best?.node];
    const { outputs = [] }: Partial<Question> = log.probe?.questions.find((one) => one.input === input) ?? {};
    const checks: QuestionEvent['checks'] = [];
    const byAnswer = new Map<string | undefined, Check>();
    for (const { id, answer } of expected === undefined ? [] : answersIn(log)) {
      const check = byAnswer.get(answer) ?? (await waiting.unlessEnded(world.check(tree.state(id))));
      byAnswer.set(answer, check);
      checks.push({ node: id, check });
    }
    this.apply(defined({ type: 'question', input, outputs, expected, by, checks }), world);
    if (returned !== undefined && expected !== undefined && this.session.solution === undefined)
      await this.replace(returned, waiting);
  }

  /** A reply often shows a small slip, which one change mends at once where the method would start afresh. */
  private async replace(node: NodeId, waiting: Waiting): Promise<void> {
    const { session, setup } = this;
    const { log, tree } = session;
    const { answer } = tree.node(node);
    if (answer === undefined || !setup.prober.variants) return;
    const variants = await waiting.unlessEnded(
      setup.prober.variants(tree.world.problem, answer, setup.context),
    );
    const count = Math.min(REPLACEMENTS, allowance(log.budget, log.spent).steps);
    for (const { text } of variants.filter(({ mayReplace }) => mayReplace).slice(0, Math.max(0, count))) {
      const read = tree.read(node, text);
      if ('rejected' in read) continue;
      const check = await waiting.unlessEnded(tree.world.check(read.state));
      session.addVariant({ type: 'variant', node, text, check });
    }
  }

  private apply(event: QuestionEvent, world: World): void {
    if (event.expected === undefined) this.session.emit(event);
    else this.session.amend(world, event);
  }
}

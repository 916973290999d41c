import { addCosts } from '../search/budget.ts';
import type { Cost, WrittenStep, Result, ModelWork, WorkOf } from '../search/events.ts';
import type { Move } from '../search/moves.ts';
import { defined } from '../search/recorder.ts';
import { asRestart, type CallContext, type Reply, type Responder } from '../search/responder.ts';
import type { TreeReader } from '../search/tree.ts';
import type { ChoicePoint, EarlyStop } from '../search/world.ts';
import { isAnswerLine } from '../tasks/answer-label.ts';
import type { Prompt, Wording } from '../tasks/prompts.ts';
import { type Choose, chooseAlternatives, chooseChain } from './choosing.ts';
import { isWholeBy } from './early-stop.ts';
import { followGuide, offersChoice } from './guided.ts';
import { type Completion, maxPromptTokens, maxTokensIn, Meter } from './meter.ts';
import { Prompter, type PromptedWork } from './prompter.ts';
import type { ReplyKind, TextModel, TextRequest } from './text-model.ts';
import { THINKING_TOKENS, withThinking } from './thinking.ts';
import { labelValue, rating, RATING_TOKENS, FALLBACK_VOTES, WRITTEN_TRIES, writtenValue } from './values.ts';

type StepWork = WorkOf<'propose' | 'finish'>;

const CUT_OFF = 'The reply was cut off in this line.';
const TORN: WrittenStep = { text: '', rejected: 'The reply was broken off.' };
const NO_STEP: WrittenStep = { text: '', rejected: 'The reply holds no step.' };
const CANNOT_FORK = 'The model’s replies cannot be forked, so fresh attempts take the place of forks.';

const USUAL_PARTS = 8;
const USUAL_PART_TOKENS = 12;

/** Enough for the longest choice and the token that ends it. */
const tokensToChoose = (choices: readonly string[]): number => Math.max(0, ...choices.map(maxTokensIn)) + 1;

const spellingsOf = (moves: readonly Move<unknown>[]): string[] =>
  moves.flatMap(({ spellings }) => spellings);

/** For a model that no mask holds to them. */
const withChoices = (prompt: Prompt, moves: readonly Move<unknown>[]): Prompt => ({
  ...prompt,
  question: `${prompt.question}\nReply with one of: ${moves.map(({ spellings }) => spellings[0]).join(', ')}`,
});

const forkingOf = (work: PromptedWork): Pick<TextRequest, 'opening' | 'readTokens'> =>
  work.kind === 'finish' ? defined({ opening: work.opening, readTokens: work.readForks }) : {};

/** A line that was cut off may look whole, as `8 + 1` does for `8 + 16`, so it is never read. */
function wholeLines({ text, cutOff, torn }: Completion): { whole: string; torn: WrittenStep[] } {
  if (torn) return { whole: '', torn: [TORN] };
  const end = cutOff ? text.lastIndexOf('\n') + 1 : text.length;
  const tail = text.slice(end).trim();
  return { whole: text.slice(0, end), torn: tail === '' ? [] : [{ text: tail, rejected: CUT_OFF }] };
}

export interface Prompting<State> {
  /** For a model with prompts of its own. */
  prompter?: Prompter<State>;
  /** The model thinks before each free reply. */
  thinking?: boolean;
  /** The model cannot be held to `choices`. */
  unmasked?: boolean;
  /** The model's replies can be ended only by stop strings, and not line by line. */
  takesEndMarks?: boolean;
  /** How many tokens a reply may take beyond its `maxTokens`, where the budget has room. */
  spareTokens?: (kind: ReplyKind) => number;
}

function withRoomToThink(work: PromptedWork): PromptedWork {
  if (work.kind !== 'value') return { ...work, maxTokens: work.maxTokens + THINKING_TOKENS };
  const { written } = work;
  return written
    ? { ...work, written: { ...written, maxTokens: written.maxTokens + THINKING_TOKENS } }
    : work;
}

/** Does a method's work by prompting a text model. */
export class PromptedResponder<State> implements Responder {
  protected readonly model: TextModel;
  protected readonly prompter: Prompter<State>;
  /** The same for every request of a run, and found by walking the guide. */
  private guideOffersChoice?: boolean;

  constructor(
    model: TextModel,
    protected readonly tree: TreeReader<State>,
    wording: Wording,
    private readonly prompting: Prompting<State> = {},
  ) {
    this.model = prompting.thinking ? withThinking(model) : model;
    this.prompter = prompting.prompter ?? new Prompter(tree, wording);
  }

  cost(asked: ModelWork): { least: Cost; most: Cost } {
    const work = this.feasible(asked);
    const { least, most } = this.costWithoutSpare(work);
    return { least, most: addCosts(most, { generatedTokens: most.calls * this.spareTokens(work) }) };
  }

  private spareTokens(work: PromptedWork): number {
    const { spareTokens = () => 0 } = this.prompting;
    if (work.kind === 'value') return spareTokens(work.rating ? 'choice' : work.written ? 'free' : 'label');
    if (!('constrained' in work && work.constrained)) return spareTokens('free');
    // A guided answer may end as free text.
    return Math.max(spareTokens('choice'), this.tree.world.guide ? spareTokens('free') : 0);
  }

  private costWithoutSpare(work: PromptedWork): { least: Cost; most: Cost } {
    const promptTokens = maxPromptTokens(this.prompter.prompt(work), forkingOf(work).opening);
    const calls = (count: number, tokens: number, steps: number): Cost => ({
      steps,
      calls: count,
      generatedTokens: count * tokens,
      promptTokens: count * promptTokens,
    });
    if (work.kind === 'reflect') return { least: calls(1, 1, 0), most: calls(1, work.maxTokens, 0) };
    if (work.kind === 'value') {
      if (work.rating)
        return { least: calls(1, RATING_TOKENS, 0), most: calls(WRITTEN_TRIES, RATING_TOKENS, 0) };
      const most = work.written
        ? calls(WRITTEN_TRIES, work.written.maxTokens, 0)
        : calls(FALLBACK_VOTES, 1, 0);
      return { least: calls(1, 1, 0), most };
    }
    const fewest = work.kind === 'finish' ? this.tree.stepsLeft(work.node) : 1;
    const steps = work.kind === 'propose' ? work.count : fewest;
    if (work.kind === 'direct' || !work.constrained) {
      const tries = this.usesEndMarks(this.earlyStopOf(work)) ? 2 : 1;
      return { least: calls(1, 1, fewest), most: calls(tries, work.maxTokens, steps) };
    }
    // Later parts and steps are not known yet, so their tokens are a guess.
    if (this.tree.world.guide)
      return { least: calls(1, 1, 1), most: calls(USUAL_PARTS, USUAL_PART_TOKENS, 1) };
    const tokens = tokensToChoose(spellingsOf(this.tree.moves(work.node) ?? []));
    return { least: calls(1, tokens, fewest), most: calls(steps, tokens, steps) };
  }

  async run(asked: ModelWork, context: CallContext): Promise<Reply> {
    const reply = await this.think(this.feasible(asked), context);
    return asked.kind === 'refine' ? { ...reply, result: { ...reply.result, from: this.tree.root } } : reply;
  }

  private async think(work: PromptedWork, context: CallContext): Promise<Reply> {
    const meter = new Meter(this.model, context, this.spareTokens(work));
    if (work.kind === 'value') return meter.close(await this.value(work, meter));
    if ('constrained' in work && work.constrained) {
      const { guide } = this.tree.world;
      if (guide) {
        const step = await followGuide(guide, (point) => this.pickPart(work, point, meter));
        return meter.close({ steps: [step] }, 1);
      }
      const choose = this.chooser(work, meter);
      const steps =
        work.kind === 'propose'
          ? await chooseAlternatives(this.tree, work, context.limit.steps, choose)
          : (await chooseChain(this.tree, work.node, choose)).written;
      return meter.close({ steps }, steps.length);
    }
    const reply = await this.writeFreely(work, meter);
    if (work.kind === 'reflect') return meter.close({ reflection: reply.text.trim() });
    const { whole, torn } = wholeLines(reply);
    if (reply.cutOff && meter.notes.size === 0)
      meter.notes.add('A reply reached its token limit, so its last line was not read.');
    // The last number of an unfinished reply is a step's, and no answer.
    const isAnswered =
      !reply.cutOff || (this.tree.world.statesAnswer?.(whole) ?? whole.split('\n').some(isAnswerLine));
    const answer = isAnswered ? whole : undefined;
    if (work.kind === 'direct') {
      return meter.close(
        isAnswered
          ? { answer }
          : { steps: [reply.torn ? TORN : { text: reply.text.trim(), rejected: CUT_OFF }] },
        1,
      );
    }
    // What was cut off after a whole answer is no step of its chain.
    const rest = work.kind === 'finish' && isAnswered ? [] : torn;
    const written = [...this.tree.world.readSteps(whole).map((text) => ({ text })), ...rest];
    if (work.kind === 'finish') {
      const chainLength = this.tree.stepsLeft(work.node);
      if (work.readForks && !reply.forks && !reply.torn && !reply.cutOff) meter.notes.add(CANNOT_FORK);
      return meter.close({ steps: written.slice(0, chainLength), answer, forks: reply.forks }, chainLength);
    }
    const steps =
      written.length > 0 ? written.slice(0, Math.min(work.count, context.limit.steps)) : [NO_STEP];
    return meter.close({ steps }, steps.length);
  }

  private async writeFreely(
    work: Exclude<PromptedWork, { kind: 'value' }>,
    meter: Meter,
  ): Promise<Completion> {
    const { temperature, maxTokens } = work;
    const [prompt, rule] = [this.prompter.prompt(work), this.earlyStopOf(work)];
    const request = {
      temperature,
      maxTokens,
      ...forkingOf(work),
      ...(rule && { isWhole: (lines: string) => isWholeBy(rule, lines) }),
    };
    const reply = await (rule && this.usesEndMarks(rule)
      ? meter.callUntil(rule, prompt, request)
      : meter.call(prompt, request));
    return reply ?? { text: '', cutOff: true };
  }

  /** A reflection may quote an answer, and go on. */
  private earlyStopOf({ kind }: PromptedWork): EarlyStop | undefined {
    return kind === 'reflect' ? undefined : this.tree.world.earlyStop;
  }

  private usesEndMarks(rule?: EarlyStop): boolean {
    return this.prompting.takesEndMarks === true && Boolean(rule?.endMarks.length);
  }

  private value(work: WorkOf<'value'>, meter: Meter): Promise<Result> {
    const prompt = this.prompter.prompt(work);
    if (work.rating) return rating(meter, prompt, work.rating.temperature);
    return work.written ? writtenValue(meter, prompt, work.written) : labelValue(meter, prompt);
  }

  private feasible(asked: ModelWork): PromptedWork {
    let work = asked.kind === 'refine' ? asRestart(asked, this.tree.root) : asked;
    if (this.prompting.thinking) work = withRoomToThink(work);
    // Where a task cannot list its steps, free text is all there is.
    const { world } = this.tree;
    return 'constrained' in work && !world.legal && !this.isGuided(work)
      ? { ...work, constrained: false }
      : work;
  }

  /** Listed parts cannot act on feedback, and where they leave no choice the answer would not be the model's. */
  private isGuided(work: StepWork): boolean {
    const { guide } = this.tree.world;
    if (!guide || this.prompting.unmasked || this.prompter.looksBack(work)) return false;
    return (this.guideOffersChoice ??= offersChoice(guide));
  }

  private async pickPart(
    work: StepWork,
    { choices, question }: ChoicePoint,
    meter: Meter,
  ): Promise<string | WrittenStep> {
    const request = { choices, temperature: work.temperature, maxTokens: tokensToChoose(choices) };
    const reply = await meter.call(this.prompter.fill(question), request, true);
    if (!reply) return { text: '', rejected: 'The budget ended before the answer was whole.' };
    if (reply.torn) return TORN;
    const picked =
      choices.find((choice) => choice === reply.text) ??
      choices.find((choice) => choice === reply.text.trim());
    if (picked !== undefined && !reply.cutOff) return picked;
    if (reply.cutOff && choices.some((choice) => choice.startsWith(reply.text)))
      return { text: reply.text, rejected: CUT_OFF };
    meter.notes.add(
      'The model was not held to the parts on offer, so it wrote whole answers, at a further charge.',
    );
    const { whole, torn } = wholeLines(await this.writeFreely({ ...work, constrained: false }, meter));
    return whole.trim() === '' ? (torn[0] ?? NO_STEP) : { text: whole.trim() };
  }

  protected chooser(work: StepWork, meter: Meter): Choose<State> {
    return async (state, moves) => {
      const [only] = moves;
      if (only && moves.length === 1) return { text: only.spellings[0] };
      const choices = spellingsOf(moves);
      const request = { choices, temperature: work.temperature, maxTokens: tokensToChoose(choices) };
      const prompt = this.prompter.prompt(work, state);
      const isListed = this.prompting.unmasked || (work.kind === 'propose' && work.listChoices);
      const reply = await meter.call(isListed ? withChoices(prompt, moves) : prompt, request);
      if (!reply) return undefined;
      if (reply.torn) return TORN;
      if (choices.includes(reply.text.trim())) return { text: reply.text.trim() };
      if (reply.cutOff && choices.some((choice) => choice.startsWith(reply.text)))
        return { text: reply.text, rejected: CUT_OFF };
      meter.notes.add(
        'The model was not held to the legal steps, so its replies are checked and resampled, each at a charge.',
      );
      // The token limit fits a bare step, so a model that adds the result is cut off after the part that counts.
      const opening = choices.find((choice) => reply.text.trim().startsWith(`${choice} `));
      if (reply.cutOff && opening !== undefined) return { text: opening };
      const { whole, torn } = wholeLines(reply);
      const [line] = this.tree.world.readSteps(whole);
      return line === undefined ? (torn[0] ?? NO_STEP) : { text: line };
    };
  }
}

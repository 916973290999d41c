import type { Check, NodeId, ModelWork } from '../search/events.ts';
import { lookUp } from '../search/options.ts';
import type { TreeReader } from '../search/tree.ts';
import type { Question } from '../search/world.ts';
import { fillTemplate, type Prompt, type Wording } from '../tasks/prompts.ts';

export type PromptedWork = Exclude<ModelWork, { kind: 'refine' }>;

const ASK_FOR_PLAN =
  'First say in two or three sentences exactly what the function must do and how, then write the whole function in one code block, with no comments or examples.';

/** A small model that starts with the code tends to copy it unchanged, so it is to name the bug first. */
function askForFix(check?: Check): string {
  const finding =
    check?.status === 'fail'
      ? `This function has a bug. ${check.feedback ?? ''}`
      : 'This function may have a bug.';
  return `${finding.trim()}\nName the bug in one sentence, then write the corrected function.`;
}

/** Words a piece of work: the task's question, after whatever the search wants the model to bear in mind. */
export class Prompter<State> {
  constructor(
    protected readonly tree: TreeReader<State>,
    private readonly wording: Wording,
  ) {}

  /** `state` is given for the later steps of a chain, which have no node yet. */
  prompt(work: PromptedWork, state?: State): Prompt {
    const { followUp, language, original } = this.tree.world;
    const shown = this.shownAttempts(work);
    const isRevising = 'constrained' in work && (followUp ?? (language && !original));
    const answered = isRevising ? shown.pop() : undefined;
    const plain = this.plain(work, state, followUp ? undefined : answered);
    const question = [...this.history(work, shown), ...this.bans(work), plain.question].join('\n\n');
    if (!followUp || answered === undefined) return { ...plain, question };
    const { text, check, rejected } = this.tree.node(answered);
    return {
      ...plain,
      prefix: [...plain.prefix, { role: 'user', content: question }, { role: 'assistant', content: text }],
      question: followUp(check?.feedback ?? rejected),
    };
  }

  /** A question in its template, with no hints. */
  fill({ template, state }: Question): Prompt {
    return fillTemplate(lookUp(this.wording.templates, template, 'prompt'), state);
  }

  /** Whether the prompt holds an earlier attempt, or a lesson from one. */
  looksBack(work: PromptedWork): boolean {
    return this.history(work, this.shownAttempts(work)).length > 0;
  }

  private plain(work: PromptedWork, state?: State, toFix?: NodeId): Prompt {
    const { tree, wording } = this;
    if (work.kind === 'reflect' || (work.kind === 'value' && work.rating)) {
      const account = `${wording.instructions}\nProblem: ${tree.world.statement ?? tree.world.problem}\nAttempt:\n${this.attemptText(work.node)}`;
      return this.fill({ template: work.kind === 'reflect' ? 'reflect' : 'rate', state: account });
    }
    const question = tree.world.question(work, state ?? tree.state(work.node));
    const request = this.requestAfterProblem(work, toFix);
    return this.fill(request ? { ...question, state: `${question.state}\n\n${request}` } : question);
  }

  private requestAfterProblem({ kind, form, afresh }: PromptedWork, toFix?: NodeId): string | undefined {
    const { world, original } = this.tree;
    if (form === 'plan') return ASK_FOR_PLAN;
    if (toFix !== undefined) {
      const { text, check } = this.tree.node(toFix);
      return `An attempt:\n\`\`\`${world.language}\n${text}\n\`\`\`\n${askForFix(check)}`;
    }
    return original && !afresh && kind !== 'value' ? askForFix(original.check) : undefined;
  }

  /** The steps that led to a node, and what was said of them. An answer that revises another stands alone. */
  private attemptText(id: NodeId): string {
    const { tree } = this;
    const node = tree.node(id);
    const parent = node.parent ?? tree.root;
    const steps = this.isRevisable(parent) ? [node] : tree.path(id).slice(1);
    const feedback = node.check?.feedback ?? node.rejected;
    return [...steps.map(({ text }) => text), ...(feedback ? [`Feedback: ${feedback}`] : [])].join('\n');
  }

  private isRevisable(id: NodeId): boolean {
    return this.tree.isComplete(id) && this.tree.stepsLeft(id) > 0;
  }

  private shownAttempts(work: PromptedWork): NodeId[] {
    if (work.kind === 'finish' && work.opening) return [];
    const revised = 'constrained' in work && this.isRevisable(work.node) ? [work.node] : [];
    // A repair's question holds the original already.
    return [...new Set([...(work.failures ?? []), ...revised])].filter((id) => id !== this.tree.original?.id);
  }

  private history({ lessons = [] }: PromptedWork, shown: readonly NodeId[]): string[] {
    return [...new Set([...lessons, ...shown])].flatMap((id) => {
      const lesson = lessons.includes(id) ? this.tree.node(id).reflection?.result.reflection : undefined;
      const parts = [
        ...(shown.includes(id) ? [`An earlier attempt, to be improved on:\n${this.attemptText(id)}`] : []),
        ...(lesson ? [`Lesson from an earlier attempt: ${lesson}`] : []),
      ];
      return parts.length > 0 ? [parts.join('\n')] : [];
    });
  }

  /** Free text cannot be masked, so the model is told. A repeat is still merged, and never explored twice. */
  private bans(work: PromptedWork): string[] {
    if (work.kind !== 'propose' || work.constrained) return [];
    const tried = work.ban.filter((step) => step !== this.tree.original?.text);
    return tried.length > 0 ? [`Already tried, so give something else:\n${tried.join('\n')}`] : [];
  }
}

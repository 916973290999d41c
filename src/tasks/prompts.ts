import * as z from 'zod/mini';
import { InputError } from '../errors.ts';
import type { Message } from '../search/events.ts';
import { lookUp, type Options } from '../search/options.ts';
import { fingerprint } from '../search/random.ts';

const MAX_STOPS = 4;

const templateSchema = z.strictObject({
  system: z.string(),
  /** `{state}` stands for the state. */
  question: z.string(),
  /** A state and the reply to show for it. */
  examples: z.array(z.tuple([z.string(), z.string()])),
  /** A reply ends before the first of these. */
  stop: z.optional(z.array(z.string())),
});
export type Template = z.infer<typeof templateSchema>;
export type Templates = Readonly<Record<string, Template>>;

export function template(
  system: string,
  examples: Template['examples'] = [],
  question = '{state}',
): Template {
  return { system, question, examples };
}

export const promptEdits = z.record(z.string(), z.partial(templateSchema));
/** By template, the parts that replace the task's own. */
export type PromptEdits = z.infer<typeof promptEdits>;

/** The fixed messages come first and the question last, so that prompts share a prefix. */
export interface Prompt {
  prefix: Message[];
  question: string;
  stop?: string[];
}

/** All that a prompted model needs to put a problem into words. */
export interface Wording {
  /** The task's rule, in a sentence. */
  instructions: string;
  templates: Templates;
}

/** These serve every task that has none of the same name. Their state is the problem and an attempt at it. */
const SHARED_TEMPLATES: Templates = {
  reflect: template(
    'An attempt at a problem failed. In two short sentences, say what went wrong and what to do next time.',
  ),
  rate: template(
    'Rate how likely the steps are to lead to a right answer, from 1 to 10. Reply with the number only.',
  ),
};

export function resolveTemplates(own: Templates, edits: PromptEdits = {}): Templates {
  const templates = { ...SHARED_TEMPLATES, ...own };
  for (const [name, edit] of Object.entries(edits)) {
    const edited = templateSchema.safeParse({ ...lookUp(templates, name, 'prompt'), ...edit });
    if (!edited.success) {
      throw new InputError(
        `The prompt ${name} takes system and question, which are text; examples, a list of [state, reply]; and stop, a list of texts.`,
      );
    }
    if (!edited.data.question.includes('{state}')) {
      throw new InputError(`The question of the prompt ${name} must hold {state}.`);
    }
    const { stop = [] } = edited.data;
    if (stop.length > MAX_STOPS)
      throw new InputError(
        `The prompt ${name} may have at most ${MAX_STOPS} stop strings, and has ${stop.length}.`,
      );
    if (stop.includes('')) throw new InputError(`A stop string of the prompt ${name} is empty. Remove it.`);
    templates[name] = edited.data;
  }
  return templates;
}

/** Newer than the first release, and sent only under the option `forms`. */
const LATER_PROMPTS = ['program', 'explanation'];

/** Changes with any prompt that a run may send, and so is what it was for a run from before the later ones. */
export function fingerprintOf({ instructions, templates }: Wording, { forms }: Options): string {
  const used = Object.entries(templates).filter(([name]) => forms === true || !LATER_PROMPTS.includes(name));
  return fingerprint(JSON.stringify({ instructions, templates: Object.fromEntries(used) }));
}

export function fillTemplate({ system, question, examples, stop }: Template, state: string): Prompt {
  // A function, because `$&` in a replacement string would not stay text.
  const ask = (shown: string): string => question.replaceAll('{state}', () => shown);
  const turns = examples.flatMap(([shown, reply]): Message[] => [
    { role: 'user', content: ask(shown) },
    { role: 'assistant', content: reply },
  ]);
  return {
    prefix: [{ role: 'system', content: system }, ...turns],
    question: ask(state),
    ...(stop && { stop }),
  };
}

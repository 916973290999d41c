import type { Game24State, PuzzleWorld } from '../../tasks/game24/world.ts';
import type { Prompt } from '../../tasks/prompts.ts';
import { type PromptedWork, Prompter } from '../prompter.ts';

/** The two questions that the model was trained on. tools/train/vocabulary.py has the same. */
export class PuzzlePrompter extends Prompter<Game24State> {
  /** "24 from 4 9 10 13?" asks for a verdict. With "How?" it asks for a step, and shares the verdict's cache. */
  override prompt(work: PromptedWork, state = this.tree.state(work.node)): Prompt {
    const world = this.tree.world as PuzzleWorld;
    const question = `${world.target} from ${world.describe(state)}?`;
    return { prefix: [], question: work.kind === 'value' ? question : `${question} How?` };
  }
}

import type { Responder } from '../../search/responder.ts';
import type { TreeReader } from '../../search/tree.ts';
import type { Wording } from '../../tasks/prompts.ts';
import type { TextModel } from '../text-model.ts';
import type { Techniques } from './fast-path.ts';
import type { EngineReport } from './report.ts';
import type { Vocabulary } from './runtime.ts';

/** The fast path with these techniques, or one `chat.completions.create` call a request. */
export type Path = Techniques | 'public';

/** A loaded model that can be called in several ways. */
export interface Paths {
  vocabulary: Vocabulary;
  on(path: Path): { text: TextModel; concurrency: number };
  /** The model's own way of doing work, over any source of replies. */
  responderOver: (text: TextModel) => <State>(tree: TreeReader<State>, wording: Wording) => Responder;
  report(): Promise<EngineReport>;
  /** Empties the cache and the counts. */
  reset(): Promise<void>;
}

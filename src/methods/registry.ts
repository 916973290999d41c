import { extensions } from '../extensions.ts';
import type { Method } from '../search/method.ts';
import { byId } from '../search/options.ts';
import { abMcts } from './ab-mcts.ts';
import { bestFirst } from './best-first.ts';
import { cot } from './cot.ts';
import { direct } from './direct.ts';
import { lats } from './lats/lats.ts';
import { reflexion } from './reflexion.ts';
import { repeatedSampling } from './repeated-sampling.ts';
import { selfConsistency } from './self-consistency.ts';
import { totBfs } from './tot-bfs.ts';
import { totDfs } from './tot-dfs.ts';
import { alternate, deeper, thompson, wider } from './turn-taking.ts';

export const METHODS = byId<Method>([
  ...[totBfs, totDfs, bestFirst, lats, abMcts],
  ...[reflexion, wider, deeper, alternate, thompson],
  ...[repeatedSampling, selfConsistency, cot, direct],
  ...extensions.methods,
]);

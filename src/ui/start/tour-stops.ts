import type { NodeId } from '../../search/events.ts';
import type { RunView } from '../state/run-view.ts';

export interface TourStop {
  title: string;
  text: string;
  /** The part of the page that the stop is about. */
  about: 'result' | 'tree' | 'actions';
  /** The node to select. */
  node?: (view: RunView) => NodeId | undefined;
}

const answerPath = ({ log, head }: RunView): NodeId[] => log.path(head.best ?? 0).map(({ id }) => id);

/** A tour of the first screen's search. */
export const TOUR: TourStop[] = [
  {
    title: 'The answer comes first',
    text: 'A tiny model, which knows only number puzzles, runs in your browser: once with no search, and once with one. “Verified” means that code checked its answer; the model’s own word is never enough.',
    about: 'result',
  },
  {
    title: 'The model proposes steps',
    text: 'Each node is one step that the model chose, and code did the sum. One is now selected: the inspector shows the exact prompt and reply behind it.',
    about: 'tree',
    node: (view) => answerPath(view)[1],
  },
  {
    title: 'It values them, and the method chooses',
    text: 'The model gives each step a value from 0 to 1, and the search goes on from the best. This step ranked too low, and was left.',
    about: 'tree',
    node: ({ log }) =>
      log.nodes.find(({ value, children }) => value !== undefined && value < 0.5 && children.length === 0)
        ?.id,
  },
  {
    title: 'A check ends the search',
    text: 'This step made 24. Drag the slider to replay the search, or click any node. In a search of your own you can also pause and steer.',
    about: 'tree',
    node: (view) => answerPath(view).at(-1),
  },
  {
    title: 'Your turn',
    text: 'Bring a function with tests, strings to match, a word problem or a puzzle. Learn explains each method, and Compare measures them.',
    about: 'actions',
  },
];

// What the Learn page says of each method. Each method declares its own source.

export interface Lesson {
  text: string;
  /** What to look for in the example's tree. */
  watch: string;
  taskOptions?: Record<string, string>;
}

export const METHOD_GROUPS: Record<string, string[]> = {
  'One try': ['direct', 'cot'],
  'Many tries': ['self-consistency', 'repeated-sampling', 'reflexion'],
  'Searching over steps': ['tot-bfs', 'tot-dfs', 'best-first', 'lats'],
  'Searching over attempts': ['wider', 'deeper', 'alternate', 'thompson', 'ab-mcts'],
};

export const METHOD_LESSONS: Record<string, Lesson> = {
  direct: {
    text: 'The model is asked once, for the answer alone. It has no room to work anything out, and no second chance. This is the cheapest baseline, and the one that every search has to beat.',
    watch: 'The answer is checked only after it is given, so the check cannot help.',
  },
  cot: {
    text: 'The model is asked once, and writes its steps before its answer. Each step is easier than the whole problem. But every step builds on the last, so one slip spoils all that follows.',
    watch: 'The tree is a single chain. Walk down it, and look for a step that is wrong.',
  },
  'self-consistency': {
    text: 'The model writes many chains, each with some randomness, and their answers vote. Careless slips scatter, while right chains agree. It needs no checker, but a mistake that the model makes most of the time wins the vote.',
    watch: 'Every chain leaves from the start, and none learns from another. Only the winner is checked.',
  },
  'repeated-sampling': {
    text: 'The model writes chains until one passes the check. A single right chain among many is enough, so with a trustworthy check this is hard to beat. Its weakness is waste: a failed chain’s good steps are thrown away.',
    watch: 'The same opening steps are paid for again in each chain.',
  },
  reflexion: {
    text: 'After a failure, the model is shown its attempt and the feedback, and writes down a lesson. The next attempt starts with the latest lessons in its prompt. It helps only as far as the model can tell what went wrong.',
    watch: 'Select the end of a failed chain to read the reflection on it.',
  },
  'tot-bfs': {
    text: 'Tree of Thoughts works level by level. The model proposes a few next steps from each kept state and values where each leads. The best few, the beam, are kept, and the rest are cut. If budget is left at the bottom, another pass takes up what was cut.',
    watch: 'Select a step to see its value, and its place among the others at its level.',
  },
  'tot-dfs': {
    text: 'The depth-first form follows the best step straight down, and prunes steps whose value is too low. At a dead end it goes back up and takes the next best. It reaches a first answer early, but can spend long under one early mistake.',
    watch: 'Replay it slowly: the search reaches the bottom before it tries anything else.',
  },
  'best-first': {
    text: 'Every state that has been seen waits in one queue, ranked by its value, and the best is expanded next wherever it is. With good values this goes straight to the answer. With poor ones it wanders.',
    watch: 'Select a step to see which state led the queue, and which came second.',
  },
  lats: {
    text: 'LATS is Monte Carlo tree search over steps. Each round it descends from the start, entering the child with the highest mean reward plus a bonus for having few visits. It finishes an answer, and the check’s score is added to every step on that path. Our variant then redraws the path’s weakest step, and so keeps the good ones.',
    watch:
      'Select a step in the first column to see the mean, the bonus and the visits that settled the choice.',
    // A check that names the wrong step leaves one live child a level, and so nothing to select among.
    taskOptions: { feedback: 'pass-fail' },
  },
  wider: {
    text: 'Each round, a search over whole attempts can go wider, with a fresh attempt, or deeper, by refining one. This method only ever goes wider. It can escape a wrong approach, but never uses the feedback.',
    watch: 'Every attempt leaves from the start.',
  },
  deeper: {
    text: 'After a first attempt, this method always refines the best so far, with the check’s feedback. That is cheap when the attempt is nearly right, and hopeless when its whole approach is wrong.',
    watch:
      'The simulated model keeps its right steps, so each refinement branches off where the last went wrong.',
  },
  alternate: {
    text: 'Fresh attempts and refinements take turns. It is never as bad as the worse of the two, and never as good as the better, since half the budget goes to each whatever happens.',
    watch: 'Select an attempt’s first new step to see whose turn it was.',
  },
  thompson: {
    text: 'The search counts how often a fresh attempt, and how often a refinement, has raised the best score. Each round it draws a plausible success rate for both, and does whichever drew higher. It leans towards what works, and still tries the other now and then.',
    watch: 'Select an attempt’s first new step to see both draws.',
  },
  'ab-mcts': {
    text: 'AB-MCTS makes the choice between wider and deeper at every node of a tree of attempts. At each, it draws a plausible score for adding a child there and another for going down. So the tree has no fixed width: it branches where branching has paid.',
    watch: 'Select an attempt’s first new step to see the draws at each level on the way down.',
  },
};

/** By the name of each recorded method. */
export const RECORDING_LESSONS: Record<string, string> = {
  direct: 'The model is asked once, for the expression alone.',
  cot: 'The model is asked once, for its steps and then the expression. Code reads each step, and rejects one that breaks the rules.',
  'self-consistency':
    'The model writes many chains in free text, and their answers vote. The check plays no part in the choice.',
  minimal:
    'Tree of Thoughts in its plainest form: the model proposes steps and values them in free text, in one pass with a beam of 3. Code rejects the steps that break the rules.',
  default:
    'Tree of Thoughts made for small models: the model picks among the legal steps, code does the sums, and a value is the model’s probability of “Yes”.',
};

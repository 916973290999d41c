// What the tasks read: steps, answers, typed problems and task files.
import { checkAnswer, checkStep, exportTask, importTask } from '../../src/index.ts';
import type { Sandbox } from '../../src/sandbox/sandbox.ts';
import { resolveOptions } from '../../src/search/options.ts';
import type { World } from '../../src/search/world.ts';
import { findTask, problemText } from '../../src/settings.ts';
import { EXAMPLE_TASKS } from '../../src/custom-tasks/examples.ts';
import { mutateJson, mutateText } from './mutate.ts';
import { readJson, SAMPLES, type Samples } from './samples.ts';
import type { Target } from './target.ts';

interface Written {
  task: string;
  problem: string;
  reply: string;
}

/** An answer is read and made ready to run, but not run: QuickJS is no parser of ours. */
const sandbox: Sandbox = { evaluate: () => Promise.resolve({ fault: { kind: 'time', message: '' } }) };
const REFERENCES: Record<string, string> = { word: '284', open: 'Ziggy' };

function worldOf(id: string, problem: string): World {
  const task = findTask(id);
  return task.createWorld(problemText(problem), resolveOptions(task.options, {}, id), sandbox);
}

const worlds = new Map<string, World>();

function knownWorld(task: string, problem: string): World {
  const world = worlds.get(task + problem) ?? worldOf(task, problem);
  worlds.set(task + problem, world);
  return world;
}

function firstSteps({ task, problems, replies }: Samples): Written[] {
  const legal = problems.flatMap((problem) => {
    const world = knownWorld(task.id, problem);
    return (world.legal?.(world.root) ?? []).slice(0, 10).map((reply) => ({ problem, reply }));
  });
  const lines = replies.flatMap(({ problem, reply }) =>
    knownWorld(task.id, problem)
      .readSteps(reply)
      .slice(0, 3)
      .map((line) => ({ problem, reply: line })),
  );
  return [...legal, ...lines].map((step) => ({ task: task.id, ...step }));
}

const STEPS = SAMPLES.filter(({ task }) => 'checkStep' in task).map(firstSteps);

export const steps: Target<Written> = {
  make(dice) {
    const ofTask = dice.pick(STEPS);
    const step = dice.pick(ofTask);
    return { ...step, reply: mutateText(step.reply, dice, [dice.pick(ofTask).reply]) };
  },
  read({ task, problem, reply }) {
    const world = knownWorld(task, problem);
    checkStep(task, problem, reply);
    const applied = world.apply(world.root, reply);
    if ('state' in applied) world.describe(applied.state);
    return 'state' in applied;
  },
};

export const answers: Target<Written> = {
  make(dice) {
    const { task, replies } = dice.pick(SAMPLES);
    const { problem, reply } = dice.pick(replies);
    return { task: task.id, problem, reply: mutateText(reply, dice, [dice.pick(replies).reply]) };
  },
  async read({ task, problem, reply }) {
    const world = knownWorld(task, problem);
    let state = world.root;
    for (const step of world.readSteps(reply)) {
      const applied = world.apply(state, step);
      if (!('state' in applied) || world.answer(applied.state)) break;
      state = applied.state;
    }
    const read = world.readAnswer(reply, state);
    if ('state' in read) await world.check(read.state);
    if (task !== 'code')
      await checkAnswer(task, { text: problem, reference: REFERENCES[task] }, reply, { sandbox });
    return 'state' in read;
  },
};

export const problems: Target<{ task: string; problem: string }> = {
  make(dice) {
    const { task, problems: valid } = dice.pick(SAMPLES);
    return { task: task.id, problem: mutateText(dice.pick(valid), dice, valid) };
  },
  read({ task, problem }) {
    const world = worldOf(task, problem);
    world.describe(world.root);
    world.legal?.(world.root);
    world.guide?.().next();
    return true;
  },
};

const CHECKS = [
  '```js\n// Long enough.\nexport default function (answer) {\n  return { score: answer.length / 9 };\n}\n```',
  'const words = (text) => text.split(" ");\nfunction check(answer, question) {\n  return words(answer).length > 2;\n}',
];
const TASK_FILES = [
  readJson('tests/fixtures/tasks/version-1.json'),
  ...[...EXAMPLE_TASKS, ...CHECKS.map((check) => ({ name: 'Checked', check }))].map(
    (task) => JSON.parse(exportTask(task)) as unknown,
  ),
];

export const taskFiles: Target<string> = {
  make: (dice) => mutateJson(dice.pick(TASK_FILES), dice),
  read: (file) => exportTask(importTask(file)) !== '',
};

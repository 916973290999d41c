import { expect, test } from 'vitest';
import { scriptedModel, seededReply } from '../../../tests/support/scripted-model.ts';
import { blindModel, checkAnswer, checkStep, solve } from '../../index.ts';
import { movesFrom } from '../../search/moves.ts';
import { wordingOf } from '../../settings.ts';
import { OTHER_TARGET_PROMPTS } from './prompts.ts';
import { game24 } from './task.ts';
import { createWorld } from './world.ts';

test('the default prompts keep the fingerprint that saved runs hold', async () => {
  const run = await solve({ task: 'game24', problem: '1 2 3 4', model: blindModel(), budget: { steps: 1 } });
  expect(run.settings.prompts).toBe('64fca71a');
});

test.each([
  ['3 7', 21],
  ['5 5 2', 0],
  ['1 2 3 4 5', 15],
  ['1 2 3 4 5 6', 10],
])('blind search makes the target from %s', async (problem, target) => {
  const taskOptions = { target, count: problem.split(' ').length };
  const run = await solve({
    task: 'game24',
    problem,
    taskOptions,
    method: 'tot-dfs',
    model: blindModel(),
    budget: { steps: 5000 },
  });
  expect(run.status).toBe('verified');
  expect(await checkAnswer('game24', problem, `${target} = ${run.answer}`, { taskOptions })).toEqual({
    correct: true,
  });
  const other = await checkAnswer('game24', problem, run.answer, {
    taskOptions: { ...taskOptions, target: 99 },
  });
  expect(other.reason).toBe(`It makes ${target}, not 99.`);
});

test('with two numbers, one operation is a whole answer', async () => {
  const model = scriptedModel(() => 'Answer: 4 * 6 = 24');
  const run = await solve({
    task: 'game24',
    problem: '4 6',
    taskOptions: { count: 2 },
    method: 'direct',
    model,
  });
  expect([run.status, run.answer]).toEqual(['verified', '4 * 6']);
});

test('a wrong count names the option, and hands and wording follow the options', () => {
  expect(() => game24.createWorld('1 2 3 4 5', {})).toThrow(/has 5. To play with 5, .*\(count\)/);
  expect(game24.generate(1, 1, { count: 6 })[0].split(' ')).toHaveLength(6);
  const { instructions, verified } = wordingOf(game24, { target: 36 });
  for (const words of [instructions, verified]) expect(words.match(/\d+/g)).toEqual(['36']);
});

test.each(['direct', 'cot', 'tot-bfs', 'reflexion', 'lats'])(
  '%s asks for the target, and never for 24',
  async (method) => {
    const model = scriptedModel(seededReply);
    await solve({
      task: 'game24',
      problem: '1 1 1 2',
      taskOptions: { target: 777 },
      method,
      model,
      budget: { steps: 30 },
    });
    expect(model.requests.length).toBeGreaterThan(0);
    for (const { messages } of model.requests) {
      expect(messages.at(-1).content).toContain('777');
      expect(messages[0].content + messages.at(-1).content).not.toContain('24');
    }
  },
);

test('each example is right for the target that it states', async () => {
  const examplesOf = (...names) =>
    names
      .flatMap((name) => OTHER_TARGET_PROMPTS[name].examples)
      .map(([state, reply]) => {
        const [, numbers, target] = /^(.*) \(target: (\d+)\)$/.exec(state);
        const world = createWorld(numbers.split(' '));
        const finishes = (from) =>
          world.stepsLeft(from) === 0
            ? world.key(from) === target
            : movesFrom(world, from).some((move) => finishes(move.state));
        return { numbers, target, reply, world, finishes };
      });
  for (const { numbers, reply, world, finishes } of examplesOf('choose', 'chooseLast'))
    expect(finishes(world.apply(world.root, reply).state), numbers).toBe(true);
  for (const { numbers, reply, world, finishes } of examplesOf('verdict', 'writtenVerdict')) {
    if (!reply.endsWith('likely')) expect(finishes(world.root), numbers).toBe(/Yes|sure/.test(reply));
  }
  for (const { numbers, reply } of examplesOf('propose')) {
    for (const line of reply.split('\n')) expect(checkStep('game24', numbers, line)).toEqual({ valid: true });
  }
  for (const { numbers, target, reply } of examplesOf('chain', 'direct')) {
    const taskOptions = { target: Number(target), count: numbers.split(' ').length };
    expect(await checkAnswer('game24', numbers, reply, { taskOptions })).toEqual({ correct: true });
    let state = numbers;
    for (const line of reply.split('\n').slice(0, -1)) {
      expect(checkStep('game24', state, line)).toEqual({ valid: true });
      state = /left: (.*)\)/.exec(line)[1];
    }
  }
});

test('thinking is no part of the answer', async () => {
  const reply = '<think>Answer: 4 + 9</think>(13 - 9) * (10 - 4)';
  expect(await checkAnswer('game24', '4 9 10 13', reply)).toEqual({ correct: true });
});
